/** The declarations of all files and their types, as objects that point at each other. */
import type { SymbolLink, SymbolRef } from '../../links.ts'
import type { Item, MacroOutline, ScopeOutline, Use } from '../detail.ts'
import type { Package } from './manifest.ts'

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
  /** Parallel to the outline's. The unit is absent if the file is not read. */
  includes: { scope: Scope; path: string; unit?: Unit }[]
  /** Its items are those of the module that has an `include!` of it. */
  isIncluded: boolean
  macros: readonly MacroOutline[]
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
  /** `item.parameters`, likewise. */
  parameters?: readonly Type[]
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

export const NO_MEANINGS: Meanings = []

export type Namespace = 'type' | 'value'

/** Something that exists but cannot be seen: made by a macro, or in a file that is missing. */
export const UNSEEN = { is: 'unseen' } as const

export function foreign(...path: string[]): Foreign {
  return { is: 'foreign', path }
}

export function isInProject({ is }: Meaning): boolean {
  return is === 'definition' || is === 'scope'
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

export interface NamedType {
  kind: 'named'
  definition: Definition
  args: readonly Type[]
  /** Of an enum's value, where the code has just made it. */
  variant?: Definition
}

export interface ForeignType {
  kind: 'foreign'
  /** `Vec` or `io::Error` in the standard library, and the whole path in a dependency. */
  name: string
  isStd: boolean
  /** As the code imports or writes it. A type with syntax of its own has none. */
  path?: readonly string[]
  args: readonly Type[]
  /** The code has just put a value into it, as `Some(a)` and `vec![a]` do. */
  isFilled?: true
}

/** A generic parameter, or the `Self` of a trait. There is one object for each. */
export interface Parameter {
  kind: 'parameter'
  name: string
}

/** A trait of the project, or the name of a foreign one. */
export type Trait = Definition | string

/** A trait with what is written after its name. */
export interface Bound {
  trait: Trait
  args: readonly Type[]
  /** An iterator's item, or a closure's result. */
  yields: Type
}

export interface AbstractType {
  kind: 'abstract'
  traits: readonly Trait[]
  /** Parallel to `traits`. */
  bounds?: readonly Bound[]
  /** It is written `impl`, so the code that gives the value knows its type. */
  isImpl?: true
}

export type Type =
  | NamedType
  | ForeignType
  | Parameter
  | { kind: 'reference'; mutable: boolean; to: Type }
  | AbstractType
  | typeof UNKNOWN

export const UNKNOWN = { kind: 'unknown' } as const
