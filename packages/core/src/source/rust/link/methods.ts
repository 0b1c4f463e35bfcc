/**
 * Finds a method as the compiler does: at each step of dereferencing, by value, then by `&`, then
 * by `&mut`, and an inherent method before a trait's.
 */
import type { SymbolLink, SymbolRef } from '../../links.ts'
import { EXTERNAL, UNRESOLVED } from '../../shared/index.ts'
import type { Receiver } from '../detail.ts'
import { dereference, MOST_DEREFERENCES } from './dereference.ts'
import { functionsOf } from './impls.ts'
import type { Impls, Member } from './impls.ts'
import type { Names } from './names.ts'
import { CLONED_POINTERS, POINTERS, UNIVERSAL_METHODS } from './std.ts'
import { isTraitInScope } from './trait-scope.ts'
import { ANY_TYPE, headOf, referenceTo, unify, UNKNOWN, withoutReferences } from './type.ts'
import type { Bindings, Trait, Type } from './type.ts'
import type { Types } from './types.ts'
import { isVisible, refOf } from './world.ts'
import type { Definition, Scope } from './world.ts'

export interface Query {
  name: string
  scope: Scope
  /** The type of the first argument. */
  argument: Type
}

export interface Callee {
  link: SymbolLink
  /** Whose signature gives the result, and what its parameters stand for. */
  signature?: { definition: Definition; bindings: Bindings; self?: Type }
  /** For a method of the standard library: the type that has it. */
  stdOwner?: Type
}

interface Match {
  member: Member
  self: Type
  bindings: Bindings
}

const ADJUSTMENTS: Receiver[] = ['value', 'shared', 'mutable']

export class Methods {
  readonly #names: Names
  readonly #types: Types
  readonly #impls: Impls

  constructor(names: Names, types: Types, impls: Impls) {
    this.#names = names
    this.#types = types
    this.#impls = impls
  }

  /** `receiver.name()`. Gives nothing if the receiver's type is unknown. */
  method(receiver: Type, query: Query): Callee | undefined {
    const doubts: Match[] = []
    let step: Type | undefined = receiver
    let isForwarded = false

    for (let count = 0; step && count < MOST_DEREFERENCES; count++) {
      if (step === UNKNOWN) return undefined

      const found = this.#methodOf(step, query, doubts, isForwarded)
      if (found) return found
      if (step.kind === 'parameter' || step.kind === 'abstract')
        return this.#unlisted(step, query, doubts)
      if (step.kind !== 'reference' && this.#mayHaveUnlisted(step, query.name)) {
        return doubts.length > 0 ? among(doubts) : { link: EXTERNAL, stdOwner: step }
      }

      const next: Type | undefined = dereference(step, this.#impls)
      if (next && step.kind === 'named' && this.#impls.macroFunctions.has(query.name))
        return undefined
      if (!next) return this.#lastResort(step, query, doubts)
      isForwarded = true
      step = next
    }
    return undefined
  }

  /** `Type::name` or `<Type as Trait>::name`. */
  associated(type: Type, query: Query, trait?: Trait): Callee {
    const members = this.#candidates(type, query.name)
    const wanted = trait ? members.filter(({ impl }) => impl.trait === trait) : members
    const matches = wanted.flatMap((member) => matchOf(member, type) ?? [])
    const doubts: Match[] = []

    const isOpen = type === UNKNOWN || type.kind === 'parameter' || type.kind === 'abstract'
    if (isOpen && trait)
      return this.#through([trait], type, query) ?? this.#throughForeign([trait], query)
    if (type === UNKNOWN) return { link: UNRESOLVED }

    const inherent = isOpen ? matches.filter(({ member }) => !member.impl.trait) : matches
    const found = this.#choose(inherent, query, doubts, false, trait !== undefined)
    if (found) return found
    if (!isOpen) return this.#lastResort(type, query, doubts)

    const traits = this.#traitsOf(type, query.scope)
    return this.#through(traits, type, query) ?? this.#throughForeign(traits, query)
  }

  #methodOf(step: Type, query: Query, doubts: Match[], isForwarded: boolean): Callee | undefined {
    const inner = withoutReferences(step)
    if (inner.kind === 'parameter' || inner.kind === 'abstract') {
      const own = this.#candidates(inner, query.name).filter(
        ({ impl }) => !impl.trait && !impl.isBlanket,
      )
      if (own.length === 1) return calleeOf(matchOf(own[0], inner)!)
      const found = this.#through(this.#traitsOf(inner, query.scope), inner, query)
      if (found) return found
    }

    const members = this.#candidates(step, query.name)
    if (members.length === 0) return undefined

    for (const adjustment of ADJUSTMENTS) {
      const matches: Match[] = []
      for (const member of members) {
        const self = selfFor(member.receiver, step, adjustment)
        const match = self && matchOf(member, self)
        if (match) matches.push(match)
      }

      const found = this.#choose(matches, query, doubts, isForwarded, false)
      if (found) return found
      if (/^(?:try_)?into$/.test(query.name)) return { link: EXTERNAL }
    }
    return undefined
  }

  #candidates(type: Type, name: string): readonly Member[] {
    const head = headOf(type)
    const own = this.#impls.members(head, name)
    const blanket = head === ANY_TYPE ? [] : this.#impls.members(ANY_TYPE, name)
    // A method with `self: Box<Self>` is found on the box.
    const pointee = pointeeOf(type)
    const wrapped = pointee ? this.#impls.members(headOf(pointee), name) : []
    if (blanket.length + wrapped.length === 0) return own
    return [
      ...new Set([...own, ...blanket, ...wrapped.filter(({ receiver }) => receiver === 'wrapped')]),
    ]
  }

  /** Picks among methods that fit equally well. Those that may not apply go to `doubts`. */
  #choose(
    matches: Match[],
    query: Query,
    doubts: Match[],
    isForwarded: boolean,
    isTraitNamed: boolean,
  ): Callee | undefined {
    if (matches.length === 0) return undefined
    const usable = matches.filter(
      ({ member }) => isTraitNamed || this.#isUsable(member, query.scope),
    )
    const sure = usable.filter(({ member }) => !member.impl.isBlanket)
    const inherent = sure.filter(({ member }) => !member.impl.trait)
    if (inherent.length > 0) {
      return inherent.length + doubts.length === 1
        ? calleeOf(inherent[0])
        : among([...doubts, ...inherent])
    }

    // Impls of one trait never overlap, so a sure one rules out the trait's blanket impls.
    const isRuledOut = ({ member }: Match): boolean =>
      sure.some((match) => match.member.impl.trait === member.impl.trait)
    doubts.push(...usable.filter((match) => match.member.impl.isBlanket && !isRuledOut(match)))
    if (sure.length === 0) return undefined

    const fitting = this.#fittingArgument(sure, query)
    const [only] = fitting
    const isProven = fitting.length === 1 && this.#isProven(only, sure.length, query, isForwarded)
    if (isProven && doubts.length === 0) return calleeOf(only)
    return among([...doubts, ...(fitting.length > 0 ? fitting : sure)])
  }

  #isUsable({ impl, definition }: Member, scope: Scope): boolean {
    if (impl.trait) return isTraitInScope(impl.trait, scope, this.#names, this.#types)
    return isVisible(definition!.item.visibility, definition!.scope, scope)
  }

  /** Tells `From<A>` from `From<B>`. */
  #fittingArgument(matches: Match[], { argument }: Query): Match[] {
    return matches.filter((match) => {
      const parameter = this.#overloadedParameter(match.member)
      return (
        !parameter || unify(withoutReferences(parameter), withoutReferences(argument), new Map())
      )
    })
  }

  #overloadedParameter({ impl, definition }: Member): Type | undefined {
    const written = impl.scope?.outline.impl!.trait?.args && definition?.item.parameter
    const isConversion = impl.trait === 'From' || impl.trait === 'TryFrom'
    return written && isConversion
      ? this.#types.resolve(written, definition.inner ?? definition.scope)
      : undefined
  }

  /** Whether no impl outside the project, and none made by a macro, could be the one instead. */
  #isProven({ member, self }: Match, rivals: number, query: Query, isForwarded: boolean): boolean {
    const { impl, definition } = member
    if (!definition) return true
    if (definition.item.bodiless) return false
    if (impl.scope!.outline.hasMacros && definition.scope !== impl.scope) return false
    if (this.#mayHaveMacroMethod(self, query.name)) return false

    const isOverloadable = impl.scope!.outline.impl!.trait!.args !== undefined
    if (typeof impl.trait !== 'string')
      return !isOverloadable || !this.#impls.macroFunctions.has(query.name)

    // References and boxes implement many of the standard traits themselves.
    if (isForwarded) return false
    const parameter = this.#overloadedParameter(member)
    if (parameter) return isSameType(parameter, query.argument)
    return withoutReferences(self).kind === 'named' && !isOverloadable && rivals === 1
  }

  #mayHaveMacroMethod(type: Type, name: string): boolean {
    if (!this.#impls.macroFunctions.has(name)) return false
    return this.#impls
      .implsOf(headOf(type))
      .some(({ scope, trait }) => !trait && scope?.outline.hasMacros)
  }

  #traitsOf(type: Type, scope: Scope): readonly Trait[] {
    if (type.kind === 'parameter') return this.#types.boundsOf(type, scope)
    return type.kind === 'abstract' ? type.traits : []
  }

  /** A method that one of the project's traits declares. */
  #through(traits: readonly Trait[], self: Type, { name }: Query): Callee | undefined {
    const owners = [...this.#types.withSupertraits(traits)].filter(
      (trait): trait is Definition =>
        typeof trait !== 'string' &&
        trait.item.kind === 'trait' &&
        functionsOf(trait.inner!, name).length > 0,
    )
    if (owners.length === 0) return undefined
    if (owners.length > 1) return merged(owners.map((trait) => this.#impls.dispatch(trait, name)))

    const [definition] = functionsOf(owners[0].inner!, name)
    const signature = { definition, bindings: new Map(), self }
    return { link: this.#impls.dispatch(owners[0], name), signature }
  }

  #throughForeign(traits: readonly Trait[], { name }: Query): Callee {
    const foreign = [...this.#types.withSupertraits(traits)].filter(
      (trait) => typeof trait === 'string',
    )
    const links = foreign.map((trait) => this.#impls.dispatch(trait, name))
    const inProject = links.filter((link) => link !== EXTERNAL)
    if (inProject.length > 0)
      return inProject.length === 1 ? { link: inProject[0] } : merged(inProject)
    return { link: foreign.length > 0 ? EXTERNAL : UNRESOLVED }
  }

  /** A method of a generic or abstract type that none of its project traits declares. */
  #unlisted(type: Type, query: Query, doubts: Match[]): Callee | undefined {
    const traits = [...this.#types.withSupertraits(this.#traitsOf(type, query.scope))]
    const isOpaque = (trait: Trait): boolean =>
      typeof trait === 'string' && /^\?|^Deref/.test(trait)
    if (traits.some(isOpaque)) return undefined

    const found = this.#throughForeign(traits, query)
    if (doubts.length > 0) return merged([among(doubts).link, found.link])
    if (found.link.status === 'ambiguous') return found
    return UNIVERSAL_METHODS.has(query.name) ? { link: EXTERNAL } : found
  }

  /** Whether the search stops at this type, for a method that the project does not write. */
  #mayHaveUnlisted(type: Type, name: string): boolean {
    if (type.kind !== 'foreign' || !type.isStd) return false
    const isClone = name === 'clone' || name === 'to_owned'
    return POINTERS.get(type.name)?.has(name) || (isClone && CLONED_POINTERS.has(type.name))
  }

  /** Nothing certain was found. */
  #lastResort(type: Type, { name }: Query, doubts: Match[]): Callee {
    if (doubts.length > 0) return among(doubts)
    if (type.kind === 'foreign') return { link: EXTERNAL, stdOwner: type }

    // A trait can be in scope in ways that are not followed.
    const hidden = this.#candidates(type, name).flatMap((member) => matchOf(member, type) ?? [])
    if (hidden.length > 0) return among(hidden)

    const impls = this.#impls.implsOf(headOf(type))
    const hasForeignTrait = impls.some(({ trait, scope }) => scope && typeof trait === 'string')
    const mayBeProvided = hasForeignTrait && !this.#impls.macroFunctions.has(name)
    return { link: mayBeProvided || UNIVERSAL_METHODS.has(name) ? EXTERNAL : UNRESOLVED }
  }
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
  if (type.kind !== 'foreign' || !POINTERS.has(type.name) || type.args.length === 0)
    return undefined
  const inner = withoutReferences(type.args[0])
  return inner === UNKNOWN ? undefined : inner
}

function matchOf(member: Member, self: Type): Match | undefined {
  const bindings: Bindings = new Map()
  return unify(member.impl.type, self, bindings) ? { member, self, bindings } : undefined
}

function isSameType(a: Type, b: Type): boolean {
  if (a.kind === 'reference')
    return b.kind === 'reference' && a.mutable === b.mutable && isSameType(a.to, b.to)
  if (a.kind !== b.kind || !('args' in a && 'args' in b) || headOf(a) !== headOf(b)) return false
  return a.args.every(
    (arg, at) => arg.kind === 'parameter' || isSameType(arg, b.args[at] ?? UNKNOWN),
  )
}

function calleeOf({ member: { definition }, self, bindings }: Match): Callee {
  if (!definition) return { link: EXTERNAL, stdOwner: self }
  return { link: definition.link, signature: { definition, bindings, self } }
}

function among(matches: Match[]): Callee {
  const definitions = new Set(matches.flatMap(({ member }) => member.definition ?? []))
  if (definitions.size === 0) return calleeOf(matches[0])
  return { link: { status: 'ambiguous', targets: [...definitions].map(refOf) } }
}

function merged(links: SymbolLink[]): Callee {
  const targets = new Set<SymbolRef>(links.flatMap((link) => link.targets))
  return { link: targets.size > 0 ? { status: 'ambiguous', targets: [...targets] } : EXTERNAL }
}
