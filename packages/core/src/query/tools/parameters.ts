/** A tool's parameters, as JSON Schema for clients and as a check whose messages say what to send. */
import { toJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'
import { UsageError } from '../../diagnostics/index.ts'
import { isRecord } from '../../util/index.ts'
import { nearestNames, quotedList, suggest } from '../lookup/nearest.ts'

/** The message of each of its issues ends the sentence "it must be …". */
export type Parameter<Value = unknown> = v.GenericSchema<unknown, Value>

export type Parameters = Readonly<Record<string, Parameter>>

export type Arguments<Given extends Parameters> = {
  [Name in keyof Given]: v.InferOutput<Given[Name]>
}

export type InputSchema = {
  readonly properties: Record<string, { type: string; description: string; default?: unknown }>
  readonly required: readonly string[]
}

const LONGEST_TEXT = 2000

function parameter<Value>(
  schema: Parameter<Value>,
  description: string,
  expected: string,
): Parameter<Value> {
  return v.message(v.pipe(schema, v.description(description)), expected)
}

export function text(description: string): Parameter<string> {
  const fits = (value: string): boolean => value.trim() !== '' && value.length <= LONGEST_TEXT
  const schema = v.pipe(v.string(), v.check(fits), v.trim())
  return parameter(schema, description, `text of 1 to ${LONGEST_TEXT} characters`)
}

export function integer(description: string, minimum: number, maximum: number): Parameter<number> {
  const schema = v.pipe(v.number(), v.integer(), v.minValue(minimum), v.maxValue(maximum))
  return parameter(schema, description, `a whole number from ${minimum} to ${maximum}`)
}

export function flag(description: string): Parameter<boolean> {
  return parameter(v.boolean(), description, 'true or false')
}

export function choice<Name extends string>(
  description: string,
  names: readonly Name[],
): Parameter<Name> {
  return parameter(v.picklist(names), description, quotedList(names, 'or'))
}

export function optional<Value>(required: Parameter<Value>): Parameter<Value | undefined> {
  return v.optional(required)
}

export function withDefault<Value>(value: Value, required: Parameter<Value>): Parameter<Value> {
  return v.optional(required, value) as Parameter<Value>
}

export function schemaOf(parameters: Parameters): InputSchema {
  const options = { ignoreActions: ['check', 'trim'] }
  const { $schema: _, ...schema } = toJsonSchema(v.strictObject(parameters), options)
  return schema as InputSchema
}

/** Agents often send `null` or empty text for what they mean to leave out, so both count as that. */
export function checkArguments<Given extends Parameters>(
  tool: string,
  parameters: Given,
  given: unknown,
): Arguments<Given> {
  const names = Object.keys(parameters)
  const takes = `it takes ${quotedList(names, 'and')}`
  if (!isRecord(given)) {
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

  const checked = v.safeParse(v.object(parameters), Object.fromEntries(values))
  if (checked.success) return checked.output as Arguments<Given>

  const [issue] = checked.issues
  const name = v.getDotPath(issue)!
  const help = `\`${name}\`: ${schemaOf(parameters).properties[name].description}`
  const message = values.has(name)
    ? `\`${name}\` must be ${issue.message}, not ${describeValue(values.get(name))}`
    : `\`${tool}\` needs the argument \`${name}\``
  throw new UsageError(message, help)
}

function describeValue(value: unknown): string {
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object'
  return JSON.stringify(value).replace(/(?<=^.{40}).+/s, '…')
}
