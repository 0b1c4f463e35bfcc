/** The files of a saved review. Users keep these formats for ever. */
import type { SourceText } from '../../diagnostics/index.ts'
import type { Report } from '../rules.ts'

export const REVIEW_VERSION = 1

/** It holds a folder for each rule, and in that a numbered folder for each round of review. */
export const REVIEWS_FOLDER = 'validations'
export const PACKET_FILE = 'packet.md'
export const SUBJECT_FILE = 'subject.json'
export const REPORT_FILE = 'report.json'

/** What was reviewed, without the line numbers that change when text moves. */
export interface Subject {
  readonly rule: string
  readonly text: string
  readonly entries: readonly ReviewedEntry[]
}

export interface ReviewedEntry {
  readonly kind: string
  readonly file: string
  readonly status: string
  readonly lines: readonly string[]
  /** Marked lines past the end of the entry's declaration. They stay behind when it moves. */
  readonly after: readonly string[]
}

/** Its text is empty if there is an error. */
export interface SavedFile extends SourceText {
  /** Why it cannot be read. */
  readonly error?: string
}

/** A rule's latest round of review. */
export interface Round {
  /** Relative to the root. */
  readonly folder: string
  readonly subject: SavedFile
  readonly report: SavedFile | undefined
}

/** By the name of the rule. */
export type SavedReviews = ReadonlyMap<string, Round>

export function formatReviewFile(content: Subject | (Report & { rule: string })): string {
  return `${JSON.stringify({ version: REVIEW_VERSION, ...content }, null, 2)}\n`
}
