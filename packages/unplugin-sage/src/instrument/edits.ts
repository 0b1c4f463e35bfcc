import MagicString from 'magic-string'

/** The name under which a file holds the runtime's `Hooks`. */
export const HOOKS = '__sage'

/** Keeps our next statement out of coverage reports. Compilers drop it without `@preserve`. */
export const UNCOUNTED = '/* istanbul ignore next -- @preserve */'

interface Insertion {
  readonly at: number
  readonly text: string
  /** Orders those at one offset: what closes, innermost first, and then what opens. */
  readonly rank: [side: number, length: number, order: number]
}

/** Insertions that nest properly in whatever order they are made. None adds a line. */
export class Edits {
  readonly code: string
  readonly #insertions: Insertion[] = []
  readonly #replacements: [start: number, end: number, text: string][] = []

  constructor(code: string) {
    this.code = code
  }

  get isEmpty(): boolean {
    return this.#insertions.length === 0
  }

  /** Of two wraps of the same range, the earlier is the outer. */
  wrap(start: number, end: number, before: string, after: string): void {
    if (start === end) return this.after(start, before + after)
    const order = this.#insertions.length
    this.#insertions.push(
      { at: start, text: before, rank: [2, start - end, order] },
      { at: end, text: after, rank: [0, end - start, -order] },
    )
  }

  /** Between what ends here and what begins here. */
  after(at: number, text: string): void {
    this.#insertions.push({ at, text, rank: [1, 0, this.#insertions.length] })
  }

  replace(start: number, end: number, text: string): void {
    const lineBreaks = this.code.slice(start, end).replace(/[^\r\n]/g, '')
    this.#replacements.push([start, end, text + lineBreaks])
  }

  applyTo(text: string): MagicString {
    const output = new MagicString(text)
    for (const [start, end, replacement] of this.#replacements) {
      output.update(start, end, replacement)
    }
    for (const insertion of this.#insertions.toSorted(byPlace)) {
      output.appendLeft(insertion.at, insertion.text)
    }
    return output
  }
}

function byPlace({ at: a, rank: x }: Insertion, { at: b, rank: y }: Insertion): number {
  return a - b || x[0] - y[0] || x[1] - y[1] || x[2] - y[2]
}
