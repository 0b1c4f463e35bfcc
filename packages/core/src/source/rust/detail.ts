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

/** In a `use` step: the macro is not known, so it may format the value or hand it to a library. */
export const ANY_TRAIT = '*'

export interface PathType {
  kind: 'path'
  names: string[]
  /** The type arguments of the last name, without lifetimes. For `Fn(A, B)`, its parameters. */
  args?: WrittenType[]
  /** The `T` of `Iterator<Item = T>` or `Fn() -> T`. */
  yields?: WrittenType
}

export type WrittenType =
  | PathType
  | { kind: 'reference'; mutable: boolean; to: WrittenType }
  /** `dyn A + B` or `impl A + B`. */
  | { kind: 'abstract'; traits: PathType[]; isImpl?: true }
  /**
   * A type with syntax of its own, or that of a literal. Tuples are `()`, and slices `[]`.
   * A function pointer is `fn`, with its result and then its parameters.
   */
  | { kind: 'builtin'; name: string; args?: WrittenType[] }
  | { kind: 'unknown' }

/** What is private has none. */
export type Visibility = 'public' | 'crate' | 'super'

export interface ScopeOutline {
  /** The items of a `members` scope (an impl, trait, struct or enum) are not visible by name. */
  kind: 'module' | 'block' | 'members' | 'signature'
  parent: ScopeIndex
  generics?: string[]
  /** Parallel to `generics`, if any has one. */
  defaults?: (WrittenType | null)[]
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
  /** A function's, without `self`. */
  parameters?: WrittenType[]
  static?: true
  /** Absent from a unit struct or variant. */
  fields?: Field[]
  derives?: string[]
  receiver?: Receiver
  async?: true
  bodiless?: true
  /** A module under `#[cfg(test)]`. */
  testOnly?: true
  /** A module with `#[macro_use]`. */
  macroUse?: true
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

/** What a macro's arm takes, or what a call gives, as far as it tells the arms apart. */
export interface TokenShape {
  /** The first tokens, up to any fragment. A group is its opening bracket. */
  start: string[]
  /** There are no others. */
  isWhole?: true
  /** The commas outside groups, unless their number may vary. */
  commas?: number
}

export interface MacroArm extends TokenShape {
  symbol: SymbolIndex
  /** It takes at least one token. */
  needsTokens?: true
  /** What it does with a fragment, which may name a function: it calls it or it hands it on. */
  fragments?: 'called' | 'handed'
  /** It calls a member that a fragment names. */
  callsMembers?: true
}

/** A `macro_rules!`, or a call of a macro among items, which has one symbol for all that it makes. */
export interface MacroOutline {
  name: string
  scope: ScopeIndex
  exported?: true
  arms?: MacroArm[]
  symbol?: SymbolIndex
  /** The names in its text. */
  words: string[]
  /** The functions in its text. `$` is one that an argument names. */
  functions: string[]
  /** The traits that it implements, likewise. */
  traits: string[]
}

/** All of a file that other files can depend on. It holds no positions. */
export interface Outline {
  scopes: ScopeOutline[]
  items: Item[]
  uses: Use[]
  /** Each `include!("path")` among items. */
  includes?: { scope: ScopeIndex; path: string }[]
  macros: MacroOutline[]
}

/** Where a step stands, and the symbol whose code it is. Steps are many, so it has no keys. */
export type At = [
  from: SymbolIndex,
  line: number,
  column: number,
  endColumn: number,
  offset: number,
]

interface CallStep {
  /** A position in `FileFacts.calls`. */
  site: number
  /** Of the site, in the file's text. */
  offset: number
  arguments?: StepIndex[]
  /** `arguments` stops before a closure, whose parameters depend on the call. A `result` follows. */
  continues?: true
}

export interface PathCall extends CallStep {
  kind: 'call' | 'literal'
  scope: ScopeIndex
  typeArguments?: WrittenType[]
  /** What stands before the called name. */
  qualifier?: WrittenType
  /** The trait in `<T as Trait>::name`. */
  trait?: PathType
  /** For a literal: the field that each argument fills, or `..`. */
  fields?: string[]
  /** Found among macro tokens that are no expression, so it may not be a call. */
  doubtful?: true
  /** It stands in a macro's arm, so its name means what it does where the macro is used. */
  unhygienic?: true
}

export interface MethodCall extends CallStep {
  kind: 'method'
  scope: ScopeIndex
  typeArguments?: WrittenType[]
  of: StepIndex
}

/** A call of a local binding or of an expression. `symbol` is a named closure. */
export interface LocalCall extends CallStep {
  kind: 'local call'
  scope: ScopeIndex
  symbol: SymbolIndex
  of: StepIndex
}

/** One field that a struct, variant or tuple pattern takes from a value. */
export interface PatternPart {
  kind: 'part'
  of: StepIndex
  scope: ScopeIndex
  /** Absent from a tuple pattern, and from a slice pattern, whose parts are named `[]`. */
  pattern?: PathType
  name: string
}

/** Indexing is the operator `[]`. One that is unary has no `right`. */
export interface Operation {
  kind: 'operator'
  operator: string
  of: StepIndex
  right?: StepIndex
  /** An index that is written as a number. */
  position?: string
  at: At
}

export interface MacroCall extends TokenShape {
  kind: 'macro'
  names: string[]
  scope: ScopeIndex
  at: At
  /** The arguments that are paths, and may name functions. */
  paths?: string[][]
  doubtful?: true
}

/** Begins the steps of a piece of code. The arm of a macro counts as a function. */
export interface Entry {
  kind: 'enter'
  what: 'function' | 'closure' | 'initializer'
  symbol: SymbolIndex
  start: number
  end: number
  /** For a closure that is written as an argument: the step of that call. */
  call?: StepIndex
}

/** One expression. It refers only to earlier steps, so one pass gives the type of each. */
export type Step =
  | PathCall
  | MethodCall
  | LocalCall
  | PatternPart
  | Operation
  | MacroCall
  /** The value of the call `of`, with all its arguments. */
  | { kind: 'result'; of: StepIndex; arguments: StepIndex[] }
  /** A literal, with its `text` if that may be a key, or a function's declared result. */
  | { kind: 'typed'; type: WrittenType; scope: ScopeIndex; text?: string }
  /** A parameter or a variable with a stated type, or a cast. `of` is what it starts as. */
  | {
      kind: 'declared'
      type: WrittenType
      scope: ScopeIndex
      of: StepIndex
      at: At
      parameter?: number
    }
  /** Parameter `index` of the closure that is argument `position` of the call `of`. */
  | { kind: 'given'; of: StepIndex; position: number; index: number; at: At }
  | Entry
  /** Ends a function, a macro's arm or an initializer. */
  | { kind: 'leave' }
  /** Ends a closure. `of` is its last expression, and `result` its stated type. */
  | { kind: 'closure'; of: StepIndex; result: StepIndex; arity: number }
  /** A path as a value: a constant, a static, a unit struct, a variant or a function. */
  | { kind: 'constant'; path: PathType; scope: ScopeIndex; at: At }
  | { kind: 'field'; of: StepIndex; name: string; scope: ScopeIndex; at: At }
  | { kind: 'borrow' | 'borrow mutably'; of: StepIndex }
  /** An `element` is what a `for` loop takes from `of`. */
  | { kind: 'dereference' | 'await' | 'element'; of: StepIndex; scope: ScopeIndex; at: At }
  /** `into` is the result of the function around it. */
  | { kind: 'try'; of: StepIndex; into: StepIndex; at: At }
  /** A tuple, an array or a `vec!`, or the branches of an `if` or a `match`. */
  | { kind: 'tuple' | 'array' | 'vector' | 'either'; parts: StepIndex[]; at: At }
  | { kind: 'range'; name: string; parts: StepIndex[] }
  /** A variable, used where some runs do not come: in a branch or a closure, or after an exit. */
  | { kind: 'later'; of: StepIndex }
  /**
   * `of` becomes the value of `into`. To `lose` it is to move it to where it is not followed, and to
   * `capture` it is to move it into a closure.
   */
  | { kind: 'return' | 'assign' | 'lose' | 'capture'; of: StepIndex; into: StepIndex; at: At }
  /** A macro uses a standard trait of the value, as `println!` does `Display`. */
  | { kind: 'use'; trait: string; of: StepIndex; scope: ScopeIndex; at: At; doubtful?: true }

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
