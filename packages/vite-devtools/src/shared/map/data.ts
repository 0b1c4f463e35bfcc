/**
 * The code as the map needs it, in two parts so that an edit shows before its calls are followed.
 * Rows are tuples, and name a file by its position in `files`, since there are tens of thousands.
 */
import type { Effect } from '@unplugin-sage/core/model'

export interface MapFiles {
  readonly files: readonly string[]
  readonly tests: readonly number[]
  /** Their imports and calls are unknown. */
  readonly unparsed: readonly number[]
  readonly imports: readonly ImportRow[]
  /** The imports that may lead to the project's code, but to none that was read. */
  readonly unfollowed: readonly (readonly [file: number, line: number])[]
  readonly packages: readonly (readonly [folder: string, name: string])[]
  /** Those that hold source files, in the order in which they are written. */
  readonly parts: readonly (readonly [name: string, files: readonly number[]])[]
  /** The model is broken, so no breach is known. */
  readonly isUnchecked: boolean
  readonly marks: readonly Mark[]
}

/** `types` is erased by the compiler, and `lazy` waits for its turn. Neither makes a cycle. */
export const TIMINGS = ['static', 'types', 'lazy'] as const

/** `behind` are the files that define the imported names, if `to` only passes them on. */
export type ImportRow = readonly [
  from: number,
  to: number,
  line: number,
  timing: number,
  ...behind: number[],
]

/** The worst first. `excused` is by the baseline, a setting or an exception. */
export const STANDINGS = ['broken', 'undecided', 'excused'] as const

export type Standing = (typeof STANDINGS)[number]

/** An import or a call that breaks a rule, or may. */
export interface Mark {
  readonly standing: Standing
  readonly file: string
  readonly line: number
  /** Where it leads, if that is the project's code. A call leads to a `line`. */
  readonly to?: { readonly file: string; readonly line?: number }
  readonly boundary?: string
  /** Absent if the file is withheld. */
  readonly message?: string
}

export interface MapCode {
  readonly files: readonly string[]
  /** A symbol comes after its parent. */
  readonly symbols: readonly SymbolRow[]
  /** Those with one known target. */
  readonly calls: readonly (readonly [from: number, to: number, line: number])[]
  /** For each effect, the nearest code comes first, and the certain before the possible. */
  readonly effects: readonly (readonly [effect: Effect, hops: readonly HopRow[]])[]
  /** Value flow was given up, so calls and effects may be missing. */
  readonly lacksCalls: boolean
}

/** An `object` is anything else that holds functions, such as a variable or a namespace. */
export type CodeKind = 'function' | 'class' | 'object'

/** An `inner` symbol, such as a variable or a file's top level, counts as part of its parent. */
export type SymbolRow = readonly [
  file: number,
  parent: number,
  kind: CodeKind | 'inner',
  name: string,
  line: number,
  endLine: number,
  /** What its id adds to its parent's, such as `#Cart` or `::total`. An inner one needs none. */
  key?: string,
]

/**
 * The first step from a symbol towards an effect: to another symbol, or to the named thing that has
 * the effect. `line` is 0 for a step that is not written, as into a closure.
 */
export type HopRow = readonly [
  from: number,
  to: number | string,
  line: number,
  /** 1 if the chain is certain, 0 if it is possible, or `PASSING`. */
  role: number,
  /** The position of the next step's row. */
  next?: number,
]

/** The symbol takes this step only for one caller, and so does not have the effect itself. */
export const PASSING = 2

/** The text of each line of a file that holds an import or a call. */
export type LineTexts = readonly (readonly [line: number, text: string])[]
