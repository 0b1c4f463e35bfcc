import type { HolderTerm } from '../terms.ts'
import { held, typeIn, valueOf } from './evaluate.ts'
import { exportedValue } from './exports.ts'
import { throughConstraint } from './generics.ts'
import { libraryMember } from './library.ts'
import { EXTERNAL, guess, mapUnion, plain, unionOf, UNKNOWN } from './values.ts'
import type { Env, Instance, Value } from './values.ts'

const OBJECT_METHODS = new Set(['toString', 'valueOf', 'hasOwnProperty', 'toLocaleString'])
const FUNCTION_METHODS = new Set(['call', 'apply', 'bind'])

export function memberOf(object: Value, name: string): Value {
  const value = plain(object)

  switch (value.kind) {
    case 'union':
      return mapUnion(value, (option) => memberOf(option, name))
    case 'narrowed':
      return narrowedMember(value, name)
    case 'foreign':
    case 'libraryMember':
      return guess(name, true)
    case 'guess':
      return guess(name, value.foreign)
  }

  const found = findMember(value, name)
  if (found) return found

  if (FUNCTION_METHODS.has(name) && (value.kind === 'function' || value.kind === 'class')) {
    return { kind: 'libraryMember', of: object, name }
  }
  return OBJECT_METHODS.has(name) && value.kind === 'instance' ? EXTERNAL : guess(name)
}

/** We do not follow the flow, so either the declared type or a tested one may apply. */
function narrowedMember({ of, to }: Value & { kind: 'narrowed' }, name: string): Value {
  const declared = memberOf(of, name)
  const others = to
    .map((type) => findMember(type, name))
    .filter(
      (found) =>
        found?.kind === 'held' && !(declared.kind === 'held' && found.term === declared.term),
    )

  return others.length === 0 ? declared : unionOf([declared, ...(others as Value[])])
}

/**
 * Looks through supertypes, spreads and intersections, nearest first. A library's type is asked
 * last, because we cannot tell which members it has.
 */
export function findMember(receiver: Value, name: string): Value | undefined {
  const pending = [receiver]
  let seen: Set<unknown> | undefined
  let library: Value | undefined
  let isOpen = false

  for (let next = pending.pop(); next; next = pending.pop()) {
    const value = plain(next)

    if (value.kind === 'instance') {
      const { unit, term } = value
      const id = unit.byName(term.members).get(name)

      if (id !== undefined) {
        const member = unit.terms[id] as HolderTerm
        const asked = member.abstract ? askedType(receiver, value) : undefined
        const found = held(unit, member, envOf(value, receiver), asked)
        // A spread of something unknown may have replaced it.
        return isOpen && term.form === 'object' ? unionOf([found, guess(name)]) : found
      }

      if (!term.bases || seen?.has(term)) continue
      ;(seen ??= new Set()).add(term)
      pending.push(...basesOf(value, receiver).reverse())
    } else if (value.kind === 'all') {
      pending.push(...value.parts.toReversed())
    } else if (value.kind === 'class' || value.kind === 'function') {
      const { unit, term } = value
      if (value.kind === 'class' && name === 'prototype') return instanceOf(value)
      if (term.statics !== undefined) pending.push(valueOf(unit, term.statics))
    } else if (isLibrary(value)) {
      library ??= value
    } else {
      const found = otherMember(value, name, value === receiver)
      if (found) return found
      isOpen ||= value.kind !== 'nothing' && value.kind !== 'namespace'
    }
  }

  if (!library || isOpen) return undefined
  return library.kind === 'external' ? EXTERNAL : libraryMember(library, name)
}

function isLibrary(value: Value): boolean {
  switch (value.kind) {
    case 'library':
      return value.name !== 'Record'
    case 'external':
    case 'primitive':
    case 'array':
    case 'promise':
      return true
    default:
      return false
  }
}

function otherMember(value: Value, name: string, isReceiver: boolean): Value | undefined {
  if (value.kind === 'namespace') return exportedValue(value, name)
  if (value.kind !== 'typeParameter') return undefined

  const found = throughConstraint(value, (constraint) => memberOf(constraint, name))
  return found.kind === 'guess' && !isReceiver ? undefined : found
}

function askedType(receiver: Value, owner: Instance): Instance {
  return receiver.kind === 'instance' && receiver.term.symbol !== undefined ? receiver : owner
}

/** Inside a member, `this` is the receiver. Object literals have no such type. */
export function envOf({ unit, term, env }: Instance, self: Value): Env | undefined {
  return term.form === 'object' ? env : { outer: env, unit, shape: term, self }
}

export function basesOf(instance: Instance, self: Value = instance): Value[] {
  const { unit, term } = instance
  const env = envOf(instance, self)
  return term.bases?.map((id) => typeIn(unit, id, env)) ?? []
}

/** What `new` makes of a class, or of a function with a prototype. */
export function instanceOf(maker: Value): Value {
  const value = plain(maker)

  switch (value.kind) {
    case 'class':
      return valueOf(value.unit, value.term.instance)
    case 'function':
      return plain(findMember(value, 'prototype') ?? UNKNOWN)
    case 'all':
      return instanceOf(value.parts[0])
    case 'union':
      return mapUnion(value, instanceOf)
    case 'external':
    case 'library':
      return EXTERNAL
    default:
      return UNKNOWN
  }
}
