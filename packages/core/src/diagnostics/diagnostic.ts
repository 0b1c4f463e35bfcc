import type { Code } from './catalogue/index.ts'

/** An `error` is certain and wrong. A `gap` could not be decided. */
export type Severity = 'error' | 'warning' | 'gap'

/** Lines and columns count from 1, columns in UTF-16 units. The end is just after the words. */
export interface Place {
  /** Relative to the project's root, with `/`. */
  readonly file: string
  readonly line: number
  readonly column: number
  readonly endLine: number
  readonly endColumn: number
}

export interface RelatedPlace extends Place {
  readonly message: string
}

/** What is wrong and what to do about it, apart from where. */
export interface Fault {
  readonly code: Code
  readonly message: string
  readonly help?: string
}

/** It has a whole place, or none when the fault is in no file, as with a missing folder. */
export interface Diagnostic extends Fault, Partial<Place> {
  readonly severity: Severity
  /** The name of the boundary that it is about. */
  readonly boundary?: string
  /** That boundary's prose, which stands in place of the code's own reason. */
  readonly reason?: string
  /** For an import on a cycle: a name that all imports among the same files share. */
  readonly cycle?: string
  /** From the caller to the callee: operation ids, or for a boundary, files and functions. */
  readonly path?: readonly string[]
  /** Other places that explain the fault, such as each step of `path`. */
  readonly related?: readonly RelatedPlace[]
}

export function hasPlace(diagnostic: Diagnostic): diagnostic is Diagnostic & Place {
  return diagnostic.file !== undefined
}

export function errorAt(place: Place | undefined, { code, ...words }: Fault): Diagnostic {
  return { code, severity: 'error', ...words, ...place }
}

/** The order of code units, which is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b)
}

export function compareDiagnostics(a: Diagnostic, b: Diagnostic): number {
  return (
    compareText(a.file ?? '', b.file ?? '') ||
    (a.line ?? 0) - (b.line ?? 0) ||
    (a.column ?? 0) - (b.column ?? 0)
  )
}
