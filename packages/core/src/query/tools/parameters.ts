/** A tool's parameters, as JSON Schema for clients and as a check whose messages say what to send. */
import { UsageError } from '../../diagnostics/index.ts'
import { nearestNames, quotedList, suggest } from '../lookup/nearest.ts'

export interface Parameter<Value = unknown> {
  readonly schema: {
    readonly type: 'string' | 'integer' | 'boolean'
    readonly description: string
    readonly default?: Value
    readonly enum?: readonly string[]
    readonly minimum?: number
    readonly maximum?: number
  }
  readonly required: boolean
  /** Ends the sentence "it must be …". */
  readonly expected: string
  accepts(value: unknown): boolean
}

export type Parameters = Readonly<Record<string, Parameter>>

export type Arguments<Given extends Parameters> = {
  [Name in keyof Given]: Given[Name] extends Parameter<infer Value> ? Value : never
}

const LONGEST_TEXT = 2000

export function text(description: string): Parameter<string> {
  return {
    schema: { type: 'string', description },
    required: true,
    expected: `text of 1 to ${LONGEST_TEXT} characters`,
    accepts: (value) =>
      typeof value === 'string' && value.trim() !== '' && value.length <= LONGEST_TEXT,
  }
}

export function integer(description: string, minimum: number, maximum: number): Parameter<number> {
  return {
    schema: { type: 'integer', description, minimum, maximum },
    required: true,
    expected: `a whole number from ${minimum} to ${maximum}`,
    accepts: (value) =>
      typeof value === 'number' && Number.isInteger(value) && value >= minimum && value <= maximum,
  }
}

export function flag(description: string): Parameter<boolean> {
  return {
    schema: { type: 'boolean', description },
    required: true,
    expected: 'true or false',
    accepts: (value) => typeof value === 'boolean',
  }
}

export function choice<Name extends string>(
  description: string,
  names: readonly Name[],
): Parameter<Name> {
  return {
    schema: { type: 'string', description, enum: names },
    required: true,
    expected: quotedList(names, 'or'),
    accepts: (value) => names.includes(value as Name),
  }
}

export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined> {
  return { ...parameter, required: false }
}

export function withDefault<Value>(value: Value, parameter: Parameter<Value>): Parameter<Value> {
  return { ...parameter, required: false, schema: { ...parameter.schema, default: value } }
}

export function schemaOf(parameters: Parameters): Record<string, unknown> {
  const entries = Object.entries(parameters)
  return {
    type: 'object',
    properties: Object.fromEntries(entries.map(([name, { schema }]) => [name, schema])),
    required: entries.filter(([, { required }]) => required).map(([name]) => name),
    additionalProperties: false,
  }
}

/** Agents often send `null` or empty text for what they mean to leave out, so both count as that. */
export function checkArguments<Given extends Parameters>(
  tool: string,
  parameters: Given,
  given: unknown,
): Arguments<Given> {
  const names = Object.keys(parameters)
  const takes = `it takes ${quotedList(names, 'and')}`
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new UsageError(`the arguments of \`${tool}\` must be a JSON object`, takes)
  }

  const values = new Map(
    Object.entries(given).filter(([, value]) => value !== null && value !== ''),
  )
  const unknown = [...values.keys()].find((name) => !names.includes(name))
  if (unknown !== undefined) {
    const help = suggest(nearestNames(unknown, names), takes)
    throw new UsageError(`\`${tool}\` has no argument \`${unknown}\``, help)
  }

  const checked = names.map((name) => [
    name,
    checkValue(tool, name, parameters[name], values.get(name)),
  ])
  return Object.fromEntries(checked) as Arguments<Given>
}

function checkValue(tool: string, name: string, parameter: Parameter, value: unknown): unknown {
  const { schema, required, expected } = parameter
  const help = `\`${name}\`: ${schema.description}`
  if (value === undefined) {
    if (required) throw new UsageError(`\`${tool}\` needs the argument \`${name}\``, help)
    return schema.default
  }
  if (parameter.accepts(value)) return typeof value === 'string' ? value.trim() : value

  throw new UsageError(`\`${name}\` must be ${expected}, not ${describeValue(value)}`, help)
}

function describeValue(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object'
  return JSON.stringify(value).replace(/(?<=^.{40}).+/s, '…')
}
