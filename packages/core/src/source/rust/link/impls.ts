/** Every impl of the project, filed by its type and by its trait. */
import { addTo } from '../../../util/index.ts'
import type { SymbolLink } from '../../links.ts'
import { EXTERNAL } from '../../shared/index.ts'
import type { Receiver } from '../detail.ts'
import { refOf, UNKNOWN } from './definitions.ts'
import type { Definition, Scope, Trait, Type, Unit } from './definitions.ts'
import { Macros } from './macros.ts'
import { TRAIT_METHODS } from './std.ts'
import type { TypeResolver } from './type-resolver.ts'
import { type Bindings, type Head, headOf, substitute, unify, withoutReferences } from './type.ts'

export interface Impl {
  type: Type
  trait: Trait | undefined
  /** Absent from a derived one. */
  scope: Scope | undefined
  /** It is for any type that meets its bounds, or for a type that could not be found. */
  isBlanket: boolean
}

export interface Member {
  impl: Impl
  /** Absent if the code is in the standard library or is derived. */
  definition: Definition | undefined
  receiver: Receiver | undefined
}

type ByName<Value> = Map<string, Value[]>

const NO_MEMBERS: readonly Member[] = []
export const DERIVABLE = /^(?:Clone|Debug|Default|Hash|PartialEq|PartialOrd|Ord)$/

export class Impls {
  readonly macros: Macros
  readonly #types: TypeResolver
  readonly #byHead = new Map<Head, Impl[]>()
  readonly #byTrait = new Map<Trait, Impl[]>()
  readonly #members = new Map<Head, ByName<Member>>()
  readonly #dispatches = new Map<Trait, Map<string, SymbolLink>>()

  constructor(types: TypeResolver, units: readonly Unit[]) {
    this.macros = new Macros(units)
    this.#types = types
    for (const { scopes } of units) {
      for (const scope of scopes) {
        if (scope.outline.impl) this.#addWritten(scope)
        else if (scope.owner?.item.derives) this.#addDerived(scope, scope.owner.item.derives)
      }
    }
  }

  forgetFunctions(): void {
    this.#members.clear()
    this.#dispatches.clear()
  }

  implsOf(head: Head): readonly Impl[] {
    return this.#byHead.get(head) ?? []
  }

  /** Those that are written, and not derived. */
  implsOfTrait(trait: Trait): readonly Impl[] {
    return this.#byTrait.get(trait) ?? []
  }

  /** The traits from outside the project that it implements. */
  foreignTraits(): string[] {
    return [...this.#byTrait.keys()].filter((trait) => typeof trait === 'string')
  }

  members(head: Head, name: string): readonly Member[] {
    let byName = this.#members.get(head)
    if (!byName) {
      this.#members.set(head, (byName = new Map()))
      for (const impl of this.implsOf(head)) addMembers(byName, impl)
    }
    return byName.get(name) ?? NO_MEMBERS
  }

  /** The link of a call through a trait, whose candidates are its implementations. */
  dispatch(trait: Trait, name: string): SymbolLink {
    let byName = this.#dispatches.get(trait)
    if (!byName) this.#dispatches.set(trait, (byName = new Map()))
    let link = byName.get(name)
    if (!link) byName.set(name, (link = this.#dispatchLink(trait, name)))
    return link
  }

  /** What a type of the project dereferences to, if it implements `Deref`. */
  derefTarget(type: Type): Type | undefined {
    const impls = this.implsOf(headOf(type)).filter(({ trait }) => trait === 'Deref')
    if (impls.length === 0) return undefined

    const bindings: Bindings = new Map()
    const [{ scope, type: pattern }] = impls
    if (impls.length > 1 || !unify(pattern, type, bindings)) return UNKNOWN
    return substitute(this.#types.associated(scope!, 'Target'), bindings)
  }

  #dispatchLink(trait: Trait, name: string): SymbolLink {
    const impls = this.#byTrait.get(trait) ?? []
    const written = impls.flatMap(({ scope }) => (scope ? functionsOf(scope, name) : []))
    const made = this.macros.defining(name, typeof trait === 'string' ? trait : trait.item.name)
    const overrides = [...written.map(refOf), ...made]
    if (typeof trait === 'string') {
      return overrides.length > 0
        ? { status: 'ambiguous', targets: overrides, partial: true }
        : EXTERNAL
    }

    const declared = functionsOf(trait.inner!, name)
    const defaults = declared.filter(({ item }) => !item.bodiless)
    const targets = [...defaults.map(refOf), ...overrides]
    if (defaults.length === 0) {
      const declaration = refOf(declared[0])
      return {
        status: 'ambiguous',
        targets: targets.length > 0 ? targets : [declaration],
        declaration,
      }
    }
    const isOnlyOne = targets.length === 1 && !this.macros.functions.has(name)
    return isOnlyOne ? defaults[0].link : { status: 'ambiguous', targets }
  }

  #addWritten(scope: Scope): void {
    const written = scope.outline.impl!.trait
    const type = this.#types.selfOf(scope)
    const inner = withoutReferences(type)
    const isGenericForeign = inner.kind === 'foreign' && scope.outline.bounds !== undefined
    const isBlanket = inner === UNKNOWN || inner.kind === 'parameter' || isGenericForeign
    this.#add({ type, trait: written && this.#types.trait(written, scope), scope, isBlanket })
  }

  #addDerived(scope: Scope, traits: string[]): void {
    const type = this.#types.selfOf(scope)
    for (const trait of traits) {
      if (DERIVABLE.test(trait)) this.#add({ type, trait, scope: undefined, isBlanket: false })
    }
  }

  #add(impl: Impl): void {
    addTo(this.#byHead, headOf(impl.type), impl)
    if (impl.trait && impl.scope) addTo(this.#byTrait, impl.trait, impl)
  }
}

export function functionsOf(scope: Scope, name: string): Definition[] {
  return (scope.bindings?.get(name) ?? []).filter(
    (one): one is Definition => one.is === 'definition' && one.item.kind === 'function',
  )
}

/** What an impl writes, and what its trait provides besides. */
function addMembers(byName: ByName<Member>, impl: Impl): void {
  const { scope, trait } = impl
  const addAll = (from: Scope | undefined, isWanted: (name: string) => boolean): void => {
    for (const [name, definitions] of from?.bindings ?? []) {
      if (!isWanted(name)) continue
      for (const definition of definitions) {
        if (definition.is !== 'definition' || definition.item.kind === 'alias') continue
        addTo(byName, name, { impl, definition, receiver: definition.item.receiver })
      }
    }
  }
  // Under `cfg`, an override may be missing.
  const isInherited = (name: string): boolean =>
    (scope?.bindings?.get(name) ?? []).every(
      (one) => one.is === 'definition' && one.item.conditional,
    )

  addAll(scope, () => true)
  if (typeof trait !== 'string') return addAll(trait?.inner, isInherited)

  for (const [name, receiver] of TRAIT_METHODS.get(trait) ?? []) {
    if (isInherited(name)) addTo(byName, name, { impl, definition: undefined, receiver })
  }
}
