/** Written rules as the explorer gets them. */
import type { Entry, Review, WrittenRule } from '@unplugin-sage/core/evidence'
import type { Excerpt, Position } from './code.ts'

export interface RulesMessage {
  /** Sorted by name. */
  readonly rules: readonly ShownRule[]
  /** How many more are in files that may not be served. */
  readonly withheld: number
}

export interface ShownRule extends Pick<
  WrittenRule,
  'name' | 'text' | 'unit' | 'status' | 'hiddenIn'
> {
  readonly place: Position
  readonly implementations: readonly ShownEntry[]
  readonly tests: readonly ShownEntry[]
  readonly references: readonly Position[]
  readonly review?: Review
}

export interface ShownEntry extends Excerpt, Pick<Entry, 'status' | 'reason' | 'title'> {}
