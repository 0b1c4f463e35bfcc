/** A long doc is mostly examples, which would crowd out the code. */
import type { FileFacts } from '../../source/index.ts'
import { range } from '../lists.ts'

const LONGEST_WHOLE_DOC = 6
const DOC_START_LINES = 3
/** An opening that is not closed within this many lines stands in a string. */
const LONGEST_DOC = 1000

/** The lines of long docs, but for the first few of each. */
export function foldedLines({ symbols }: FileFacts, text: readonly string[]): Set<number> {
  const docLines = new Set(symbols.map(({ docLine }) => docLine))
  const folded = new Set<number>()

  for (let first = 1; first <= text.length; first++) {
    // Each overload may have a doc, but the symbol knows only one of them.
    if (!docLines.has(first) && !/^\s*\/\*\*\s*$/.test(text[first - 1])) continue
    const last = endOfDoc(text, first)
    if (last - first < LONGEST_WHOLE_DOC) continue
    for (const line of range(first + DOC_START_LINES, last)) folded.add(line)
    first = last
  }
  return folded
}

function endOfDoc(text: readonly string[], first: number): number {
  const opening = /^\s*(?:\/\*|\/\/|[ru]?"""|[ru]?''')/.exec(text[first - 1] ?? '')?.[0]
  if (!opening) return first

  let last = first
  if (opening.endsWith('//')) {
    while (/^\s*\/\//.test(text[last] ?? '')) last++
    return last
  }
  const closing = opening.endsWith('*') ? '*/' : opening.slice(-3)
  if (text[first - 1].includes(closing, opening.length)) return first
  const end = Math.min(text.length, first + LONGEST_DOC)
  while (last < end && !text[last].includes(closing)) last++
  return last < end ? last + 1 : first
}
