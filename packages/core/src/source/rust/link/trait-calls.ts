/** Calls on a type of which only its traits are known: a generic parameter, `dyn` or `impl`. */
import { EXTERNAL, UNRESOLVED } from '../../shared/index.ts'
import { type Callee, merged } from './callee.ts'
import type { Search } from './choice.ts'
import type { Definition, Trait, Type } from './definitions.ts'
import { functionsOf } from './impls.ts'

export function isKnownByTraits({ kind }: Type): boolean {
  return kind === 'parameter' || kind === 'abstract'
}

/** With the supertraits that matter to the search. */
export function traitsOf(type: Type, { program: { types }, scope, name }: Search): Trait[] {
  if (type.kind === 'parameter') return types.withSupertraits(types.boundsOf(type, scope), name)
  return type.kind === 'abstract' ? types.withSupertraits(type.traits, name) : []
}

/** A method that one of the project's traits declares. */
export function throughOwnTrait(traits: Trait[], self: Type, search: Search): Callee | undefined {
  const { name, program } = search
  const owners = traits.filter(
    (trait): trait is Definition =>
      typeof trait !== 'string' && functionsOf(trait.inner!, name).length > 0,
  )
  if (owners.length === 0) return undefined

  const links = owners.map((trait) => program.impls.dispatch(trait, name))
  if (links.length > 1) return merged(links)
  const [definition] = functionsOf(owners[0].inner!, name)
  return { link: links[0], signature: { definition, bindings: new Map(), self } }
}

/** The project may implement a foreign trait too. */
export function throughForeignTrait(traits: Trait[], { name, program }: Search): Callee {
  const foreign = traits.filter((trait) => typeof trait === 'string')
  const links = foreign.map((trait) => program.impls.dispatch(trait, name))
  const inProject = links.filter((link) => link !== EXTERNAL)
  if (inProject.length > 1) return merged(inProject)
  return { link: inProject[0] ?? (foreign.length > 0 ? EXTERNAL : UNRESOLVED) }
}
