import type { HolderTerm } from '../terms.ts'
import { held } from './held.ts'
import { isStandardMethod, libraryMember } from './library.ts'
import { LONG_SEARCH, partsWith, skipAncestors } from './shortcuts.ts'
import { bounded, throughConstraint, typeIn, valueOf } from './term-values.ts'
import { instanceTrail, memberTrail, trailOf, withTrail } from './trails.ts'
import type { Env, Held, Instance, Value } from './types.ts'
import { EXTERNAL, guess, mapUnion, plain, unionOf, UNKNOWN } from './values.ts'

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
      return withTrail(guess(name, true), memberTrail(value.trail, name))
    case 'guess':
      return withTrail(guess(name, value.foreign), memberTrail(value.trail, name))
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

/** One search for a member, through supertypes, spreads and intersections. */
interface Search {
  readonly receiver: Value
  readonly name: string
  /** A stack, with the nearest on top. */
  readonly pending: Value[]
  visits: number
  seen?: Set<unknown>
  /** These two are asked last, because we cannot tell which members they have. */
  library?: Value
  partial?: Value[]
  /** Something unknown was passed, which may have the member. */
  isOpen: boolean
}

export function findMember(receiver: Value, name: string): Value | undefined {
  const search: Search = { receiver, name, pending: [receiver], visits: 0, isOpen: false }

  for (let next = search.pending.pop(); next; next = nextPlace(search)) {
    const found = lookIn(shortcut(plain(next), search), search)
    if (found) return found
  }

  const { library, isOpen, partial } = search
  if (!library) return undefined
  // `Map<K, V> & Brand` has a map's methods, whatever the brand is.
  const isStated = receiver.kind === 'all' && isStandardMethod(library, name)
  if ((isOpen || partial?.length) && !isStated) return undefined

  const member = library.kind === 'external' ? EXTERNAL : libraryMember(library, name)
  // The item of an array keeps a trail of its own.
  return library.kind === 'array' ? member : withTrail(member, memberTrail(trailOf(library), name))
}

function shortcut(place: Value, search: Search): Value {
  const isType = place.kind === 'instance' || place.kind === 'class'
  if (++search.visits < LONG_SEARCH || !isType || search.name === 'prototype') return place
  return skipAncestors(place, search.name, search.receiver)
}

function nextPlace({ pending, partial, library, isOpen }: Search): Value | undefined {
  return pending.pop() ?? (library || isOpen ? undefined : partial?.shift())
}

function isFirstVisit(search: Search, place: object): boolean {
  search.seen ??= new Set()
  return !search.seen.has(place) && Boolean(search.seen.add(place))
}

function lookIn(value: Value, search: Search): Value | undefined {
  const { name, pending } = search

  switch (value.kind) {
    case 'instance':
      return lookInInstance(value, search)
    case 'namespace':
      return value.unit.program.evaluator.exportedValue(value, name)
    case 'all':
      if (!isFirstVisit(search, value)) return undefined
      if (value.partial) (search.partial ??= []).push(...value.parts)
      else pending.push(...partsWith(value.parts, name).toReversed())
      return undefined
    case 'class':
    case 'function':
      if (value.kind === 'class' && name === 'prototype') return instanceOf(value)
      if (value.term.statics !== undefined) pending.push(valueOf(value.unit, value.term.statics))
      return undefined
    case 'typeParameter': {
      const found = throughConstraint(value, (constraint) => memberOf(constraint, name))
      if (found.kind !== 'guess') return found
    }
  }

  if (isLibrary(value)) search.library ??= value
  else if (value.kind !== 'nothing') search.isOpen = true
  return undefined
}

function lookInInstance(instance: Instance, search: Search): Value | undefined {
  const { unit, term } = instance
  const { receiver, name } = search
  const id = unit.byName(term.members).get(name)

  if (id === undefined) {
    const hasMore = term.bases && isFirstVisit(search, term)
    if (hasMore) search.pending.push(...basesOf(instance, receiver).reverse())
    return undefined
  }

  const member = unit.terms[id] as HolderTerm
  const asked = member.abstract ? askedType(receiver, instance) : undefined
  const found = held(unit, member, envOf(instance, receiver), asked)

  if (member.implied) return withInherited(found, instance, search)

  // A later spread of something that we cannot see into may have replaced it.
  const mayBeReplaced = term.form === 'object' && (search.isOpen || search.library !== undefined)
  return mayBeReplaced ? unionOf([found, guess(name)]) : found
}

/** An assignment to an inherited member adds a value to it, and keeps its declared type. */
function withInherited(own: Held, instance: Instance, { receiver, name }: Search): Value {
  const parts = basesOf(instance, receiver)
  const inherited = bounded(own.unit, () => findMember({ kind: 'all', parts }, name) ?? UNKNOWN)

  if (inherited.kind === 'held' && inherited.term.type !== undefined) return inherited
  const isDefined = inherited.kind === 'held' || inherited.kind === 'union'
  return isDefined ? unionOf([own, inherited]) : own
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
      return withTrail(EXTERNAL, instanceTrail(value.trail))
    default:
      return UNKNOWN
  }
}
