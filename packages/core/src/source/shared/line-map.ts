import type { Span } from '../facts.ts'

/** Turns UTF-16 offsets into lines and columns. A line ends at LF, CRLF or a lone CR. */
export class LineMap {
  readonly #starts: number[]
  readonly #length: number

  constructor(text: string) {
    this.#starts = lineStarts(text)
    this.#length = text.length
  }

  get count(): number {
    return this.#starts.length
  }

  line(offset: number): number {
    const starts = this.#starts
    let low = 0
    let high = starts.length
    while (high - low > 1) {
      const middle = (low + high) >>> 1
      if (starts[middle] <= offset) low = middle
      else high = middle
    }
    return low + 1
  }

  /** Pass the offset's line when it is known, to save a search. */
  column(offset: number, line = this.line(offset)): number {
    return offset - this.#starts[line - 1] + 1
  }

  /** The offset at which a line starts. */
  lineStart(line: number): number {
    return this.#starts[line - 1] ?? this.#length
  }

  /** A range that runs on to later lines is cut at the end of its first. */
  span(start: number, end: number): Span {
    const line = this.line(start)
    const lastOffset = line < this.#starts.length ? this.#starts[line] - 1 : this.#length
    return {
      line,
      column: this.column(start, line),
      endColumn: this.column(Math.min(end, lastOffset), line),
    }
  }
}

/** Tree-sitter's grammars do not end a line at a lone CR. No offset moves. */
export function withoutLoneReturns(text: string): string {
  return text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text
}

export function byPlace(a: Span, b: Span): number {
  return a.line - b.line || a.column - b.column
}

function lineStarts(text: string): number[] {
  const starts = [0]
  if (text.includes('\r')) {
    for (const match of text.matchAll(/\r\n?|\n/g)) starts.push(match.index + match[0].length)
  } else {
    for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1)
  }
  return starts
}
