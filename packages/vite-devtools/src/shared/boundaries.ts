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
