import type { Place } from './diagnostic.ts'

/** One line of source, cut into what stands before, in and after a place. */
export interface Excerpt {
  before: string
  marked: string
  after: string
}

const CONTEXT = 80

// oxlint-disable-next-line no-control-regex -- these would act on a terminal instead of showing
const CONTROL = /[\0-\x08\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu
const ZERO_WIDTH = /[\p{Mn}\p{Cf}]/gu

/** Keeps a user's text from moving the cursor or recolouring the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\t', '    ').replace(CONTROL, '\ufffd')
}

/** About how many terminal cells the text takes. */
export function displayWidth(text: string): number {
  return text.replace(ZERO_WIDTH, '').replace(WIDE, '..').replace(/./gsu, '.').length
}

/** A very long line is cut down to the text around the place. */
export function excerptOf(lineText: string, place: Place): Excerpt {
  const start = place.column - 1
  const end = place.endLine === place.line ? place.endColumn - 1 : lineText.length
  const markedEnd = Math.min(end, start + CONTEXT)
  const from = Math.max(0, start - CONTEXT)
  const to = markedEnd + CONTEXT
  return {
    before: (from > 0 ? '…' : '') + printable(lineText.slice(from, start)),
    marked: printable(lineText.slice(start, markedEnd)),
    after: printable(lineText.slice(markedEnd, to)) + (to < lineText.length ? '…' : ''),
  }
}
