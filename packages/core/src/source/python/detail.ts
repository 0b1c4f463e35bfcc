/** What the Python linker needs to know of a file, besides its public facts. */
import type { FileFacts, SymbolIndex } from '../facts.ts'

/** A position in `PythonDetail.terms`. */
export type TermId = number

/** An expression, cut down to what can tell a definition or a type. Local names are looked up. */
export type Term =
  | [kind: 'unknown' | 'literal' | 'none']
  | [kind: 'definition', symbol: SymbolIndex]
  /** A variable that wraps an inline function in a call. */
  | [kind: 'wrapper', symbol: SymbolIndex, call: TermId]
  | [kind: 'module', specifier: string]
  | [kind: 'import', specifier: string, name: string]
  /** A name at the top of the module. `inherited` skips what the module itself binds. */
  | [kind: 'global' | 'inherited', name: string]
  | [kind: 'attribute', object: TermId, name: string]
  /** `instance` is a value of a type; `enter` is what `with` binds. */
  | [kind: 'call' | 'await' | 'enter' | 'async enter' | 'instance', operand: TermId]
  /** A call that may be the built-in `super`. */
  | [kind: 'super', callee: TermId, start: TermId]
  /** A call that may be `typing.cast`. */
  | [kind: 'cast', callee: TermId, type: TermId]
  /** A call that may be `types.SimpleNamespace`. */
  | [kind: 'record', callee: TermId, fields: [name: string, value: TermId][]]
  | [kind: 'generic', base: TermId, arguments: TermId[]]
  /** `either` is one of several values; `union` is the type `A | B`. */
  | [kind: 'either' | 'union', options: TermId[]]
  /** A value that an assignment or `isinstance` may narrow to a more specific type. */
  | [kind: 'narrowed', declared: TermId, hints: TermId[]]

export const UNKNOWN_TERM: TermId = 0
export const LITERAL_TERM: TermId = 1
export const NONE_TERM: TermId = 2

export interface Global {
  name: string
  value: TermId
  symbol?: SymbolIndex
  /** How many star imports come before its last binding. Later ones may replace it. */
  starsBefore: number
}

export interface Member {
  name: string
  /** What the class body binds it to. */
  value?: TermId
  /** What methods assign to it on their receiver. */
  assigned?: TermId
  /** Its declared type. */
  type?: TermId
}

export interface ClassDetail {
  symbol: SymbolIndex
  bases: TermId[]
  members: Member[]
}

export interface FunctionDetail {
  symbol: SymbolIndex
  /** Its declared return type, unless a decorator may change it. */
  returnType?: TermId
  /** What a plain function with no declared type returns. */
  returned?: TermId
  async?: true
  abstract?: true
}

/** `object.name = value`, where the object is not the method's own receiver. */
export type Store = [object: TermId, name: string, value: TermId]

export interface PythonDetail {
  terms: Term[]
  globals: Global[]
  /** The specifier of each `from … import *`. */
  stars: string[]
  /** `__all__`. It is `open` when code computes part of it. */
  exports?: { names: string[]; open?: true }
  classes: ClassDetail[]
  functions: FunctionDetail[]
  stores: Store[]
  /** Parallel to `FileFacts.calls`. */
  callees: TermId[]
  /** Parallel to `FileFacts.reads`. */
  reads: TermId[]
  /** Parallel to `FileFacts.typeUses`. */
  types: TermId[]
  /** The positions in `FileFacts.typeUses` of base classes, without their type arguments. */
  baseUses: number[]
}

export type PythonFacts = FileFacts<PythonDetail>

export function emptyDetail(): PythonDetail {
  return {
    terms: [['unknown'], ['literal'], ['none']],
    globals: [],
    stars: [],
    classes: [],
    functions: [],
    stores: [],
    callees: [],
    reads: [],
    types: [],
    baseUses: [],
  }
}
