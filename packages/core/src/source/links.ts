/** What a language's resolution policy derives from the facts of all its files. */
import type { CallSite, ImportSite, Span, SymbolIndex } from './facts.ts'
import type { FlowFacts } from './flow.ts'

/**
 * - `resolved`: one definition, proven by scope, import or type. A name alone never resolves.
 * - `ambiguous`: the targets are candidates.
 * - `external`: the standard library, a global or a dependency.
 * - `unresolved`: none of these.
 */
export type EdgeStatus = 'resolved' | 'ambiguous' | 'external' | 'unresolved'

/** Valid for one build of the graph only. */
export interface SymbolRef {
  file: string
  index: SymbolIndex
}

/** Where something from outside the project comes from. */
export interface Origin {
  /** `standard` is a module that comes with the language or its runtime. */
  kind: 'package' | 'standard' | 'global'
  /**
   * The package, module or global, then its subpaths, then the members on the way: `axios create
   * get`, `fs promises writeFile`, `localStorage setItem`, `os environ`, `std fs read`. It has no
   * `node:`, `default`, `window` or `globalThis`. `@scope/name` and `import.meta` are one name each.
   */
  path: readonly string[]
  /** The project's code that made the value, as `const api = axios.create()` does. */
  madeBy?: SymbolRef
}

/** Links and their lists may be shared among sites, so nobody changes them. */
export interface SymbolLink {
  status: EdgeStatus
  /** A resolved `construct` targets the type, and a call of a `wrapsFunction` variable that. */
  targets: readonly SymbolRef[]
  /** For a call through an interface, trait or abstract member: that bodiless member. */
  declaration?: SymbolRef
  /** For a resolved `construct`: the constructor or `__init__` that runs, own or inherited. */
  initializer?: SymbolRef
  /** The candidates share nothing but the name, because the receiver's type is unknown. */
  byName?: true
  /** It may run none of the candidates, as where a library implements the same trait. */
  partial?: true
  /**
   * For an `external` link, if it is known. A call of any status has one if its receiver is from
   * outside: `api.get()` is still `ambiguous` where the project has a method named `get`.
   */
  origin?: Origin
  /** For an `external` link of a `reference`: the member that it names, which may be a method or data. */
  perhaps?: Origin
}

export interface ImportLink {
  status: EdgeStatus
  targets: readonly string[]
  /** The definitions behind the site's `names`, at the end of any chain of re-exports. */
  symbols: readonly SymbolRef[]
  /** The names that are asked of its targets, where only the linker can tell. */
  names?: readonly string[]
  /**
   * Python: the files behind each module that it involves, by dotted name, unless they are just
   * its `targets`. A namespace package has its folder instead.
   */
  modules?: readonly (readonly [name: string, paths: readonly string[]])[]
  /** Rust: it names something in its own file, as `use super::*` in an inline module does. */
  inner?: true
  /** For an `external` link. */
  origin?: Origin
  /** For an `external` link that leads to no installed package: to nothing, to source outside the root, or to a plugin's module. */
  notFound?: 'uninstalled' | 'outside' | 'generated'
  /** Whether the compiler leaves it out, where that differs from the site's `typeOnly`. */
  erased?: boolean
  /** The site's names that the compiler leaves out, while it keeps the import. */
  erasedNames?: readonly string[]
}

/** `extends`, `implements`, a Python base class, or `impl Trait for Type`. */
export interface Inheritance {
  relation: 'extends' | 'implements'
  subtype: SymbolLink
  subtypeName: string
  /** The position in `FileFacts.typeUses` of the supertype's name. */
  typeUse: number
}

/** `imports`, `calls`, `reads` and `typeUses` run parallel to the lists of `FileFacts`. */
export interface FileLinks {
  imports: ImportLink[]
  /** `null` drops a `reference` that turns out to name no function of the project. */
  calls: (SymbolLink | null)[]
  /** The calls that are not written as calls, and that only types reveal, such as of `Drop`. */
  implicitCalls?: { site: CallSite; link: SymbolLink }[]
  /** In place of `FileFacts.flow`, for a language whose flow depends on types. */
  flow?: FlowFacts
  /** `null` for a name that turns out to be the project's own. */
  reads?: (Origin | null)[]
  typeUses: SymbolLink[]
  inheritance: Inheritance[]
  /** Rust: each path that names another module or a crate without `use`, as `crate::a::f()` does. */
  inlineImports?: { site: ImportSite; link: ImportLink }[]
  /** Rust: the file is, or lies below, a module that is declared under `#[cfg(test)]`. */
  testOnly?: true
  /** Rust: no Cargo target reaches this file, so its annotations count for nothing. */
  unreachable?: true
  /**
   * Rust, for a file that does not parse: the files that may run its code without naming it, since
   * it may hold an `impl` for any type, and those that it may declare as modules.
   */
  affects?: readonly string[]
  /** Rust: each `path` attribute inside `cfg_attr`, which makes the module tree uncertain. */
  conditionalPaths?: Span[]
}
