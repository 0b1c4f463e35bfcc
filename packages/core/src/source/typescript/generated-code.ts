/**
 * Templates and auto-imports are turned into ordinary code, which follows the file's own text.
 * So whatever reads scripts reads them too, and only places need to be mapped back.
 */
import type { Span } from '../facts.ts'
import { LineMap } from '../shared/index.ts'

/** Code that stands for a range of the file. Mostly it is the text of that range. */
export interface Excerpt {
  readonly text: string
  readonly start: number
  readonly end: number
}

export type Part = string | Excerpt

interface Segment {
  /** Its offset in the code. */
  readonly at: number
  readonly length: number
  /** The range of the file that it stands for. */
  readonly start: number
  readonly end: number
}

/** Generated code hands values to these, to say when a function among them runs. They are no calls. */
export const RUN_NOW = '$$now'
export const RUN_LATER = '$$later'
export const HAND_ON = '$$pass'
/** It gives what a store of Svelte holds. */
export const READ_STORE = '$$store'
/** It runs the options of Vue that are written elsewhere, as those of a mixin are. */
export const RUN_OPTIONS = '$$mixin'
/** The object of options that a Vue component exports. */
export const OPTIONS = '$$options'

/** Starts a text among the arguments of a component, which lists its `callbacks` as JSON. */
export const CALLBACKS = '$$callbacks'

export const isIntrinsic = (name: string): boolean =>
  name === RUN_NOW ||
  name === RUN_LATER ||
  name === HAND_ON ||
  name === READ_STORE ||
  name === RUN_OPTIONS

export function excerptOf(text: string, { start, end }: { start: number; end: number }): Excerpt {
  return { text: text.slice(start, end), start, end }
}

/** Other text, such as `MyPage` for `my-page`, in the same place. */
export function spelled(text: string, { start, end }: { start: number; end: number }): Excerpt {
  return { text, start, end }
}

/** A string whose content has the place `at`. */
export function quoted(value: string, at: { start: number; end: number }): Part[] {
  const quote = (offset: number): Excerpt => ({ text: '"', start: offset, end: offset })
  return [quote(at.start), spelled(JSON.stringify(value).slice(1, -1), at), quote(at.end)]
}

/** The lines of a file, which also know the places of the code that is generated for it. */
export class MappedLines extends LineMap {
  readonly #segments: Segment[] = []
  readonly #textLength: number

  constructor(text: string) {
    super(text)
    this.#textLength = text.length
  }

  /** Where the code that has been placed ends. */
  get end(): number {
    const last = this.#segments.at(-1)
    return last ? last.at + last.length : this.#textLength
  }

  /** Joins parts that are to stand at `offset`. A plain string takes the place of what precedes it. */
  place(parts: readonly Part[], offset: number): string {
    let code = ''
    let last = parts.find((part) => typeof part !== 'string')?.start ?? 0

    for (const part of parts) {
      const { text, start, end } =
        typeof part === 'string' ? { text: part, start: last, end: last } : part
      if (text) this.#segments.push({ at: offset + code.length, length: text.length, start, end })
      code += text
      last = end
    }
    return code
  }

  /** The offset in the file that an offset in the code stands for. */
  origin(offset: number): number {
    const segment = this.#segmentAt(offset)
    return segment ? Math.min(segment.start + offset - segment.at, segment.end) : offset
  }

  override line(offset: number): number {
    return super.line(this.origin(offset))
  }

  override column(offset: number, line?: number): number {
    return super.column(this.origin(offset), line)
  }

  override span(start: number, end: number): Span {
    const segment = this.#segmentAt(end - 1)
    const isWhole = segment !== undefined && end === segment.at + segment.length
    const first = this.origin(start)
    return super.span(first, Math.max(first, isWhole ? segment.end : this.origin(end)))
  }

  #segmentAt(offset: number): Segment | undefined {
    const segments = this.#segments
    if (offset <= this.#textLength || !(segments[0]?.at <= offset)) return undefined

    let low = 0
    let high = segments.length
    while (high - low > 1) {
      const middle = (low + high) >>> 1
      if (segments[middle].at <= offset) low = middle
      else high = middle
    }
    return segments[low]
  }
}
