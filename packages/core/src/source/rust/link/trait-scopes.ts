import type { Meaning, Scope, Trait } from './definitions.ts'
import type { Names } from './names.ts'
import { PRELUDE } from './std.ts'
import type { TypeResolver } from './type-resolver.ts'
import { foreignName } from './type.ts'

/** A trait's methods can be called only where the trait is imported, defined or implemented. */
export class TraitScopes {
  readonly #names: Names
  readonly #types: TypeResolver
  readonly #known = new Map<Scope, Map<Trait, boolean>>()

  constructor(names: Names, types: TypeResolver) {
    this.#names = names
    this.#types = types
  }

  has(trait: Trait, from: Scope): boolean {
    if (typeof trait === 'string' && (PRELUDE.has(trait) || trait.startsWith('?'))) return true

    for (let scope = from; scope !== from.module; scope = scope.parent!) {
      const implemented = scope.outline.impl?.trait
      if (implemented && this.#types.trait(implemented, scope) === trait) return true
      if (scope.outline.kind === 'block' && this.#isNamedIn(scope, trait)) return true
    }
    return this.#isNamedIn(from.module, trait)
  }

  #isNamedIn(scope: Scope, trait: Trait): boolean {
    let known = this.#known.get(scope)
    if (!known) this.#known.set(scope, (known = new Map()))

    let isNamed = known.get(trait)
    if (isNamed === undefined) known.set(trait, (isNamed = this.#search(scope, trait)))
    return isNamed
  }

  /** Under its own name, as `_`, or under a name that an import here gives it. */
  #search(scope: Scope, trait: Trait): boolean {
    const ownName = typeof trait === 'string' ? trait.split('::').at(-1)! : trait.item.name
    const renamed = scope.unit.imports
      .filter(({ use }) => use.alias !== '*' && use.alias !== use.names.at(-1))
      .map(({ use }) => use.alias)

    return [ownName, '_', ...renamed].some((name) =>
      this.#names.lexical(scope, name, 'type').some((meaning) => isTrait(meaning, trait)),
    )
  }
}

/** A foreign trait has several paths, as `std::io::Write` is `std::io::prelude::Write`. */
function isTrait(meaning: Meaning, trait: Trait): boolean {
  if (meaning.is !== 'foreign' || typeof trait !== 'string') return meaning === trait

  const [mine, theirs] = [foreignName(meaning).split('::'), trait.split('::')]
  return mine.at(-1) === theirs.at(-1) && (mine[0] === theirs[0] || mine[0] === 'prelude')
}
