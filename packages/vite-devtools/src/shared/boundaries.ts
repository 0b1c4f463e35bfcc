/** What the check made of the boundaries. Their text is in the model, which the client has. */
import type { Position } from './code.ts'

export interface BoundaryReport {
  readonly boundaries: readonly CheckedBoundary[]
  readonly parts: readonly CheckedPart[]
  readonly exceptions: readonly ShownException[]
}

/** The worst first. `excused` has breaches, but the baseline or a setting keeps them quiet. */
export const VERDICTS = ['broken', 'invalid', 'undecided', 'excused', 'unchecked', 'kept'] as const

export type Verdict = (typeof VERDICTS)[number]

export interface CheckedBoundary {
  readonly name: string
  readonly verdict: Verdict
  /** This also counts the problems that were too many to send. */
  readonly problems: number
  /** How many breaches the baseline or a setting excuses. */
  readonly debt: number
  /** In the order of the model's. `files` counts those that are held to it. */
  readonly clauses: readonly { readonly verdict: Verdict; readonly files: number }[]
}

export interface CheckedPart {
  readonly name: string
  /** The files that it holds, whole or in part. */
  readonly files: number
}

export interface ShownException {
  readonly boundary: string
  readonly place: Position
  /** Absent if its file is withheld. */
  readonly reason?: string
}

export interface SetContents {
  /** As it is written. */
  readonly text: string
  /** `code` is inside files that the set does not hold, and `outside` is what the project uses. */
  readonly counts: Readonly<Record<'files' | 'tests' | 'code' | 'outside', number>>
  /** Those that `each` makes. */
  readonly members: readonly (readonly [name: string, files: number])[]
  /** The first of all that it holds. */
  readonly held: readonly Held[]
}

/** A file, a declaration, or the first use of something outside. A withheld file has no names. */
export interface Held {
  readonly file: string
  readonly line?: number
  readonly name?: string
}
