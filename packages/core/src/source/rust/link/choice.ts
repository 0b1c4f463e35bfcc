/** Picks among the members that fit a call equally well. */
import { among, type Callee, calleeOf, type Match, type Query } from './callee.ts'
import { type Type, UNKNOWN } from './definitions.ts'
import type { Member } from './impls.ts'
import type { Program } from './program.ts'
import { isStdMethod } from './std-methods.ts'
import { headOf, unify, withoutReferences } from './type.ts'
import { isVisible } from './visibility.ts'

/** The state of the search for one call's target. */
export interface Search extends Query {
  program: Program
  /** Members of blanket impls. They win if their bounds hold, which is not checked. */
  doubts: Match[]
  /** The search has passed a reference or a pointer. */
  isForwarded: boolean
  /** The call is `<Type as Trait>::name`. */
  isTraitNamed: boolean
}

export function startSearch(program: Program, { name, scope, argument }: Query): Search {
  return { name, scope, argument, program, doubts: [], isForwarded: false, isTraitNamed: false }
}

/** Gives nothing if the search must go on. */
export function choose(matches: Match[], search: Search): Callee | undefined {
  const { doubts } = search
  const usable = matches.filter(({ member }) => isUsable(member, search))
  const sure = usable.filter(({ member }) => !member.impl.isBlanket)

  const inherent = sure.filter(({ member }) => !member.impl.trait)
  if (inherent.length === 1 && doubts.length === 0) return calleeOf(inherent[0])
  if (inherent.length > 0) return among([...doubts, ...inherent])

  // Impls of one trait never overlap, so a sure one rules out the trait's blanket impls.
  const isRuledOut = ({ member }: Match): boolean =>
    sure.some((match) => match.member.impl.trait === member.impl.trait)
  for (const match of usable) if (!isRuledOut(match)) doubts.push(match)

  const fitting = sure.filter(({ member }) => fitsArgument(member, search))
  if (fitting.length === 0) return undefined

  const isOnlyOne = fitting.length === 1 && doubts.length === 0
  if (isOnlyOne && isProven(fitting[0], search)) return calleeOf(fitting[0])
  return among([...doubts, ...fitting])
}

function isUsable({ impl, definition }: Member, search: Search): boolean {
  const { program, scope, isTraitNamed } = search
  if (impl.trait) return isTraitNamed || program.traitScopes.has(impl.trait, scope)
  return isVisible(definition!.item.visibility, definition!.scope, scope)
}

/** Tells `From<A>` from `From<B>`. */
function fitsArgument(member: Member, { program, argument }: Search): boolean {
  const source = convertedFrom(member, program)
  return !source || unify(withoutReferences(source), withoutReferences(argument), new Map())
}

function convertedFrom({ impl: { trait, scope } }: Member, { types }: Program): Type | undefined {
  if (trait !== 'From' && trait !== 'TryFrom') return undefined
  const source = scope!.outline.impl!.trait!.args?.[0]
  return source ? types.resolve(source, scope!) : UNKNOWN
}

/** Whether nothing outside the project, and nothing made by a macro, could run instead. */
function isProven(match: Match, search: Search): boolean {
  const { impl, definition } = match.member
  if (!definition) return true
  if (definition.item.bodiless || mayBeHidden(match, search)) return false

  const { outline } = impl.scope!
  if (outline.hasMacros && definition.scope !== impl.scope) return false

  const isOverloadable = outline.impl!.trait!.args !== undefined
  if (typeof impl.trait !== 'string') {
    return !isOverloadable || !search.program.impls.macros.functions.has(search.name)
  }

  // References and boxes implement many of the standard traits themselves.
  if (search.isForwarded) return false
  const source = convertedFrom(match.member, search.program)
  if (source) return isSameType(source, search.argument)
  return withoutReferences(match.self).kind === 'named' && !isOverloadable
}

/** Whether the type may have a method of its own with that name, which would come first. */
function mayBeHidden({ self, member }: Match, search: Search): boolean {
  const { name, isTraitNamed, program } = search
  if (isTraitNamed || convertedFrom(member, program)) return false

  const type = withoutReferences(self)
  if (type.kind === 'foreign') return !type.isStd || isStdMethod(name)
  return (
    program.impls.macros.functions.has(name) &&
    program.impls
      .implsOf(headOf(type))
      .some(({ scope, trait }) => !trait && scope!.outline.hasMacros)
  )
}

function isSameType(a: Type, b: Type): boolean {
  if (a.kind === 'reference') {
    return b.kind === 'reference' && a.mutable === b.mutable && isSameType(a.to, b.to)
  }
  if (!('args' in a && 'args' in b) || headOf(a) !== headOf(b)) return false
  return a.args.every(
    (arg, at) => arg.kind === 'parameter' || isSameType(arg, b.args[at] ?? UNKNOWN),
  )
}
