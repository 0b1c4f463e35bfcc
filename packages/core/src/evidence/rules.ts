/** Written rules with their evidence, as plain data. */
import type { Place } from '../diagnostics/index.ts'

/** What an entry may admit to in place of code or a test. */
export type GapStatus = 'todo' | 'not_applicable'

/** Code or a test that points at a rule. */
export interface Entry {
  readonly status: 'present' | 'skipped' | GapStatus
  /** What follows `TODO:` or `N/A:`. */
  readonly reason?: string
  /** A test's title or function name. */
  readonly title?: string
  /** The comment or attribute. */
  readonly place: Place
  /** The line at which `text` starts. */
  readonly startLine: number
  /** The whole lines that it marks, joined by `\n`. */
  readonly text: string
  /** How many of them move with the entry. The rest lie past the end of its declaration. */
  readonly ownLines: number
}

/** `unchecked` means that the project has no entries, or that the rule's are `hiddenIn` a file. */
export type RuleStatus = 'complete' | 'missing' | 'unchecked' | GapStatus

export interface Review {
  readonly status: 'approved' | 'missing' | 'unfinished' | 'edits' | 'stale' | 'damaged'
  /** What made it stale, or how it is damaged. */
  readonly reason?: string
  /** The root-relative folder of the latest round. */
  readonly folder?: string
  readonly report?: Report
}

export interface Report {
  readonly reviewer: string
  /** In ISO 8601. */
  readonly date: string
  readonly text: string
  readonly edits: readonly string[]
}

export interface Definition {
  /** The full name. */
  readonly name: string
  /** Markdown, without the anchor and without the indentation of `.sage` prose. */
  readonly text: string
  /** The anchor. */
  readonly place: Place
  /** The id of the unit in whose prose it stands. */
  readonly unit?: string
}

export interface WrittenRule extends Definition {
  readonly status: RuleStatus
  readonly implementations: readonly Entry[]
  readonly tests: readonly Entry[]
  readonly references: readonly Place[]
  /** A file that may hold its entries, and does not parse or cannot be read. */
  readonly hiddenIn?: string
  /** Absent if none is saved and none is required. */
  readonly review?: Review
}

export interface Evidence {
  /** Sorted by name. */
  readonly rules: readonly WrittenRule[]
}

export interface Reference {
  readonly name: string
  readonly place: Place
}
