/** What a name or a path means: by scope, then glob imports, then crates and the prelude. */
import { GLOBAL } from '../detail.ts'
import type { Item, Visibility } from '../detail.ts'
import { Memo } from './memo.ts'
import { PRELUDE } from './std.ts'
import { foreign, isVisible, parentsOf, UNSEEN } from './world.ts'
import type { Definition, Import, Meaning, Scope, Unit } from './world.ts'

export type Namespace = 'type' | 'value'

/** Several meanings are `cfg` alternatives. */
export type Meanings = readonly Meaning[]

export interface Imported extends Record<Namespace, Meanings> {
  /** What the path names without its last name. */
  from: Meanings
}

/** A name that a module offers to glob imports, and each limit on who may see it. */
interface Offer {
  meanings: Meanings
  limits: [Visibility | undefined, Scope][]
  /** From a glob import of another crate, which may or may not hold the name. */
  isGuess?: true
}

const NONE: Meanings = []

export class Names {
  readonly #imports = new Memo<Import, Imported>(
    (entry) => this.#resolveImport(entry),
    ({ type, value }) => type.includes(UNSEEN) || value.includes(UNSEEN),
  )
  readonly #offers: Record<Namespace, Map<Scope, Map<string, Offer[]>>> = {
    type: new Map(),
    value: new Map(),
  }
  /** Until every import is resolved, a lookup may miss what an open import brings. */
  #isSettled = false

  constructor(units: Iterable<Unit>) {
    for (const { imports } of units) for (const entry of imports) this.#imports.get(entry)
    this.#isSettled = true
  }

  imported(entry: Import): Imported {
    return this.#imports.get(entry)!
  }

  path(scope: Scope, names: readonly string[], namespace: Namespace): Meanings {
    if (names.length === 0) return NONE
    if (names.length === 1) return this.lexical(scope, names[0], namespace)
    return this.#walk(this.lexical(scope, names[0], 'type'), names, namespace, scope)
  }

  lexical(from: Scope, name: string, namespace: Namespace): Meanings {
    const keyword = namespace === 'type' ? keywordMeaning(from, name) : undefined
    if (keyword) return keyword

    let guesses = NONE
    for (let scope = from; ; scope = scope.parent!) {
      const own = scope.outline.kind === 'members' ? NONE : this.#own(scope, name, namespace)
      if (own.length > 0) return guesses.length > 0 ? [...own, ...guesses] : own

      // Looking at globs first would make every import depend on all the globs beside it.
      const extern =
        namespace === 'type' && scope === scope.module ? this.#extern(scope, name) : NONE
      if (extern.length > 0 && !this.#isSettled) return extern

      if (scope.globs) {
        const offers = this.#globbed(scope, name, namespace)
        const sure = certain(offers)
        if (sure.length > 0) return sure
        if (scope === scope.module || offers.some(mayHideAnything)) guesses = guessed(offers)
      }
      if (scope === scope.module) return extern.length > 0 ? extern : (PRELUDE.get(name) ?? guesses)
    }
  }

  /** A name inside a module, an enum or something foreign. */
  member(parents: Meanings, name: string, namespace: Namespace, viewer: Scope): Meanings {
    if (parents.length === 1) return this.#member(parents[0], name, namespace, viewer)

    const found = parents.map((parent) => this.#member(parent, name, namespace, viewer))
    if (found.every((meanings) => meanings.length === 0)) return NONE
    return unique(found.flatMap((meanings) => (meanings.length > 0 ? meanings : UNSEEN)))
  }

  #member(parent: Meaning, name: string, namespace: Namespace, viewer: Scope): Meanings {
    if (parent.is === 'unseen') return [UNSEEN]
    if (parent.is === 'foreign') return [foreign(...parent.path, name)]
    if (parent.is === 'definition') {
      return parent.item.kind === 'enum' ? this.#own(parent.inner!, name, namespace) : NONE
    }
    if (name === 'super') return parentsOf(parent)

    const own = this.#own(parent, name, namespace)
    if (own.length > 0 || !parent.globs) return own
    const offers = this.#globbed(parent, name, namespace).filter((offer) => sees(viewer, offer))
    const sure = certain(offers)
    return sure.length > 0 ? sure : guessed(offers)
  }

  #walk(first: Meanings, names: readonly string[], namespace: Namespace, viewer: Scope): Meanings {
    let found = first
    for (let at = 1; at < names.length; at++) {
      const space = at === names.length - 1 ? namespace : 'type'
      const isGlobal = at === 1 && names[0] === GLOBAL
      found = isGlobal
        ? this.#global(viewer, names[1], space)
        : this.member(found, names[at], space, viewer)
    }
    return found
  }

  #global(scope: Scope, name: string, namespace: Namespace): Meanings {
    const inRoot = isEdition2015(scope) ? this.member(rootsOf(scope), name, namespace, scope) : NONE
    if (inRoot.some((meaning) => meaning !== UNSEEN)) return inRoot
    return namespace === 'type' ? this.#extern(scope, name) : NONE
  }

  #extern({ unit: { crates } }: Scope, name: string): Meanings {
    const [{ externs, root }] = crates
    // An `extern crate` in the root is visible throughout the crate.
    const declared = root?.bindings
      ?.get(name)
      ?.find((one) => one.is === 'import' && one.use.externCrate)
    if (declared) return this.#meaningsOf(declared, 'type')

    const meaning = externs.get(name)
    return meaning ? [meaning] : NONE
  }

  /** What a scope defines or imports by name. */
  #own(scope: Scope, name: string, namespace: Namespace): Meanings {
    const bindings = scope.bindings?.get(name)
    if (!bindings) return NONE
    if (bindings.length === 1) return this.#meaningsOf(bindings[0], namespace)

    // A foreign import is taken to fill both namespaces, until a definition proves otherwise.
    const all = bindings.map((binding) => this.#meaningsOf(binding, namespace))
    const proven = all.find(
      (meanings, at) => !declarationOf(bindings[at]).conditional && meanings.some(isInProject),
    )
    return proven && name !== '_' && all.flat().filter(isInProject).length === proven.length
      ? proven
      : unique(all.flat())
  }

  #meaningsOf(binding: Definition | Import, namespace: Namespace): Meanings {
    if (binding.is === 'import') return this.#imports.get(binding)?.[namespace] ?? NONE
    if (!occupies(binding.item, namespace)) return NONE
    if (binding.item.kind === 'opaque') return [UNSEEN]
    return binding.item.kind === 'module' ? (binding.bodies ?? [binding.inner!]) : [binding]
  }

  /** What the glob imports of a scope bring under a name. */
  #globbed(scope: Scope, name: string, namespace: Namespace): Offer[] {
    const found: Offer[] = []
    for (const glob of scope.globs!) {
      for (const source of this.#imports.get(glob)?.type ?? NONE) {
        for (const offer of this.#offersOf(source, name, namespace)) {
          if (sees(scope, offer)) found.push(limited(offer, glob))
        }
      }
    }
    return found
  }

  #offersOf(source: Meaning, name: string, namespace: Namespace): Offer[] {
    if (source.is !== 'scope' || !source.globs || !this.#isSettled) {
      return this.#searchOffers(source, name, namespace)
    }

    const cache = this.#offers[namespace]
    let byName = cache.get(source)
    if (!byName) cache.set(source, (byName = new Map()))
    let offers = byName.get(name)
    if (!offers) byName.set(name, (offers = this.#searchOffers(source, name, namespace)))
    return offers
  }

  /** Glob imports form a graph with cycles, which is searched breadth first. */
  #searchOffers(start: Meaning, name: string, namespace: Namespace): Offer[] {
    const offers: Offer[] = []
    const routes = new Map<Meaning, { limits: Offer['limits']; importer?: Scope }>([
      [start, { limits: [] }],
    ])
    for (const [source, { limits, importer }] of routes) {
      if (source.is === 'foreign' || source.is === 'unseen') {
        const meanings = this.#member(source, name, namespace, importer!)
        offers.push({ meanings, limits, isGuess: true })
        continue
      }

      const scope = source.is === 'scope' ? source : source.inner
      if (!scope) continue
      const meanings = this.#own(scope, name, namespace)
      if (meanings.length > 0) {
        const visibility = this.#visibilityOf(scope, name, namespace)
        if (importer && !isVisible(visibility, scope, importer)) continue
        offers.push({ meanings, limits: [...limits, [visibility, scope]] })
        continue
      }

      for (const glob of scope.globs ?? []) {
        const { visibility } = glob.use
        if (importer && !isVisible(visibility, scope, importer)) continue
        const narrowed =
          visibility === 'public' ? limits : [...limits, [visibility, scope] as Offer['limits'][0]]
        for (const next of this.#imports.get(glob)?.type ?? NONE) {
          if (!routes.has(next)) routes.set(next, { limits: narrowed, importer: scope })
        }
      }
    }
    return offers
  }

  #visibilityOf(scope: Scope, name: string, namespace: Namespace): Visibility | undefined {
    const written = scope
      .bindings!.get(name)!
      .filter((binding) => this.#meaningsOf(binding, namespace).length > 0)
      .map((binding) => declarationOf(binding).visibility)
    return (['public', 'crate', 'super'] as const).find((widest) => written.includes(widest))
  }

  #resolveImport({ use, scope }: Import): Imported {
    const { names } = use
    if (use.externCrate) {
      const crate = scope.unit.crates[0].externs.get(names[0]) ?? foreign(names[0])
      return { type: names[0] === 'self' ? rootsOf(scope) : [crate], value: NONE, from: NONE }
    }

    const imported =
      isEdition2015(scope) && !keywordMeaning(scope, names[0])
        ? this.#importPath(scope, [GLOBAL, ...names])
        : undefined
    if (imported && !imported.type.includes(UNSEEN)) return imported
    return this.#importPath(scope, names)
  }

  #importPath(scope: Scope, names: string[]): Imported {
    const from = this.path(scope, names.slice(0, -1), 'type')
    const type = this.path(scope, names, 'type')
    const value = this.path(scope, names, 'value')
    if (type.length + value.length === 0) return { type: [UNSEEN], value: [UNSEEN], from }

    // What a foreign glob might also bring does not count beside what is really there.
    const isSeen = type.some(isInProject) || value.some(isInProject)
    const kept = (meanings: Meanings): Meanings =>
      isSeen && !meanings.some(isInProject) ? NONE : meanings
    return { type: kept(type), value: kept(value), from }
  }
}

function keywordMeaning(scope: Scope, name: string): Meanings | undefined {
  switch (name) {
    case 'crate':
      return rootsOf(scope)
    case 'self':
      return [scope.module]
    case 'super':
      return parentsOf(scope.module)
    case GLOBAL:
      return NONE
    default:
      return undefined
  }
}

function rootsOf({ unit }: Scope): Meanings {
  return unit.crates.map(({ root }) => root ?? UNSEEN)
}

function isEdition2015({ unit }: Scope): boolean {
  return unit.crates[0].package?.isEdition2015 === true
}

function occupies({ kind, fields }: Item, namespace: Namespace): boolean {
  if (kind === 'function' || kind === 'value') return namespace === 'value'
  if (kind === 'opaque' || kind === 'variant' || namespace === 'type') return true
  return kind === 'struct' && (fields?.[0]?.name ?? '0') === '0'
}

function declarationOf(binding: Definition | Import): Item | Import['use'] {
  return binding.is === 'import' ? binding.use : binding.item
}

function isInProject({ is }: Meaning): boolean {
  return is === 'definition' || is === 'scope'
}

function limited(offer: Offer, { use, scope }: Import): Offer {
  if (use.visibility === 'public') return offer
  return { ...offer, limits: [...offer.limits, [use.visibility, scope]] }
}

function sees(viewer: Scope, { limits }: Offer): boolean {
  return limits.every(([visibility, home]) => isVisible(visibility, home, viewer))
}

/** The standard library's globs, and those of an enum, bring nothing like a project's own names. */
function mayHideAnything({ meanings: [meaning] }: Offer): boolean {
  return (
    meaning.is !== 'foreign' || (meaning.path[0] !== 'std' && /^[a-z]/.test(meaning.path.at(-2)!))
  )
}

function certain(offers: Offer[]): Meanings {
  return unique(offers.flatMap((offer) => (offer.isGuess ? NONE : offer.meanings)))
}

function guessed(offers: Offer[]): Meanings {
  const meanings = offers.flatMap((offer) => offer.meanings)
  return meanings.includes(UNSEEN) ? [UNSEEN] : meanings.slice(0, 1)
}

function unique(meanings: Meanings): Meanings {
  return meanings.length < 2 ? meanings : [...new Set(meanings)]
}
