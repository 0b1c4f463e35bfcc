/** The way to the value of a term: memoized where it can be, and otherwise bounded. */
import type { Term, TermId } from '../terms.ts'
import { Cell } from './memo.ts'
import type { Env, TypeArguments, Unit, Value } from './types.ts'
import { UNKNOWN } from './values.ts'

export function valueOf(unit: Unit, id: TermId): Value {
  const cell = (unit.values[id] ??= new Cell(
    () => unit.program.evaluator.evaluate(unit, id, undefined),
    UNKNOWN,
  ))
  return unit.program.memo.read(cell)
}

/** The terms that a written type can be, and whose value may depend on `Env`. */
const OPEN_TERMS = new Set<Term['is']>([
  'apply',
  'this',
  'union',
  'all',
  'array',
  'shape',
  'function',
  'holder',
  'member',
  'element',
])

/** The value that has a written type. */
export function typeIn(unit: Unit, id: TermId, env: Env | undefined): Value {
  if (!env || !OPEN_TERMS.has(unit.terms[id].is)) return valueOf(unit, id)
  return bounded(unit, () => unit.program.evaluator.evaluate(unit, id, env))
}

/** Runs a step that types which mention themselves could repeat without end. */
export function bounded(unit: Unit, step: () => Value): Value {
  const { memo } = unit.program
  if (!memo.enter()) return UNKNOWN

  const value = step()
  memo.leave()
  return value
}

export function typeArgument(args: TypeArguments | undefined, index: number): Value {
  const id = args?.ids[index]
  return id === undefined ? UNKNOWN : typeIn(args!.unit, id, args!.env)
}

/** Inside a generic declaration, a type parameter has the members of its constraint. */
export function throughConstraint(
  { unit, term }: Value & { kind: 'typeParameter' },
  step: (constraint: Value) => Value,
): Value {
  const { constraint } = term
  return bounded(unit, () => step(constraint === undefined ? UNKNOWN : valueOf(unit, constraint)))
}
