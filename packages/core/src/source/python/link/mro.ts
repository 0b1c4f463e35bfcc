import { lazily } from './lazy.ts'
import type { Program } from './program.ts'
import type { ClassValue, Mro, Value } from './types.ts'
import { isEmptyBase } from './typing.ts'
import { UNKNOWN } from './values.ts'

const UNKNOWN_MRO: Mro = { first: UNKNOWN, rest: undefined }

/** Python's method resolution order. A class shares the order of its only base. */
export function mroOf(program: Program, type: ClassValue): Mro {
  type.order ??= lazily(findMro, type, undefined, UNKNOWN_MRO)
  return program.solver.get(type.order)
}

export function basesOf(program: Program, type: ClassValue): Value[] {
  return type.bases
    .map((base) => program.value(type.unit, base))
    .filter((base) => !isEmptyBase(base))
}

function findMro(program: Program, type: ClassValue): Mro {
  return { first: type, rest: inheritedMro(program, type) }
}

function inheritedMro(program: Program, type: ClassValue): Mro | undefined {
  const orders = basesOf(program, type).map((base): Mro => {
    if (base.kind === 'class') return mroOf(program, base)
    return { first: base.kind === 'external' ? base : { kind: 'unknown' }, rest: undefined }
  })
  if (orders.length <= 1) return orders[0]

  const merged = merge([...orders.map(toList), orders.map(({ first }) => first)])
  if (!merged) return UNKNOWN_MRO
  return merged.reduceRight<Mro | undefined>((rest, first) => ({ first, rest }), undefined)
}

export function toList(order: Mro | undefined): Value[] {
  const list: Value[] = []
  for (let at = order; at; at = at.rest) list.push(at.first)
  return list
}

/** The C3 merge: again and again, the first head that is in no list's tail. */
function merge(lists: Value[][]): Value[] | undefined {
  const inTails = new Map<Value, number>()
  const count = (value: Value, change: number): unknown =>
    inTails.set(value, (inTails.get(value) ?? 0) + change)
  for (const list of lists) for (const value of list.slice(1)) count(value, 1)

  const merged: Value[] = []
  let stacks = lists.map((list) => list.toReversed())
  while (stacks.length > 0) {
    const next = stacks.map((stack) => stack.at(-1)!).find((head) => !inTails.get(head))
    if (!next) return undefined
    merged.push(next)

    for (const stack of stacks.filter((it) => it.at(-1) === next)) {
      stack.pop()
      if (stack.length > 0) count(stack.at(-1)!, -1)
    }
    stacks = stacks.filter((stack) => stack.length > 0)
  }
  return merged
}

export function descendantsOf(type: ClassValue): ClassValue[] {
  if (type.subclasses.length === 0) return []
  const found = new Set(type.subclasses)
  for (const descendant of found) for (const next of descendant.subclasses) found.add(next)
  return [...found]
}
