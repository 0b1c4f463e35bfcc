/** What the searches for a call's target share. */
import type { SymbolLink } from '../../links.ts'
import { EXTERNAL } from '../../shared/index.ts'
import { type Definition, refOf, type Scope, type Type } from './definitions.ts'
import type { Member } from './impls.ts'
import { type Bindings, unify } from './type.ts'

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
  /** For a foreign or derived method: the type that has it. */
  foreignOwner?: Type
}

/** A member whose impl fits a type. */
export interface Match {
  member: Member
  self: Type
  bindings: Bindings
}

export function matchOf(member: Member, self: Type): Match | undefined {
  const bindings: Bindings = new Map()
  return unify(member.impl.type, self, bindings) ? { member, self, bindings } : undefined
}

export function calleeOf({ member: { definition }, self, bindings }: Match): Callee {
  if (!definition) return { link: EXTERNAL, foreignOwner: self }
  return { link: definition.link, signature: { definition, bindings, self } }
}

/** One of these, or none of them. */
export function among(matches: Match[]): Callee {
  const definitions = new Set(matches.flatMap(({ member }) => member.definition ?? []))
  if (definitions.size === 0) return calleeOf(matches[0])
  return { link: { status: 'ambiguous', targets: [...definitions].map(refOf), partial: true } }
}

export function merged(links: SymbolLink[]): Callee {
  const targets = new Set(links.flatMap((link) => link.targets))
  return {
    link:
      targets.size > 0 ? { status: 'ambiguous', targets: [...targets], partial: true } : EXTERNAL,
  }
}
