/** What the extractor tells the linker. Names stand as written, without `r#`. */
import type { Span, SymbolIndex } from '../facts.ts'

/** A position in `Outline.scopes`. The file itself is scope 0. */
export type ScopeIndex = number

/** A position in `RustDetail.steps`. */
export type StepIndex = number

/** The value of an expression whose type the text does not state. */
export const NO_STEP: StepIndex = -1

/** The first name of a path that starts with `::`. */
export const GLOBAL = '::'

export interface PathType {
  kind: 'path'
  names: string[]
  /** The type arguments of the last name, without lifetimes. */
  args?: WrittenType[]
}

export type WrittenType =
  | PathType
  | { kind: 'reference'; mutable: boolean; to: WrittenType }
  /** `dyn A + B` or `impl A + B`. */
  | { kind: 'abstract'; traits: PathType[] }
  /** A type with syntax of its own, or that of a literal. Tuples are `()`, and arrays `[]`. */
  | { kind: 'builtin'; name: string; args?: WrittenType[] }
  | { kind: 'unknown' }

/** What is private has none. */
export type Visibility = 'public' | 'crate' | 'super'

export interface ScopeOutline {
  /** The items of a `members` scope (an impl, trait, struct or enum) are not visible by name. */
  kind: 'module' | 'block' | 'members' | 'signature'
  parent: ScopeIndex
  generics?: string[]
  /** Supertraits are the bounds of `Self`. */
  bounds?: [parameter: string, trait: PathType][]
  impl?: { type: WrittenType; trait?: PathType }
  /** A macro call stands among an impl's members. */
  hasMacros?: true
}

export interface Field {
  name: string
  type: WrittenType
  visibility?: Visibility
}

/** `wrapped` is a receiver such as `self: Box<Self>`. */
export type Receiver = 'value' | 'shared' | 'mutable' | 'wrapped'

export interface Item {
  /** An `opaque` item is one that the tokens of a macro call seem to define. */
  kind:
    | 'module'
    | 'function'
    | 'value'
    | 'struct'
    | 'enum'
    | 'variant'
    | 'trait'
    | 'alias'
    | 'opaque'
  name: string
  scope: ScopeIndex
  /** For a variant, its enum. */
  symbol: SymbolIndex
  visibility?: Visibility
  /** It has a `cfg` attribute, so another item may have the same name. */
  conditional?: true
  /** The scope of its generics and members. A module without one is in another file. */
  inner?: ScopeIndex
  /** A function's result, a value's type, or what an alias stands for. */
  type?: WrittenType
  /** Absent from a unit struct or variant. */
  fields?: Field[]
  derives?: string[]
  receiver?: Receiver
  async?: true
  bodiless?: true
  /** A module under `#[cfg(test)]`. */
  testOnly?: true
  /** A module's `#[path]`. */
  path?: string
  /** The values of a module's `path` attributes inside `cfg_attr`. */
  conditionalPaths?: string[]
}

/** One leaf of a `use` tree, or an `extern crate`. */
export interface Use {
  scope: ScopeIndex
  names: string[]
  /** The name that it binds, or `*`. */
  alias: string
  visibility?: Visibility
  conditional?: true
  externCrate?: true
}

/** All of a file that other files can depend on. It holds no positions. */
export interface Outline {
  scopes: ScopeOutline[]
  items: Item[]
  uses: Use[]
  /** Each `include!("path")` among items. */
  includes?: { scope: ScopeIndex; path: string }[]
  /** The functions written in macro tokens, which may become methods of any type. */
  macroFunctions: string[]
}

interface CallStep {
  /** A position in `FileFacts.calls`. */
  site: number
  scope: ScopeIndex
  typeArguments?: WrittenType[]
}

export interface PathCall extends CallStep {
  kind: 'call' | 'literal'
  /** The first argument, where its type matters. */
  argument?: StepIndex
  /** What stands before the called name. */
  qualifier?: WrittenType
  /** The trait in `<T as Trait>::name`. */
  trait?: PathType
  /** Found among macro tokens that are no expression, so it may not be a call. */
  doubtful?: true
}

export interface MethodCall extends CallStep {
  kind: 'method'
  of: StepIndex
}

/** One field that a struct, variant or tuple pattern takes from a value. */
export interface PatternPart {
  kind: 'part'
  of: StepIndex
  scope: ScopeIndex
  /** Absent from a tuple pattern. */
  pattern?: PathType
  name: string
}

/** One expression. It refers only to earlier steps, so one pass gives the type of each. */
export type Step =
  | PathCall
  | MethodCall
  | PatternPart
  /** A call of a local binding or of an expression. `symbol` is a named closure. */
  | { kind: 'local call'; site: number; symbol: SymbolIndex }
  | { kind: 'typed'; type: WrittenType; scope: ScopeIndex }
  | { kind: 'constant'; path: PathType; scope: ScopeIndex }
  | { kind: 'field'; of: StepIndex; name: string; scope: ScopeIndex }
  | { kind: 'borrow' | 'borrow mutably' | 'dereference' | 'try' | 'await'; of: StepIndex }

export interface WrittenPath {
  names: string[]
  scope: ScopeIndex
}

/** A path outside any `use` that may start at a module or a crate. */
export interface InlinePath extends WrittenPath, Span {
  testOnly?: true
}

export interface RustDetail {
  outline: Outline
  steps: Step[]
  /** For each of `FileFacts.imports`: its place among the uses, the items or the includes. */
  imports: ({ use: number } | { item: number } | { include: number })[]
  /** Parallel to `FileFacts.typeUses`. `subtype` is set on a supertype. */
  typeUses: { names: string[]; scope: ScopeIndex; subtype?: string }[]
  /** Parallel to `FileFacts.reads`. */
  reads: (WrittenPath & { macro?: true })[]
  paths: InlinePath[]
  conditionalPaths: Span[]
}
