import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/trace.ts'
import { conflictMarkerOf } from '../util/index.ts'

/** A replay remembers every call, since a later line may name it. */
const MOST_LINES = 5_000_000
/** A header lists every source file of the run. */
const LONGEST_LINE = 2 ** 24

export interface Line {
  /** Counted from 1. */
  readonly line: number
  readonly value?: unknown
  /** Why it has no value. */
  readonly fault?: Fault
}

/** Each line of a trace that is not blank. */
export function* readLines(text: string): Generator<Line, undefined> {
  const lineBreaks = /\r\n?|\n|$/g

  for (let start = 0, line = 1; start < text.length; line++) {
    if (line > MOST_LINES) {
      yield { line, fault: messages.manyLines(MOST_LINES) }
      return
    }

    const json = text.slice(start, lineBreaks.exec(text)!.index).trim()
    start = lineBreaks.lastIndex
    if (json) yield parseLine(json, line, start >= text.length)
  }
}

function parseLine(json: string, line: number, isLast: boolean): Line {
  if (json.length > LONGEST_LINE) return { line, fault: messages.longLine(LONGEST_LINE) }
  try {
    return { line, value: JSON.parse(json) }
  } catch {
    return { line, fault: whyNotJson(json, isLast) }
  }
}

function whyNotJson(text: string, isLast: boolean): Fault {
  if (text.includes('\0')) return messages.notText
  if (text === '[') return messages.jsonArray
  if (conflictMarkerOf(text)) return messages.mergeConflict
  return isLast && text.startsWith('{') ? messages.brokenOff : messages.notJson
}
