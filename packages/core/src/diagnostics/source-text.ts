import type { Place } from './diagnostic.ts'

/** Offsets into a text, in UTF-16 units. The end is exclusive. */
export interface Range {
  readonly start: number
  readonly end: number
}

/** A file's text. Lines are counted only when a place is asked for, which valid files never do. */
export class SourceText {
  readonly file: string
  readonly text: string
  #lineStarts: number[] | undefined

  constructor(file: string, text: string) {
    this.file = file
    this.text = text
  }

  place({ start, end }: Range): Place {
    const { line, column } = this.#position(start)
    const { line: endLine, column: endColumn } = this.#position(end)
    return { file: this.file, line, column, endLine, endColumn }
  }

  slice({ start, end }: Range): string {
    return this.text.slice(start, end)
  }

  /** The offset of a line and a column, both counted from 1. */
  offsetOf(line: number, column = 1): number {
    return (this.#starts()[line - 1] ?? this.text.length) + column - 1
  }

  /** The text of a line, counted from 1, without its line break. */
  line(line: number): string | undefined {
    if (line < 1 || line > this.#starts().length) return undefined
    const text = this.text.slice(this.offsetOf(line), this.offsetOf(line + 1))
    if (text.endsWith('\r\n')) return text.slice(0, -2)
    return text.endsWith('\n') || text.endsWith('\r') ? text.slice(0, -1) : text
  }

  #position(offset: number): { line: number; column: number } {
    const starts = this.#starts()
    const line = countAtMost(starts, offset)
    return { line, column: offset - starts[line - 1] + 1 }
  }

  #starts(): number[] {
    if (this.#lineStarts) return this.#lineStarts
    const starts = [0]
    for (const { index, 0: end } of this.text.matchAll(/\r\n?|\n/g)) starts.push(index + end.length)
    return (this.#lineStarts = starts)
  }
}

/** How many of the ascending `values` are at most `limit`. */
export function countAtMost(values: readonly number[], limit: number): number {
  let low = 0
  let high = values.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (values[middle] <= limit) low = middle + 1
    else high = middle
  }
  return low
}
