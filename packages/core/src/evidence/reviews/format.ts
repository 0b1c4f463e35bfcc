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

/** A rule's latest round of review. */
export interface Round {
  /** Relative to the root. */
  readonly folder: string
  /** Its text is empty if it is missing or cannot be read. */
  readonly subject: SourceText
  readonly report: SourceText | undefined
}

/** By the name of the rule. */
export type SavedReviews = ReadonlyMap<string, Round>

export interface Damage {
  readonly damage: string
}

export function formatReviewFile(content: Subject | (Report & { rule: string })): string {
  return `${JSON.stringify({ version: REVIEW_VERSION, ...content }, null, 2)}\n`
}

export function parseSubject(source: SourceText, rule: string): Subject | Damage {
  return parseReviewFile<Subject>(
    source,
    rule,
    ({ text, entries }) => isText(text) && Array.isArray(entries) && entries.every(isEntry),
  )
}

export function parseReport(source: SourceText, rule: string): Report | Damage {
  const parsed = parseReviewFile<Report>(
    source,
    rule,
    ({ reviewer, date, text, edits }) =>
      [reviewer, date, text].every((value) => isText(value) && value.trim()) && isTexts(edits),
  )
  if ('damage' in parsed) return parsed
  const { reviewer, date, text, edits } = parsed
  return { reviewer, date, text, edits }
}

type Fields = Partial<Record<string, unknown>>

function parseReviewFile<Content>(
  { file, text }: SourceText,
  rule: string,
  isWhole: (fields: Fields) => boolean,
): Content | Damage {
  let fields: Fields
  try {
    fields = (JSON.parse(text) ?? {}) as Fields
  } catch {
    if (text === '') return { damage: `${file} is missing, empty or unreadable` }
    return { damage: `${file} ${/^<{7}/m.test(text) ? 'has a merge conflict' : 'is not JSON'}` }
  }

  const { version } = fields
  if (typeof version === 'number' && version > REVIEW_VERSION) {
    return { damage: `${file} is in format ${version}, which needs a newer unplugin-sage` }
  }
  if (version !== REVIEW_VERSION || !isWhole(fields)) return { damage: `${file} lacks a field` }
  return fields.rule === rule ? (fields as Content) : { damage: `${file} is about another rule` }
}

function isEntry(value: unknown): boolean {
  const { kind, file, status, lines, after } = (value ?? {}) as Fields
  return [kind, file, status].every(isText) && isTexts(lines) && isTexts(after)
}

const isText = (value: unknown): value is string => typeof value === 'string'
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText)
