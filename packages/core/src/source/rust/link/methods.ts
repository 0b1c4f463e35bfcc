/**
 * Finds a method as the compiler does: at each step of dereferencing, by value, then by `&`, then
 * by `&mut`, and an inherent method before a trait's.
 */
import { EXTERNAL, UNRESOLVED } from '../../shared/index.ts'
import type { Receiver } from '../detail.ts'
import { among, type Callee, calleeOf, type Match, matchOf, merged, type Query } from './callee.ts'
import { choose, type Search, startSearch } from './choice.ts'
import { type Trait, type Type, UNKNOWN } from './definitions.ts'
import { dereference, MOST_DEREFERENCES } from './dereference.ts'
import type { Member } from './impls.ts'
import type { Program } from './program.ts'
import { CLONED_POINTERS, POINTERS, UNIVERSAL_METHODS } from './std.ts'
import { isKnownByTraits, throughForeignTrait, throughOwnTrait, traitsOf } from './trait-calls.ts'
import { ANY_TYPE, headOf, referenceTo, withoutReferences } from './type.ts'

const ADJUSTMENTS: Receiver[] = ['value', 'shared', 'mutable']

/**
 * `receiver.name()`. Gives nothing where the search comes to an unknown type. `passed` gets each
 * type whose own `Deref` runs on the way.
 */
export function findMethod(
  program: Program,
  receiver: Type,
  query: Query,
  passed: Type[],
): Callee | undefined {
  const { impls } = program
  const search = startSearch(program, query)
  let step = receiver

  for (let count = 0; step !== UNKNOWN && count < MOST_DEREFERENCES; count++) {
    const found = methodOf(step, search)
    if (found) return found
    if (isKnownByTraits(step)) return undeclaredMethod(step, search)

    const next = isPointersOwn(step, query.name) ? undefined : dereference(step, impls)
    if (!next) return lastResort(step, search)
    if (step.kind === 'named' && impls.macros.functions.has(query.name)) return undefined
    if (step.kind === 'named') passed.push(step)
    search.isForwarded = true
    step = next
  }
  return undefined
}

/** `Type::name` or `<Type as Trait>::name`. */
export function findAssociated(program: Program, type: Type, query: Query, trait?: Trait): Callee {
  const search = startSearch(program, query)
  search.isTraitNamed = trait !== undefined

  if (type === UNKNOWN || isKnownByTraits(type)) {
    const traits = trait ? [trait] : traitsOf(type, search)
    const own = trait ? undefined : inherentOfTraitObject(type, search)
    return own ?? throughOwnTrait(traits, type, search) ?? throughForeignTrait(traits, search)
  }

  const matches = matchesOf(type, search).filter(
    ({ member }) => !trait || member.impl.trait === trait,
  )
  return choose(matches, search) ?? lastResort(type, search)
}

function methodOf(step: Type, search: Search): Callee | undefined {
  const inner = withoutReferences(step)
  if (isKnownByTraits(inner)) {
    const found =
      inherentOfTraitObject(inner, search) ??
      throughOwnTrait(traitsOf(inner, search), inner, search)
    if (found) return found
  }

  const members = candidates(step, search)
  // Every type has `into` by value, so nothing further on can be meant.
  const isConversion = search.name === 'into' || search.name === 'try_into'
  if (members.length === 0 && !isConversion) return undefined

  for (const adjustment of ADJUSTMENTS) {
    const matches: Match[] = []
    for (const member of members) {
      const self = selfFor(member.receiver, step, adjustment)
      const match = self && matchOf(member, self)
      if (match) matches.push(match)
    }

    const found = matches.length > 0 ? choose(matches, search) : undefined
    if (found || isConversion) return found ?? { link: EXTERNAL }
  }
  return undefined
}

/** A method of `impl dyn Trait { … }`. */
function inherentOfTraitObject(type: Type, search: Search): Callee | undefined {
  if (type.kind !== 'abstract') return undefined
  const own = matchesOf(type, search).filter(
    ({ member: { impl } }) => !impl.trait && !impl.isBlanket,
  )
  if (own.length === 0) return undefined
  return own.length === 1 ? calleeOf(own[0]) : among(own)
}

function matchesOf(type: Type, search: Search): Match[] {
  return candidates(type, search).flatMap((member) => matchOf(member, type) ?? [])
}

function candidates(type: Type, { program: { impls }, name }: Search): readonly Member[] {
  const head = headOf(type)
  const own = impls.members(head, name)
  const blanket = impls.members(ANY_TYPE, name)
  const pointee = pointeeOf(type)
  if (!pointee && (head === ANY_TYPE || blanket.length === 0)) return own

  // A method with `self: Box<Self>` is found on the box.
  const wrapped = pointee ? impls.members(headOf(pointee), name) : []
  return [...new Set([...own, ...blanket, ...wrapped.filter((one) => one.receiver === 'wrapped')])]
}

/** A method of a generic or abstract type that none of its project traits declares. */
function undeclaredMethod(type: Type, search: Search): Callee | undefined {
  const traits = traitsOf(type, search)
  const isOpaque = (trait: Trait): boolean => typeof trait === 'string' && /^\?|^Deref/.test(trait)
  if (traits.some(isOpaque)) return undefined

  const found = throughForeignTrait(traits, search)
  if (search.doubts.length > 0) return merged([among(search.doubts).link, found.link])
  return found.link === UNRESOLVED && UNIVERSAL_METHODS.has(search.name)
    ? { link: EXTERNAL }
    : found
}

function isPointersOwn(type: Type, name: string): boolean {
  if (type.kind !== 'foreign' || !type.isStd) return false
  const isClone = name === 'clone' || name === 'to_owned'
  return POINTERS.get(type.name)?.has(name) || (isClone && CLONED_POINTERS.has(type.name))
}

/** Nothing certain was found. */
function lastResort(type: Type, search: Search): Callee {
  const { name, doubts, program } = search
  if (doubts.length > 0) return among(doubts)
  if (type.kind === 'foreign') return { link: EXTERNAL, foreignOwner: type }

  // A trait can be in scope in ways that are not followed.
  const hidden = matchesOf(type, search).filter(({ member }) => !member.impl.isBlanket)
  if (hidden.length > 0) return among(hidden)

  const { impls } = program
  const hasForeignTrait = impls.implsOf(headOf(type)).some(({ trait }) => isProviding(trait))
  const mayBeProvided = hasForeignTrait && !impls.macros.functions.has(name)
  return { link: mayBeProvided || UNIVERSAL_METHODS.has(name) ? EXTERNAL : UNRESOLVED }
}

/** A foreign trait that may provide methods of which nothing is known here. */
function isProviding(trait: Trait | undefined): boolean {
  return typeof trait === 'string' && /::|Iterator|Read|Seek|Future/.test(trait)
}

/** What `Self` must be for a method to take `step` with this adjustment. */
function selfFor(
  receiver: Receiver | undefined,
  step: Type,
  adjustment: Receiver,
): Type | undefined {
  if (receiver === undefined) return undefined
  if (receiver === 'wrapped') return adjustment === 'value' ? pointeeOf(step) : undefined
  if (adjustment !== 'value') {
    if (receiver === 'value') return referenceTo(step, adjustment === 'mutable')
    return receiver === adjustment ? step : undefined
  }
  if (receiver === 'value') return step
  return step.kind === 'reference' && step.mutable === (receiver === 'mutable')
    ? step.to
    : undefined
}

/** The `T` of `Box<T>`, `&Arc<T>` or `Pin<&mut T>`. */
function pointeeOf(outer: Type): Type | undefined {
  const type = withoutReferences(outer)
  if (type.kind !== 'foreign' || !POINTERS.has(type.name) || type.args.length === 0) {
    return undefined
  }
  const inner = withoutReferences(type.args[0])
  return inner === UNKNOWN ? undefined : inner
}
