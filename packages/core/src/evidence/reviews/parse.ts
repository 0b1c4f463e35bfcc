/** Reads the JSON files of a round, whatever has happened to them. */
import * as damages from '../../diagnostics/messages/reviews.ts'
import type { Report } from '../rules.ts'
import { REVIEW_VERSION, type SavedFile, type Subject } from './format.ts'

export type Parsed<Content> =
  | { readonly content: Content; readonly damage?: undefined }
  | { readonly content?: undefined; readonly damage: string }

type Fields = Partial<Record<string, unknown>>
type Shape<Content> = Record<keyof Content, (value: unknown) => boolean>

const isText = (value: unknown): value is string => typeof value === 'string'
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText)
const isFilled = (value: unknown): boolean => isText(value) && value.trim() !== ''

function isEntry(value: unknown): boolean {
  const { kind, file, status, lines, after } = (value ?? {}) as Fields
  return [kind, file, status].every(isText) && isTexts(lines) && isTexts(after)
}

const SUBJECT: Shape<Subject> = {
  rule: isText,
  text: isText,
  entries: (value) => Array.isArray(value) && value.every(isEntry),
}
const REPORT: Shape<Report> = { reviewer: isFilled, date: isFilled, text: isFilled, edits: isTexts }

export function parseSubject(saved: SavedFile, rule: string): Parsed<Subject> {
  return parseReviewFile(saved, rule, SUBJECT)
}

export function parseReport(saved: SavedFile, rule: string): Parsed<Report> {
  return parseReviewFile(saved, rule, REPORT)
}

function parseReviewFile<Content>(
  { file, text, error }: SavedFile,
  rule: string,
  shape: Shape<Content>,
): Parsed<Content> {
  if (error !== undefined) return { damage: damages.unreadable(file, error) }
  const fields = parseJson(text)
  if (!fields) return { damage: damages.notJson(file, text) }

  const { version } = fields
  if (typeof version === 'number' && version > REVIEW_VERSION) {
    return { damage: damages.newerFormat(file, version) }
  }
  if (version !== REVIEW_VERSION) return { damage: damages.badField(file, 'version') }

  const keys = Object.keys(shape) as (keyof Content & string)[]
  const bad = keys.find((key) => !shape[key](fields[key]))
  if (bad) return { damage: damages.badField(file, bad) }
  if (fields.rule !== rule) return { damage: damages.otherRule(file) }
  return { content: Object.fromEntries(keys.map((key) => [key, fields[key]])) as Content }
}

function parseJson(text: string): Fields | undefined {
  try {
    return Object(JSON.parse(text)) as Fields
  } catch {
    return undefined
  }
}
