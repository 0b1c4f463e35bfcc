import { findConflict } from '../../util/index.ts'
import type { SyntaxFault } from '../facts.ts'
import { LineMap } from './line-map.ts'

export const HAS_CONFLICT = 'The file has merge conflict markers.'

/** A parser stumbles somewhere near the markers, and its message would not name them. */
export function conflictIn(text: string): SyntaxFault | undefined {
  const marker = findConflict(text)
  return marker && { message: HAS_CONFLICT, line: new LineMap(text).line(marker.start), column: 1 }
}
