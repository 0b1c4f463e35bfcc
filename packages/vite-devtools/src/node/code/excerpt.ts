import type { Excerpt, Position } from '../../shared/code.ts'
import { cutAt } from '../../shared/shorten.ts'
import type { FileFilter } from '../host.ts'

const MOST_LINES = 300
const LONGEST_LINE = 500

export function positionOf({ file, line, column }: Position): Position {
  return { file, line, column }
}

interface Lines {
  readonly startLine: number
  readonly count: number
  /** Takes a position that counts from 0. */
  lineAt(this: void, at: number): string
}

/** Bounded, because a generated declaration may be megabytes. */
export function excerptOf(place: Position, lines: Lines, isShown: FileFilter): Excerpt {
  const { startLine, count, lineAt } = lines
  const excerpt = { place: positionOf(place), startLine, linesLeftOut: 0 }
  if (!isShown(place.file)) return excerpt

  const length = Math.min(count, MOST_LINES)
  const text = Array.from({ length }, (_, at) => cutAt(lineAt(at), LONGEST_LINE)).join('\n')
  return { ...excerpt, text, linesLeftOut: count - length }
}
