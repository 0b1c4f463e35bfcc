/** Common values, and unions of values. */
import { commonTrail, trailOf, withTrail } from './trails.ts'
import type { Union, Value } from './types.ts'

export const UNKNOWN: Value = { kind: 'unknown' }
export const FOREIGN: Value = { kind: 'foreign' }
export const EXTERNAL: Value = { kind: 'external' }
export const NOTHING: Value = { kind: 'nothing' }
export const PRIMITIVE: Value = { kind: 'primitive' }

/** The value without the variable or member that it was read from. */
export function plain(value: Value): Value {
  return value.kind === 'held' ? value.value : value
}

export function guess(name: string, foreign = false): Value {
  return { kind: 'guess', name, foreign }
}

const MAX_OPTIONS = 64

/** One of these. Options that all agree become one value, unless the union is `stated`. */
export function unionOf(values: readonly Value[], stated = false): Value {
  const present = values.filter((value) => plain(value).kind !== 'nothing')
  if (present.length <= 1) return present[0] ?? NOTHING

  const options: Value[] = []
  for (const value of present) {
    stated ||= value.kind === 'union' && value.stated

    for (const option of value.kind === 'union' ? value.options : [value]) {
      const at = options.findIndex((other) => isSame(option, other))
      if (at < 0) options.push(option)
      else options[at] = withTrail(options[at], commonTrail(trailOf(options[at]), trailOf(option)))
    }
    if (options.length > MAX_OPTIONS) return UNKNOWN
  }

  const isOne = options.length === 1 && !(stated && 'term' in options[0])
  return isOne ? options[0] : { kind: 'union', options, stated }
}

function isSame(a: Value, b: Value): boolean {
  if (a === b) return true
  if (a.kind === 'external' || a.kind === 'foreign') return a.kind === b.kind
  if (a.kind === 'library' && b.kind === 'library') return a.args !== undefined && a.args === b.args
  if (a.kind === 'guess' && b.kind === 'guess') return a.name === b.name && a.foreign === b.foreign
  if (!('term' in a && 'term' in b) || a.term !== b.term) return false
  if (a.kind === 'held' && b.kind === 'held') return a.receiver?.term === b.receiver?.term
  return a.env?.args?.ids === b.env?.args?.ids
}

/** Applies a step to each option of a union. */
export function mapUnion({ options, stated }: Union, step: (option: Value) => Value): Value {
  const result = unionOf(options.map(step), stated)
  return stated && 'term' in result ? { kind: 'union', options: [result], stated } : result
}
