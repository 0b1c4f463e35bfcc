/** What a name or a path means: by scope, then glob imports, then crates and the prelude. */
import { GLOBAL, type Item } from '../detail.ts'
import {
  declarationOf,
  foreign,
  isInProject,
  NO_MEANINGS,
  parentsOf,
  UNSEEN,
} from './definitions.ts'
import type {
  Definition,
  Import,
  Meaning,
  Meanings,
  Namespace,
  Scope,
  Unit,
} from './definitions.ts'
import { type Bound, certain, Globs, guessed, mayHideAnything } from './globs.ts'
import { type Imported, resolveImport } from './imports.ts'
import { Memo } from './memo.ts'
import { isEdition2015, keywordMeaning, rootsOf } from './path-starts.ts'
import { PRELUDE } from './std.ts'

const WIDEST_FIRST = ['public', 'crate', 'super'] as const

export class Names {
  readonly #imports = new Memo<Import, Imported>(
    (entry) => resolveImport(this, entry),
    ({ type, value }) => type.includes(UNSEEN) || value.includes(UNSEEN),
  )
  readonly #globs = new Globs({
    sourcesOf: (glob) => this.#imports.get(glob)?.type ?? NO_MEANINGS,
    bound: (scope, name, namespace) => this.#bound(scope, name, namespace),
  })
  #areImportsResolved = false

  /** Imports are resolved in a fixed order, so that cycles give the same answers on every run. */
  constructor(units: readonly Unit[]) {
    for (const { imports } of units) {
      for (const entry of imports) if (entry.use.alias === '*') this.#imports.get(entry)
    }
    this.#globs.resetIndexes()
    for (const { imports } of units) for (const entry of imports) this.#imports.get(entry)
    this.#areImportsResolved = true
  }

  forgetFunctions(): void {
    this.#globs.resetIndexes()
  }

  imported(entry: Import): Imported {
    return this.#imports.get(entry)!
  }

  path(scope: Scope, names: readonly string[], namespace: Namespace): Meanings {
    if (names.length === 0) return NO_MEANINGS
    const name = names[names.length - 1]
    if (names.length === 1) return this.lexical(scope, name, namespace)
    if (names.length === 2 && names[0] === GLOBAL) return this.#global(scope, name, namespace)
    return this.member(this.container(scope, names), name, namespace, scope)
  }

  lexical(from: Scope, name: string, namespace: Namespace): Meanings {
    const keyword = namespace === 'type' ? keywordMeaning(from, name) : undefined
    if (keyword) return keyword

    // What a dependency's glob import in a block may bring hides all that is further out.
    let hiding = NO_MEANINGS
    for (let scope = from; scope !== from.module; scope = scope.parent!) {
      if (scope.outline.kind !== 'block') continue
      const own = this.#own(scope, name, namespace)
      const offers = own.length > 0 ? [] : this.#globs.offers(scope, name, namespace, scope)
      const found = own.length > 0 ? own : certain(offers)
      if (found.length > 0) return [...found, ...hiding]
      if (offers.some(mayHideAnything)) hiding = guessed(offers)
    }

    const found = this.#inModule(from.module, name, namespace)
    return hiding.length > 0 && (found.length === 0 || found.some(isInProject))
      ? [...found, ...hiding]
      : found
  }

  /** A name inside a module, an enum or something foreign. */
  member(parents: Meanings, name: string, namespace: Namespace, viewer: Scope): Meanings {
    if (parents.length === 1) return this.#member(parents[0], name, namespace, viewer)

    const found = parents.map((parent) => this.#member(parent, name, namespace, viewer))
    if (found.every((meanings) => meanings.length === 0)) return NO_MEANINGS
    return [...new Set(found.flatMap((meanings) => (meanings.length > 0 ? meanings : UNSEEN)))]
  }

  /** What a path names without its last name. */
  container(scope: Scope, names: readonly string[]): Meanings {
    const isGlobal = names[0] === GLOBAL
    if (names.length < (isGlobal ? 3 : 2)) return NO_MEANINGS

    let found = isGlobal
      ? this.#global(scope, names[1], 'type')
      : this.lexical(scope, names[0], 'type')
    for (let at = isGlobal ? 2 : 1; at < names.length - 1; at++) {
      found = this.member(found, names[at], 'type', scope)
    }
    return found
  }

  #inModule(module: Scope, name: string, namespace: Namespace): Meanings {
    const own = this.#own(module, name, namespace)
    if (own.length > 0) return own

    // In an import, a crate's name cannot be hidden by a glob, so the globs need no look.
    const extern = namespace === 'type' ? this.#extern(module, name) : NO_MEANINGS
    const outside = extern.length > 0 ? extern : PRELUDE.get(name)
    if (!module.globs || (extern.length > 0 && !this.#areImportsResolved)) {
      return outside ?? NO_MEANINGS
    }

    const offers = this.#globs.offers(module, name, namespace, module)
    const sure = certain(offers)
    return sure.length > 0 ? sure : (outside ?? guessed(offers))
  }

  #member(parent: Meaning, name: string, namespace: Namespace, viewer: Scope): Meanings {
    if (parent.is === 'unseen') return [UNSEEN]
    if (parent.is === 'foreign') return [foreign(...parent.path, name)]
    if (parent.is === 'definition') {
      return parent.item.kind === 'enum' ? this.#own(parent.inner!, name, namespace) : NO_MEANINGS
    }
    if (name === 'super') return parentsOf(parent)

    const own = this.#own(parent, name, namespace)
    if (own.length > 0 || !parent.globs) return own
    const offers = this.#globs.offers(parent, name, namespace, viewer)
    const sure = certain(offers)
    return sure.length > 0 ? sure : guessed(offers)
  }

  #global(scope: Scope, name: string, namespace: Namespace): Meanings {
    const extern = namespace === 'type' ? this.#extern(scope, name) : NO_MEANINGS
    if (!isEdition2015(scope)) return extern

    const inRoot = this.member(rootsOf(scope), name, namespace, scope)
    return inRoot.some(isInProject) || extern.length === 0 ? inRoot : extern
  }

  #extern({ unit: { crates } }: Scope, name: string): Meanings {
    const { externs, root } = crates[0]
    // An `extern crate` in the root is visible throughout the crate.
    const declared = root?.bindings?.get(name)?.find(isExternCrate)
    if (declared) return this.#meaningsOf(declared, 'type')

    const meaning = externs.get(name)
    return meaning ? [meaning] : NO_MEANINGS
  }

  /** What a scope defines or imports by name. */
  #own(scope: Scope, name: string, namespace: Namespace): Meanings {
    const bindings = scope.bindings?.get(name)
    if (!bindings) return NO_MEANINGS
    if (bindings.length === 1) return this.#meaningsOf(bindings[0], namespace)

    const each = bindings.map((binding) => this.#meaningsOf(binding, namespace))
    const all = [...new Set(each.flat())]
    // A foreign import is taken to fill both namespaces, until a definition proves otherwise.
    const proven = each.find(
      (meanings, at) => !declarationOf(bindings[at]).conditional && meanings.some(isInProject),
    )
    const isAlone = name !== '_' && proven?.length === all.filter(isInProject).length
    return isAlone ? proven : all
  }

  #bound(scope: Scope, name: string, namespace: Namespace): Bound | undefined {
    const meanings = this.#own(scope, name, namespace)
    if (meanings.length === 0) return undefined

    const written = scope
      .bindings!.get(name)!
      .filter((binding) => this.#meaningsOf(binding, namespace).length > 0)
      .map((binding) => declarationOf(binding).visibility)
    return { meanings, visibility: WIDEST_FIRST.find((widest) => written.includes(widest)) }
  }

  #meaningsOf(binding: Definition | Import, namespace: Namespace): Meanings {
    if (binding.is === 'import') return this.#imports.get(binding)?.[namespace] ?? NO_MEANINGS
    if (!occupies(binding.item, namespace)) return NO_MEANINGS
    if (binding.item.kind === 'opaque') return [UNSEEN]
    return binding.item.kind === 'module' ? (binding.bodies ?? [binding.inner!]) : [binding]
  }
}

/** Of the structs, those without named fields are values too. */
function occupies({ kind, fields }: Item, namespace: Namespace): boolean {
  if (kind === 'function' || kind === 'value') return namespace === 'value'
  if (kind === 'opaque' || kind === 'variant' || namespace === 'type') return true
  return kind === 'struct' && (fields?.[0]?.name ?? '0') === '0'
}

function isExternCrate(binding: Definition | Import): boolean {
  return binding.is === 'import' && binding.use.externCrate === true
}
