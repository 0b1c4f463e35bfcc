/** The markers that an unresolved merge leaves in a file. */

const MARKER_LENGTH = 7

/** The offsets of the marker that opens the first conflict. */
export function findConflict(text: string): { start: number; end: number } | undefined {
  const start = text.search(/^<{7} /m)
  return start < 0 ? undefined : { start, end: start + MARKER_LENGTH }
}

/** Any of the markers. Ask only where a parser has failed: `=======` also underlines headings. */
export function conflictMarkerOf(line: string): string | undefined {
  return /^([<=>|])\1{6}(?= |$)/.exec(line)?.[0]
}
