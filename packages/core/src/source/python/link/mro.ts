import { Chain } from '../../shared/index.ts'
import { lazily } from './lazy.ts'
import type { Program } from './program.ts'
import type { ClassValue, Mro, Value } from './types.ts'
import { isEmptyBase } from './typing.ts'
import { UNKNOWN } from './values.ts'

const UNKNOWN_MRO: Mro = prepend(UNKNOWN)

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
  return prepend(type, inheritedMro(program, type))
}

function inheritedMro(program: Program, type: ClassValue): Mro | undefined {
  const orders = basesOf(program, type).map((base): Mro => {
    if (base.kind === 'class') return mroOf(program, base)
    return prepend(base.kind === 'external' ? base : { kind: 'unknown' })
  })
  if (orders.length <= 1) return orders[0]

  const merged = merge([...orders.map(toList), orders.map(({ first }) => first)])
  if (!merged) return UNKNOWN_MRO
  return merged.reduceRight<Mro | undefined>((rest, first) => prepend(first, rest), undefined)
}

function prepend(first: Value, rest?: Mro): Mro {
  return new Chain(first, rest, keysOf)
}

/** What a class body or a method says of an attribute: it binds, assigns or annotates it. */
export type Role = 'value' | 'assigned' | 'type'

/** All that `findMember` and `findBase` may search for in a base. */
function* keysOf(base: Value): Iterable<string> {
  if (base.kind !== 'class') return yield `base ${base.kind}`

  for (const member of base.members.values()) {
    yield member.name
    for (const role of ['value', 'assigned', 'type'] as const) {
      if (member[role] !== undefined) yield `${role} ${member.name}`
    }
  }
}

/** The rest of an order from the first class that has an attribute, in this role if one is given. */
export function findMember(order: Mro | undefined, name: string, role?: Role): Mro | undefined {
  return order?.find(role ? `${role} ${name}` : name, (base) => {
    const member = base.kind === 'class' ? base.members.get(name) : undefined
    return (role ? member?.[role] : member) !== undefined
  })
}

/** The rest of an order from the first base of a kind that we cannot see into. */
export function findBase(order: Mro | undefined, kind: 'external' | 'unknown'): Mro | undefined {
  return order?.find(`base ${kind}`, (base) => base.kind === kind)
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
