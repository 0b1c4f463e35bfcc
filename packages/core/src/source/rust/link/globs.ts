/** What glob imports bring. They form a graph with cycles, which is searched breadth first. */
import { addTo } from '../../../util/index.ts'
import type { Visibility } from '../detail.ts'
import { declarationOf, foreign, UNSEEN } from './definitions.ts'
import type { Definition, Import, Meaning, Meanings, Namespace, Scope } from './definitions.ts'
import { isVisible } from './visibility.ts'

/** A name that a glob import brings. */
export interface Offer {
  meanings: Meanings
  /** From another crate or a macro, which may or may not have the name. */
  isGuess: boolean
}

export interface Bound {
  meanings: Meanings
  visibility: Visibility | undefined
}

interface Lookups {
  /** What a glob import takes its names from. */
  sourcesOf(glob: Import): Meanings
  /** What a scope defines or imports by name. */
  bound(scope: Scope, name: string, namespace: Namespace): Bound | undefined
}

/** The glob imports of one scope that may bring each name. */
interface Index {
  byName: Map<string, Import[]>
  /** Those that lead to names that cannot be listed. */
  open: Import[]
}

const FEWEST_TO_INDEX = 4
/** More than one guess of each kind (foreign, unseen) would not change the result. */
const OPEN_KINDS = ['foreign', 'unseen'] as const

export class Globs {
  readonly #lookups: Lookups
  #indexes: Map<Scope, Index> | undefined

  constructor(lookups: Lookups) {
    this.#lookups = lookups
  }

  /** Once every glob's source is known, a barrel of thousands need not be searched whole. */
  resetIndexes(): void {
    this.#indexes = new Map()
  }

  /** What the globs of `start` bring under a name, as far as code in `viewer` may see it. */
  offers(start: Scope, name: string, namespace: Namespace, viewer: Scope): Offer[] {
    const offers: Offer[] = []
    // Each source, with the scope that imports it.
    const importers = new Map<Meaning, Scope>([[start, start]])
    for (const [source, importer] of importers) {
      const scope = scopeOf(source)
      if (!scope) {
        const meaning = source.is === 'foreign' ? foreign(...source.path, name) : UNSEEN
        offers.push({ meanings: [meaning], isGuess: true })
        continue
      }

      const isImported = (visibility: Visibility | undefined): boolean =>
        isVisible(visibility, scope, importer) && isVisible(visibility, scope, viewer)
      const globs = this.#globsFor(scope, name).filter(({ use }) => isImported(use.visibility))
      const bindings = scope === start ? undefined : scope.bindings?.get(name)
      // A private import is resolved only if it could hide something, or all would form one cycle.
      const matters = bindings && (globs.length > 0 || bindings.map(visibilityOf).some(isImported))
      const bound = matters ? this.#lookups.bound(scope, name, namespace) : undefined
      if (bound) {
        if (isImported(bound.visibility)) offers.push({ meanings: bound.meanings, isGuess: false })
        continue
      }

      for (const glob of globs) {
        for (const next of this.#lookups.sourcesOf(glob)) {
          if (!importers.has(next)) importers.set(next, scope)
        }
      }
    }
    return offers
  }

  #globsFor(scope: Scope, name: string): readonly Import[] {
    const { globs = [] } = scope
    if (!this.#indexes || globs.length < FEWEST_TO_INDEX) return globs

    let index = this.#indexes.get(scope)
    if (!index) this.#indexes.set(scope, (index = this.#index(scope)))
    return [...(index.byName.get(name) ?? []), ...index.open]
  }

  #index(start: Scope): Index {
    const byName = new Map<string, Import[]>()
    const open = new Map<string, Import>()
    for (const glob of start.globs!) {
      for (const source of this.#reachedBy(glob)) {
        for (const name of namesSeenFrom(start, scopeOf(source))) {
          if (byName.get(name)?.at(-1) !== glob) addTo(byName, name, glob)
        }
        const kind = OPEN_KINDS.find((one) => one === source.is)
        if (kind) open.set(`${kind} ${glob.use.visibility}`, glob)
      }
    }
    return { byName, open: [...new Set(open.values())] }
  }

  #reachedBy(first: Import): Set<Meaning> {
    const reached = new Set(this.#lookups.sourcesOf(first))
    for (const source of reached) {
      for (const glob of scopeOf(source)?.globs ?? []) {
        if (!isVisible(glob.use.visibility, glob.scope, first.scope)) continue
        for (const next of this.#lookups.sourcesOf(glob)) {
          if (next !== first.scope) reached.add(next)
        }
      }
    }
    return reached
  }
}

function* namesSeenFrom(viewer: Scope, scope: Scope | undefined): Iterable<string> {
  for (const [name, bindings] of scope?.bindings ?? []) {
    if (bindings.some((binding) => isVisible(visibilityOf(binding), scope!, viewer))) yield name
  }
}

function visibilityOf(binding: Definition | Import): Visibility | undefined {
  return declarationOf(binding).visibility
}

/** A glob's source is a module or an enum. */
function scopeOf(source: Meaning): Scope | undefined {
  if (source.is === 'scope') return source
  return source.is === 'definition' && source.item.kind === 'enum' ? source.inner : undefined
}

export function certain(offers: Offer[]): Meanings {
  const sure = offers.filter(({ isGuess }) => !isGuess)
  return sure.length === 1 ? sure[0].meanings : [...new Set(sure.flatMap((one) => one.meanings))]
}

export function guessed(offers: Offer[]): Meanings {
  const meanings = offers.flatMap((offer) => offer.meanings)
  return meanings.includes(UNSEEN) ? [UNSEEN] : meanings.slice(0, 1)
}

/** The standard library's globs, and those of an enum, bring nothing like a project's own names. */
export function mayHideAnything({ meanings: [meaning] }: Offer): boolean {
  if (meaning.is !== 'foreign') return true
  return meaning.path[0] !== 'std' && /^[a-z]/.test(meaning.path.at(-2)!)
}
