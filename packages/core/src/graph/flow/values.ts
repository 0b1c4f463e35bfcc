/** Sets of values. */
import {
  type Doubt,
  EACH,
  NONE,
  PRIMITIVE,
  SHORT,
  SURE,
  type Thing,
  UNKNOWN,
  type Value,
  type Values,
} from './state.ts'

export function union(a: Values, b: Values): Values {
  if (a === b || b.length === 0) return a
  if (a.length === 0) return b
  if (b.length === 1) return a.includes(b[0]) ? a : [...a, b[0]]
  const seen = a.length > SHORT ? new Set(a) : undefined
  const added = b.filter((one) => !(seen ? seen.has(one) : a.includes(one)))
  return added.length === 0 ? a : a.concat(added)
}

export function unionOf(all: readonly Values[]): Values {
  let found = NONE
  let large: Set<Value> | undefined
  for (const values of all) {
    if (values === found) continue
    if (large) for (const value of values) large.add(value)
    else if ((found = union(found, values)).length > SHORT) large = new Set(found)
  }
  return large && large.size > found.length ? [...large] : found
}

const isPlain = ({ kind }: Thing): boolean => kind === 'opaque' || kind === 'data'

/** Each at least as doubtful as this. */
export function doubted(values: Values, least: Doubt): Values {
  if (least === SURE || values === UNKNOWN) return values
  return changed(values, ({ thing, doubt }) => (doubt < least && !isPlain(thing) ? least : doubt))
}

/** Of what a loop gives, only one is kept where it is stored or returned. */
export function singled(values: Values): Values {
  if (values.length === 1 && values[0].doubt !== EACH) return values
  return changed(values, ({ doubt }) => (doubt === EACH ? SURE : doubt))
}

function changed(values: Values, doubtOf: (value: Value) => Doubt): Values {
  if (values.every((one) => doubtOf(one) === one.doubt)) return values
  if (values.length === 1) return [values[0].thing.as(doubtOf(values[0]))]
  return [...new Set(values.map((one) => one.thing.as(doubtOf(one))))]
}

export const areSame = (a: Values, b: Values): boolean =>
  a === b || (a.length === b.length && a.every((one, at) => one === b[at]))

export const isOpaque = ({ thing }: Value): boolean => thing.kind === 'opaque'

export const isFunction = ({ thing }: Value): boolean =>
  thing.kind === 'function' || thing.kind === 'native'

/** Whether there is nothing in them to follow. */
export const areInert = (values: Values): boolean =>
  values === UNKNOWN || values === PRIMITIVE || values.every(({ thing }) => isPlain(thing))
