/** The declarations of all files, as objects that point at each other. */
import { addTo } from '../../../collections/index.ts'
import type { FileFacts } from '../../facts.ts'
import type { SymbolLink, SymbolRef } from '../../links.ts'
import { resolvedTo } from '../../shared/index.ts'
import type { Item, Outline, RustDetail, ScopeOutline, Use, Visibility } from '../detail.ts'
import type { Package } from './cargo.ts'
import type { Type } from './type.ts'

export interface Crate {
  /** Absent if no manifest claims its root, or if the root is a file that nothing reaches. */
  root?: Scope
  package?: Package
  /** The crates that a path may start with. */
  externs: Map<string, Meaning>
}

export interface Unit {
  file: string
  scopes: Scope[]
  /** Parallel to the outline's items and uses. */
  definitions: Definition[]
  imports: Import[]
  /** More than one if several targets share the file. */
  crates: Crate[]
  /** The modules that declare it. */
  parents: Scope[]
  /** The `mod` item that declares it. */
  declaration?: Definition
  isReachable: boolean
}

export interface Scope {
  is: 'scope'
  outline: ScopeOutline
  unit: Unit
  parent: Scope | undefined
  /** The nearest module, which may be itself. */
  module: Scope
  /** The item whose inner scope it is. */
  owner: Definition | undefined
  bindings: Map<string, (Definition | Import)[]> | undefined
  globs: Import[] | undefined
}

export interface Definition {
  is: 'definition'
  item: Item
  scope: Scope
  inner: Scope | undefined
  /** For `mod name;`: the top scope of each file that it may load. */
  bodies: Meaning[] | undefined
  /** The link that resolves to it. */
  link: SymbolLink
  /** `item.type`, once it has been asked for. */
  type: Type | undefined
}

export interface Import {
  is: 'import'
  use: Use
  scope: Scope
}

/** Something in the standard library or a dependency. */
export interface Foreign {
  is: 'foreign'
  path: string[]
}

/** What a name stands for. A scope is a module. */
export type Meaning = Scope | Definition | Foreign | typeof UNSEEN

/** Several meanings are `cfg` alternatives. */
export type Meanings = readonly Meaning[]

export type Namespace = 'type' | 'value'

/** Something that exists but cannot be seen: made by a macro, or in a file that is missing. */
export const UNSEEN = { is: 'unseen' } as const

export function foreign(...path: string[]): Foreign {
  return { is: 'foreign', path }
}

export function createUnit({ file, detail: { outline } }: FileFacts<RustDetail>): Unit {
  const unit: Unit = {
    file,
    scopes: [],
    definitions: [],
    imports: [],
    crates: [],
    parents: [],
    isReachable: false,
  }
  fillUnit(unit, outline)
  return unit
}

/** The objects to use again after an edit, parallel to the new outline. */
interface Kept {
  scopes: (Scope | undefined)[]
  definitions: (Definition | undefined)[]
}

export function fillUnit(unit: Unit, outline: Outline, kept?: Kept): void {
  unit.scopes = []
  for (const [at, written] of outline.scopes.entries()) {
    unit.scopes.push(createScope(unit, written, kept?.scopes[at]))
  }
  unit.definitions = outline.items.map((item, at) => define(unit, item, kept?.definitions[at]))
  unit.imports = outline.uses.map((use, at) =>
    addImport(unit.scopes[use.scope], use, unit.imports[at]),
  )
}

function createScope(unit: Unit, outline: ScopeOutline, kept: Scope | undefined): Scope {
  if (kept) return Object.assign(kept, { outline, bindings: undefined, globs: undefined })

  const parent = outline.parent < 0 ? undefined : unit.scopes[outline.parent]
  const scope: Scope = {
    is: 'scope',
    outline,
    unit,
    parent,
    module: parent?.module as Scope,
    owner: undefined,
    bindings: undefined,
    globs: undefined,
  }
  if (outline.kind === 'module') scope.module = scope
  return scope
}

function define(unit: Unit, item: Item, kept: Definition | undefined): Definition {
  const scope = unit.scopes[item.scope]
  const inner = item.inner === undefined ? undefined : unit.scopes[item.inner]
  const isSameSymbol = kept?.item.symbol === item.symbol
  const link = isSameSymbol ? kept.link : resolvedTo({ file: unit.file, index: item.symbol })
  const definition: Definition = kept
    ? Object.assign(kept, { item, link })
    : { is: 'definition', item, scope, inner, bodies: undefined, link, type: undefined }

  if (inner) inner.owner = definition
  addTo((scope.bindings ??= new Map()), item.name, definition)
  return definition
}

function addImport(scope: Scope, use: Use, kept: Import | undefined): Import {
  const entry: Import = kept ?? { is: 'import', use, scope }
  if (use.alias === '*') (scope.globs ??= []).push(entry)
  else addTo((scope.bindings ??= new Map()), use.alias, entry)
  return entry
}

export function declarationOf(binding: Definition | Import): Item | Use {
  return binding.is === 'import' ? binding.use : binding.item
}

export function refOf({ link }: Definition): SymbolRef {
  return link.targets[0]
}

export function parentsOf(module: Scope): Scope[] {
  return module.parent ? [module.parent.module] : module.unit.parents
}

/** Whether code in `viewer` may name something that `home` declares with this visibility. */
export function isVisible(visibility: Visibility | undefined, home: Scope, viewer: Scope): boolean {
  if (visibility === 'public' || home.module === viewer.module) return true
  if (visibility === 'crate')
    return home.unit.crates.some((one) => viewer.unit.crates.includes(one))

  const limits = visibility === 'super' ? parentsOf(home.module) : [home.module]
  return limits.some((limit) => isInside(viewer.module, limit))
}

function isInside(module: Scope, outer: Scope): boolean {
  // A file has several parents if several modules declare it, and `#[path]` can form a cycle.
  const ancestors = [module]
  for (const ancestor of ancestors) {
    if (ancestor === outer) return true
    for (const parent of parentsOf(ancestor))
      if (!ancestors.includes(parent)) ancestors.push(parent)
  }
  return false
}
