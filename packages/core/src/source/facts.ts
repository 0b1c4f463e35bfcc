/**
 * What one file's text says, before anything is known about other files.
 * Facts are plain JSON, so that they can be cached by the file's content.
 */

import type { FlowFacts } from './flow.ts'

export type LanguageName = 'typescript' | 'rust' | 'python'

/** A position in `FileFacts.symbols`. */
export type SymbolIndex = number

/** Stands where there is no symbol, as for the caller of a call at the top of a file. */
export const NO_SYMBOL: SymbolIndex = -1

/** A range on one line. Lines and columns count from 1, columns in UTF-16 units. */
export interface Span {
  line: number
  column: number
  /** The column just after the last character. */
  endColumn: number
}

export type CallableKind = 'function' | 'method' | 'constructor' | 'getter' | 'setter'

export type TypeKind =
  | 'class'
  | 'abstract class'
  | 'interface'
  | 'type alias'
  | 'enum'
  | 'struct'
  | 'union'
  | 'trait'

/** A variable or property whose value is an inline function is a `function` or a `method`. */
export type SymbolKind =
  | CallableKind
  | TypeKind
  | 'namespace'
  | 'module'
  | 'variable'
  | 'field'
  | 'macro'

/** A definition. Its span is its name. Symbols are listed in source order, parents first. */
export interface SourceSymbol extends Span {
  name: string
  kind: SymbolKind
  /** The nearest symbol whose text holds this one. */
  parent: SymbolIndex
  /** The type, object or factory that it belongs to, as in `Owner::name`. */
  owner?: string
  /** The whole declaration with its modifiers, decorators and attributes, without its doc. */
  startLine: number
  startColumn: number
  endLine: number
  /** The doc comment or docstring, without its delimiters and `@sage` lines. */
  doc?: string
  docLine?: number
  /** A callable that has code to run. */
  hasBody?: true
  /** Visible outside its file; for a member, outside its type or factory. */
  exported?: true
  static?: true
  /** A member of an interface that an implementation may leave out. */
  optional?: true
  /** A function that returns an object of its own closures. */
  factory?: true
  /** A closure that its factory returns, for others to call. */
  returned?: true
  /** A variable that holds a store of a known library. It is the `factory` of its actions. */
  store?: true
  /** The `<script setup>` or instance script of a component: `setup`, owned by the file's stem. */
  componentScript?: true
  /** For a component: the first and last line of each stretch of its file that is no script. */
  markupLines?: [first: number, last: number][]
  /** No annotation can stand before it, as in a component's markup. */
  synthetic?: true
  /** A variable whose value wraps exactly one inline function, as `memo(() => …)` does. */
  wrapsFunction?: true
  /**
   * It runs where it is written, although no call names it: `const a = useMemo(() => …)` inside a
   * function. The `timing` of its sites is relative to that function, and it `renders` if that does.
   */
  inline?: true
  /** It is written in an argument or a prop, as `go` in `run({ go() {} })`, and so may run at once. */
  passed?: true
  /** A component or a hook, or the script of a component: it runs while a page is rendered. */
  renders?: true
  /** The names of its decorators or attributes, as their packages export them: `Get`. */
  decorators?: string[]
  /** Rust: the `cfg` conditions over it, as text. They are never evaluated. */
  conditions?: string[]
}

/** A call. Its span is the called name. */
export interface CallSite extends Span {
  /** The called name as written: `load` in `this.store.load()`. */
  name: string
  /** The nearest callable or `wrapsFunction` symbol around it, else the nearest symbol. */
  from: SymbolIndex
  /**
   * `construct` makes an instance (`new A()`, Python's `A()`, a Rust struct literal). For an
   * imported name Python can only go by its capital, so ask the target's kind to be certain.
   * `reference` hands a function on, as an argument or a JSX prop.
   */
  kind: 'call' | 'construct' | 'reference'
  /**
   * Made on the receiver of the code around it: `this.m()`, `super.m()` or `self.m()`, or a
   * closure's call of a function that is declared around it, and so shares its variables.
   */
  onSelf?: true
  /** A `construct` or a `call` with no arguments. Kept only where that may read the clock. */
  withoutArguments?: true
  /** A `reference` that stands where only a function can, as the first argument of `map` does. */
  isCallback?: true
  /** For a call that is not written as one: what the code does here, such as "drops `Guard`". */
  action?: string
  timing?: Timing
  /** A component's `on…` props, or the interceptors that a client is given. */
  callbacks?: Callback[]
  /** In Svelte, a component's props in the order of the call's arguments. In JSX, those that may name a function. */
  props?: Callback[]
}

/** An argument or a prop that is not run by the code that writes it, with its offsets in the file. */
export interface Callback {
  /** Of a prop. Vue's `@row-click` is `onRowClick`. */
  name?: string
  at: number
  end: number
  /** Vue's `v-on`, which the component runs by `emit`. */
  isListener?: true
  /** An object that is spread, which may hold props of any name. */
  isSpread?: true
  /** A prop that is no handler. It is only among the `props`. */
  isPlain?: true
  /** No code, but the listeners that fall through from the Vue component around it. */
  isInherited?: true
}

/**
 * For code that stands in an inline callback, or a function that is handed on: `later` if it is
 * known not to run before the function around it returns, as with a handler or an effect. Absent
 * if it is known to run at once, as in `map` or `useMemo`.
 */
export type Timing = 'later' | 'unknown'

/** A name that may come from outside the project, and is read but not called: `process.env.KEY`. */
export interface ReadSite extends Span {
  name: string
  from: SymbolIndex
  timing?: Timing
}

/** An import, re-export, `require` or `use`. Its span is the specifier. */
export interface ImportSite extends Span {
  /** The specifier as written. */
  name: string
  /** The names that it takes, as the other file spells them; `*` is all of them. */
  names: string[]
  /** It is written as an import of types. */
  typeOnly?: true
  /** In TypeScript: neither code nor a type uses any of its names. */
  unused?: true
  /** For a whole module that is only ever used as `module.name`: those names. */
  members?: string[]
  /** It runs when the code around it does, as `import()` does, and not when the file loads. */
  dynamic?: true
  /** It is written as `export … from`, so the file itself cannot use what it names. */
  reexport?: true
  /** It imports every file that this matches, and `name` is only for people to read. */
  pattern?: FilePattern
  /** The specifier is made at run time, and may be any. `name` is the code that makes it. */
  computed?: true
  /** Rust: it stands under `#[cfg(test)]`. */
  testOnly?: true
  /** Rust's `mod name;`, which says where a file belongs and takes nothing from it. */
  declaresModule?: true
}

/** What `import.meta.glob`, `require.context` or a template in `import()` asks for. */
export interface FilePattern {
  /** Each starts as a specifier does. One with a leading `!` takes files away. */
  globs: string[]
  /** A regular expression that `./` and the path below the glob's folder must match too. */
  filter?: [source: string, flags: string]
  /** It may leave out an extension or `/index`, as a specifier may. */
  isSpecifier?: true
}

/** A name that a file takes from an import and offers to other files, as a barrel does. */
export interface Forward {
  /** The name that other files ask for. `*` is any name that the file has no other way. */
  name: string
  /** A position in `FileFacts.imports`. */
  site: number
  /** The name in the imported file. `*` is the whole module, or with the `name` `*`, the same name. */
  imported: string
  typeOnly?: true
}

/** A type's name where it stands in a signature, a field or a list of supertypes. */
export interface TypeUse extends Span {
  name: string
  role: 'param' | 'return' | 'field' | 'supertype'
  /** The function, field or type whose declaration holds it. */
  from: SymbolIndex
}

/** A method reading a field of its own receiver: `this.title`, `self.title`. */
export interface FieldRead extends Span {
  name: string
  from: SymbolIndex
}

/** One `@sage` comment line or `sage::` attribute. Its span covers the tag and its text. */
export interface Annotation extends Span {
  /** `allow` is an exception to a boundary. */
  kind: 'item' | 'marker' | 'test' | 'allow'
  /** What follows the tag and its kind, trimmed and not validated. */
  text: string
  /** The declaration that it stands before, if any. */
  symbol: SymbolIndex
  /** Rust: it stands inside `cfg_attr`. */
  conditional?: true
  /** Rust: the names of the inline modules around it, outermost first. */
  modules?: string[]
  /** For `test`: the test that it stands before. Absent if there is none. */
  test?: { name: string; startLine: number; endLine: number; skipped: boolean }
}

/** A line comment that holds `{anchor}` or `{spec}`, or is a lone `>>`. */
export interface RuleComment extends Span {
  /** Without the comment's opener, trimmed. */
  text: string
  /** Rust: the names of the inline modules around it, outermost first. */
  modules?: string[]
}

export interface SyntaxFault {
  message: string
  line: number
  column: number
}

export interface FileFacts<Detail = unknown> {
  /** Relative to the project's root, with `/`. */
  file: string
  language: LanguageName
  /** Why the file does not parse. Its other facts are then empty, and never partial. */
  error?: SyntaxFault
  /** Why a component's template could not be read. Its facts are then those of its scripts. */
  templateFault?: SyntaxFault & { isUnsupported: boolean }
  symbols: SourceSymbol[]
  imports: ImportSite[]
  forwards?: Forward[]
  /** The names that the file itself defines for other files. Absent if they are not all known. */
  ownNames?: string[]
  calls: CallSite[]
  reads?: ReadSite[]
  typeUses: TypeUse[]
  fieldReads: FieldRead[]
  annotations: Annotation[]
  ruleComments: RuleComment[]
  /** Rust: the first and last line of each macro call. */
  macroLines?: [first: number, last: number][]
  /** Absent for tests, whose doubles are no part of a real run. */
  flow?: FlowFacts
  /** What the language's own linker needs besides. No other code reads it. */
  detail: Detail
}
