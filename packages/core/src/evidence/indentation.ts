export const LINE_BREAK = /\r\n?|\n/

/** The indentation that all lines with text share. */
export function commonIndent(lines: readonly string[]): number {
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0)
  return indents.reduce((least, indent) => Math.min(least, indent), indents[0] ?? 0)
}

export function dedent(lines: readonly string[]): string[] {
  const indent = commonIndent(lines)
  return lines.map((line) => line.slice(indent))
}
