/** Common values, and unions of values. */
import type { ClassValue, FunctionValue, Value } from './types.ts'

export const UNKNOWN: Value = { kind: 'unknown' }
export const NONE: Value = { kind: 'none' }
export const BUILTIN_OBJECT: Value = { kind: 'builtin object' }
export const LIBRARY_OBJECT: Value = { kind: 'library object' }
export const FOREIGN_ATTRIBUTE: Value = { kind: 'foreign attribute' }

/** More possibilities than this say nothing useful, and would make long chains quadratic. */
const MAX_OPTIONS = 64

/** One of some values. `None` has no methods to call, so it is left out beside any other. */
export function join(values: readonly Value[]): Value {
  if (values.length === 1) return values[0]

  const distinct = new Set(values.flatMap(optionsOf))
  if (distinct.size > 1) distinct.delete(NONE)
  const options = [...distinct]
  if (options.length > MAX_OPTIONS) return UNKNOWN
  return options.length > 1 ? { kind: 'either', options } : (options[0] ?? UNKNOWN)
}

export function optionsOf(value: Value): Value[] {
  if (value.kind === 'narrowed') return [...optionsOf(value.declared), ...value.hints]
  return value.kind === 'either' ? value.options : [value]
}

/** A value of a declared type, which assignments or `isinstance` may narrow to other types. */
export function narrow(declared: Value, values: readonly Value[]): Value {
  if (declared === UNKNOWN || values.length === 0) return declared

  const known = optionsOf(declared)
  const hints = values.flatMap(optionsOf).filter((it) => isOwn(it) && !known.includes(it))
  if (hints.length === 0) return declared
  if (declared.kind !== 'instance') return join([declared, ...hints])
  return hints.length > MAX_OPTIONS ? UNKNOWN : { kind: 'narrowed', declared, hints }
}

function isOwn({ kind }: Value): boolean {
  return kind === 'instance' || kind === 'class' || kind === 'function'
}

export function isDefinition(value: Value): value is FunctionValue | ClassValue {
  return value.kind === 'function' || value.kind === 'class'
}
