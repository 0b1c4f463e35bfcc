/** The attributes of the project's classes and their instances. */
import type { Member } from '../detail.ts'
import { lazilyIn } from './lazy.ts'
import { descendantsOf, mroOf, toList } from './mro.ts'
import type { Program } from './program.ts'
import { functionResult } from './returns.ts'
import type { ClassValue, FunctionValue, Mro, Value } from './types.ts'
import { instanceOf } from './typing.ts'
import { FOREIGN_ATTRIBUTE, join, LIBRARY_OBJECT, narrow, NONE, UNKNOWN } from './values.ts'

interface Found {
  owner: ClassValue
  member: Member
  /** A base that we cannot see comes first, and may define the name too. */
  isHidden: boolean
}

export function instanceMember(program: Program, type: ClassValue, name: string): Value {
  type.lookups ??= new Map()
  return program.solver.get(lazilyIn(type.lookups, findInstanceMember, type, name, UNKNOWN))
}

/** `Class.name`, which sees neither fields nor what a property returns. */
export function classMember(program: Program, type: ClassValue, name: string): Value {
  const order = mroOf(program, type)
  const bound = findAll(order, name).find(({ member }) => member.value !== undefined)
  if (!bound) return missing(order)

  const value = program.value(bound.owner.unit, bound.member.value!)
  if (isAccessor(value)) return UNKNOWN
  if (value.kind === 'function') return unlessHidden(bound, value)
  return instanceMember(program, type, name)
}

/** `super().name` in a method of `type`. */
export function superMember(program: Program, type: ClassValue, name: string): Value {
  const { rest } = mroOf(program, type)
  const bound = findAll(rest, name).find(({ member }) => member.value !== undefined)
  if (bound) return unlessHidden(bound, boundValue(program, bound, type))

  // Past the last base comes `object`, or in a mixin whatever class follows it.
  return !rest && name.startsWith('__') ? FOREIGN_ATTRIBUTE : missing(rest)
}

export function hasMember(program: Program, type: ClassValue, name: string): boolean {
  return findAll(mroOf(program, type), name).length > 0
}

function findAll(order: Mro | undefined, name: string): Found[] {
  const found: Found[] = []
  let isHidden = false
  for (let at = order; at; at = at.rest) {
    const owner = at.first
    if (owner.kind !== 'class') {
      isHidden = true
      continue
    }

    const member = owner.members.get(name)
    if (member) found.push({ owner, member, isHidden })
  }
  return found
}

function missing(order: Mro | undefined): Value {
  const kinds = toList(order).map(({ kind }) => kind)
  return kinds.includes('external') && !kinds.includes('unknown') ? FOREIGN_ATTRIBUTE : UNKNOWN
}

function unlessHidden({ isHidden }: Found, value: Value): Value {
  return isHidden ? join([value, FOREIGN_ATTRIBUTE]) : value
}

function isAccessor(value: Value): boolean {
  return (
    value.kind === 'function' && (value.symbol.kind === 'getter' || value.symbol.kind === 'setter')
  )
}

function findInstanceMember(program: Program, type: ClassValue, name: string): Value {
  const order = mroOf(program, type)
  const found = findAll(order, name)
  if (found.length === 0) return missing(order)

  const bound = found.find(({ member }) => member.value !== undefined)
  const inBody = bound && program.value(bound.owner.unit, bound.member.value!)
  const values = bound ? [unlessHidden(bound, boundValue(program, bound, type))] : []
  if (inBody && isAccessor(inBody)) return values[0]

  for (const { owner, member } of found) {
    if (member.assigned !== undefined) values.push(program.value(owner.unit, member.assigned))
  }

  // A `def` replaces what a base declared.
  const declared = found.find(({ member }) => member.type !== undefined)
  const isMethod = bound !== undefined && isDefinedInBody(bound)
  if (declared && !(isMethod && found.indexOf(bound) <= found.indexOf(declared))) {
    const written = program.value(declared.owner.unit, declared.member.type!)
    return narrow(instanceOf(written, type.instance), values)
  }

  const own = join(values)
  return isMethod || own === UNKNOWN ? own : withReplacements(program, type, name, own)
}

function isDefinedInBody({ owner, member }: Found): boolean {
  const { detail, symbols } = owner.unit.facts
  const term = detail.terms[member.value!]
  return term[0] === 'definition' && symbols[term[1]].owner !== undefined
}

/** What an instance of `type` gets for something that a class body binds. */
function boundValue(program: Program, { owner, member }: Found, type: ClassValue): Value {
  const value = program.value(owner.unit, member.value!)
  if (isAccessor(value)) return functionResult(program, value as FunctionValue, type.instance)
  if (value.kind === 'either' && value.options.some(isAccessor)) return UNKNOWN
  if (value.kind === 'function' || value.kind === 'either') return value
  if (owner.symbol.kind === 'enum' && !member.name.startsWith('_')) return owner.instance

  const mayBeDescriptor =
    value === LIBRARY_OBJECT ||
    (value.kind === 'instance' && hasMember(program, value.type, '__get__'))
  return mayBeDescriptor ? UNKNOWN : value
}

/** A field with no declared type also holds whatever subclasses and other code put there. */
function withReplacements(program: Program, type: ClassValue, name: string, own: Value): Value {
  program.sawReplaceable = true
  const descendants = descendantsOf(type)
  const others: Value[] = []

  for (const owner of descendants) {
    const member = owner.members.get(name)
    if (member?.value !== undefined) {
      others.push(boundValue(program, { owner, member, isHidden: false }, owner))
    }
    if (member?.assigned !== undefined) others.push(program.value(owner.unit, member.assigned))
  }

  for (const related of [...toList(mroOf(program, type)), ...descendants]) {
    const stores = (related.kind === 'class' && related.stores?.get(name)) || []
    for (const store of stores) others.push(program.stored(store))
  }

  // A placeholder invites values from code that we cannot see.
  return others.length === 0 ? own : join([own === NONE ? UNKNOWN : own, ...others])
}
