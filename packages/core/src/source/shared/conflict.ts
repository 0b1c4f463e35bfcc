import type { SyntaxFault } from '../facts.ts'
import { LineMap } from './line-map.ts'

export const CONFLICT_MARKER = /^<{7} /m
export const HAS_CONFLICT = 'The file has merge conflict markers.'

/** A parser stumbles somewhere near the markers, and its message would not name them. */
export function conflictIn(text: string): SyntaxFault | undefined {
  const offset = text.search(CONFLICT_MARKER)
  if (offset < 0) return undefined
  return { message: HAS_CONFLICT, line: new LineMap(text).line(offset), column: 1 }
}
