/** Gives each step of a file its type. */
import { addTo, cached } from '../../../util/index.ts'
import type { CallSite } from '../../facts.ts'
import type { SymbolLink } from '../../links.ts'
import { NO_STEP, type Operation, type Step, type StepIndex } from '../detail.ts'
import { CallLinker } from './calls.ts'
import { type Definition, type Type, type Unit, UNKNOWN } from './definitions.ts'
import { dereference } from './dereference.ts'
import { fieldType, partType } from './fields.ts'
import { associatedOf, itemOf } from './iteration.ts'
import {
  COMPARISONS,
  indexed,
  outputOf,
  overloadsOf,
  plainResult,
  traitOfOperator,
} from './operators.ts'
import { resolveWritten } from './path-calls.ts'
import type { Program } from './program.ts'
import { filled, payloadOf } from './std-results.ts'
import { general, headOf, isStd, referenceTo, refined, stdType, withoutReferences } from './type.ts'
import { inputsOf, isPartlyUnknown, typeOfHint, Values } from './values.ts'

const KEEPS_VALUE = new Set<Step['kind']>([
  'borrow',
  'borrow mutably',
  'dereference',
  'try',
  'await',
  'later',
])
const NOTHING = stdType('()')

/** By the names of their fields. */
const structsWith = cached(({ units }: Program) => {
  const byField = new Map<string, Definition[]>()
  for (const definition of units.flatMap(({ definitions }) => definitions)) {
    if (definition.item.kind !== 'struct') continue
    for (const { name } of definition.item.fields ?? []) addTo(byField, name, definition)
  }
  return byField
})

export function linkBodies(
  program: Program,
  unit: Unit,
  steps: readonly Step[],
  sites: readonly CallSite[],
): { values: Values; links: (SymbolLink | null)[] } {
  const values = new Values(steps)
  const calls = new CallLinker(program, unit, sites, values)
  const body = new Body(program, unit, values, calls)
  for (const [index, step] of steps.entries()) {
    if (KEEPS_VALUE.has(step.kind) && 'of' in step) calls.origins.keep(index, step.of)
    const type = body.evaluate(step, index)
    values.types.push(type)
    if (isPartlyUnknown(type)) body.hint(step, index)
  }
  return { values, links: calls.links }
}

class Body {
  readonly #program: Program
  readonly #unit: Unit
  readonly #values: Values
  readonly #calls: CallLinker

  constructor(program: Program, unit: Unit, values: Values, calls: CallLinker) {
    this.#program = program
    this.#unit = unit
    this.#values = values
    this.#calls = calls
  }

  evaluate(step: Step, index: StepIndex): Type {
    const program = this.#program
    const values = this.#values
    const { scopes } = this.#unit
    const operand = 'of' in step ? values.type(step.of) : UNKNOWN
    switch (step.kind) {
      case 'method':
      case 'call':
      case 'literal':
      case 'local call':
        return this.#calls.link(step, index)
      case 'result':
        return this.#calls.resume(step.of, step.arguments, index)
      case 'given':
        return this.#calls.closureParameter(step.of, step.position, step.index)
      case 'closure':
        return stdType(
          'fn',
          step.result === NO_STEP ? operand : values.type(step.result),
          ...Array.from({ length: step.arity }, () => UNKNOWN),
        )
      case 'typed':
        return program.types.resolve(step.type, scopes[step.scope])
      case 'declared':
        return refined(program.types.resolve(step.type, scopes[step.scope]), operand)
      case 'constant': {
        const target = resolveWritten(program, step.path, scopes[step.scope], 'value')
        values.constants.set(index, target)
        return this.#calls.valueOf(target, step.path.names, index)
      }
      case 'field':
        return this.#passing(index, (passed) =>
          fieldType(program, operand, step.name, scopes[step.scope], passed),
        )
      case 'part':
        return partType(program, operand, step, scopes[step.scope])
      case 'borrow':
        return referenceTo(operand, false)
      case 'borrow mutably':
        this.#calls.forgetContents(step.of)
        return referenceTo(general(operand), true)
      case 'dereference':
        if (isStd(operand, '*const', '*mut')) return operand.args[0]
        if (operand.kind === 'named') values.passed.set(index, [operand])
        return dereference(operand, program.impls) ?? UNKNOWN
      case 'try':
        return payloadOf(operand)
      case 'await':
        if (operand.kind === 'named') {
          return associatedOf(program, operand, 'Future', 'Output') ?? UNKNOWN
        }
        return isStd(operand, 'async') ? operand.args[0] : UNKNOWN
      case 'element':
        return itemOf(program, operand, scopes[step.scope])
      case 'operator':
        return this.#operate(step, index)
      case 'tuple':
        return filled('()', ...step.parts.map((part) => values.type(part)))
      case 'array':
      case 'vector': {
        const element = this.#common(step.parts)
        return (step.parts.length > 0 ? filled : stdType)(
          step.kind === 'array' ? '[;]' : 'Vec',
          element,
        )
      }
      case 'either':
        return this.#common(step.parts)
      case 'range':
        return stdType(step.name, this.#common(step.parts))
      case 'later':
        return operand
      case 'assign':
        this.#calls.refine(step.into, operand, [step.of])
        return NOTHING
      default:
        return NOTHING
    }
  }

  /** Notes which of the project's types a value of unknown type may have. */
  hint(step: Step, index: StepIndex): void {
    const program = this.#program
    const values = this.#values
    const call = values.calls.get(index)
    if (call) return this.#calls.hint(call, index)

    const inputs = step.kind === 'given' ? inputsOf(values.steps[step.of]) : inputsOf(step)
    const types = inputs.map((input) => values.type(input))
    if (step.kind === 'given') types.push(...this.#calls.declaredParameters(step.of))

    const isOfFragment = step.kind === 'field' && values.isFragment(step.of)
    const hinted = 'of' in step ? values.hints(step.of) : []
    const owners = (isOfFragment ? (structsWith(program).get(step.name) ?? []) : hinted).map(
      typeOfHint,
    )
    const whole = withoutReferences(types[0] ?? UNKNOWN)
    // An unknown part of a known type is one of its arguments.
    if (whole.kind === 'named' && (step.kind === 'field' || step.kind === 'part')) {
      return values.addHints(index, inputs, whole.args)
    }
    if (step.kind === 'field') {
      const scope = this.#unit.scopes[step.scope]
      const fields = owners.map((owner) => fieldType(program, owner, step.name, scope, []))
      if (fields.some((field) => field !== UNKNOWN)) return values.addHints(index, [], fields)
    } else if (step.kind === 'element') {
      types.push(...owners.map((owner) => itemOf(program, owner, this.#unit.scopes[step.scope])))
    }
    values.addHints(index, inputs, types)
  }

  #passing(index: StepIndex, find: (passed: Type[]) => Type): Type {
    const passed: Type[] = []
    const type = find(passed)
    if (passed.length > 0) this.#values.passed.set(index, passed)
    return type
  }

  #operate({ operator, of, right }: Operation, index: StepIndex): Type {
    const program = this.#program
    const values = this.#values
    const [left, other] = [values.type(of), values.type(right)]
    if (operator === '[]') {
      return this.#passing(index, (passed) => {
        const { type, overloads } = indexed(program, left, other, passed)
        if (overloads.length > 0) values.overloads.set(index, overloads)
        return type
      })
    }

    const trait = traitOfOperator(operator, right === undefined)
    const overloads = COMPARISONS.has(operator) ? [] : overloadsOf(program, trait, left, other)
    if (overloads.length === 0) return plainResult(operator, left, other)
    values.overloads.set(index, overloads)
    const outputs = overloads.map((overload) => outputOf(program, overload))
    return outputs.every((output) => headOf(output) === headOf(outputs[0])) ? outputs[0] : UNKNOWN
  }

  /** The type that several values share. Pointers to different types are coerced to a third. */
  #common(parts: readonly StepIndex[]): Type {
    const types = parts.flatMap((part) => (part === NO_STEP ? [] : this.#values.type(part)))
    const known = types.filter((type) => type !== UNKNOWN)
    const [first = UNKNOWN] = known
    const pointee = (type: Type): Type =>
      (isStd(type, 'Box', 'Rc', 'Arc', 'Option') && type.args[0]) || withoutReferences(type)
    const agrees = (type: Type): boolean =>
      type.kind === first.kind && headOf(pointee(pointee(type))) === headOf(pointee(pointee(first)))

    const mayBeCoerced = first.kind === 'reference' || isStd(first, 'Box', 'Rc', 'Arc')
    if (mayBeCoerced && known.length < types.length) return UNKNOWN
    const informed = known.filter((type) => pointee(type) !== UNKNOWN)
    if (informed.length === known.length && !known.every(agrees)) return UNKNOWN
    return parts.length === 1
      ? first
      : general(known.reduce((all, type) => refined(all, type), first))
  }
}
