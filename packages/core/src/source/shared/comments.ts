/** Reads one whole comment, with its delimiters: a `//`, `///`, `//!`, `#` or block comment. */
import type { Annotation, RuleComment, Span } from '../facts.ts'
import type { LineMap } from './line-map.ts'

export type CommentTag = Span & Pick<Annotation, 'kind' | 'text'>

/** One line of a comment without its delimiters, and the offset at which that text starts. */
interface CommentLine {
  text: string
  offset: number
}

type Range = [start: number, end: number]

const LINE_OPENER = /^(?:\/\/[/!]?|#+)/
const BLOCK_OPENER = /^\/\*[*!]*/
const BLOCK_MARGIN = /^\s*\*+/
const TAG = /(?<=^|\s)@sage(?=\s|$)/g
/** The margin, and a doc tag that takes no text, such as `@internal`. */
const LINE_START = /^\s*(@\w\S*\s+)?/
const NEXT_DOC_TAG = /\s@\w/g
const ONE_PATH = /^@sage\s+(?:(?:marker\s+)?(?:crate|\w+::\S*\w)|test\s+\w+\.\S*\w)$/
/** Backticks that close again on their line are a code span. */
const FENCE = /^\s*(?:`{3,}[^`]*$|~~~)/
const TAG_KIND = /^(marker|test|allow(?=\s+\w))(?:\s+|$)/
const RULE_MARK = /\{(?:anchor|spec)\}|^>>$/

/** The `@sage` tags of a comment that starts at `offset`. */
export function commentTags(comment: string, offset: number, lines: LineMap): CommentTag[] {
  if (!comment.includes('@sage')) return []

  const isDocBlock = comment.startsWith('/**')
  const tags: CommentTag[] = []
  let inCodeSample = false
  for (const line of commentLines(comment)) {
    if (isFence(line.text)) inCodeSample = !inCodeSample
    if (inCodeSample) continue

    for (const [start, end] of tagRanges(line.text, isDocBlock)) {
      const rest = line.text.slice(start + '@sage'.length, end).trim()
      const [prefix = '', kind = 'item'] = TAG_KIND.exec(rest) ?? []
      tags.push({
        ...lines.span(offset + line.offset + start, offset + line.offset + end),
        kind: kind as Annotation['kind'],
        text: rest.slice(prefix.length),
      })
    }
  }
  return tags
}

/** Whether a line, without its comment's delimiters, opens or closes a code sample. */
export function isFence(line: string): boolean {
  return FENCE.test(line)
}

/** The rule comment that a comment is, if any. Its span covers its text. */
export function ruleComment(
  comment: string,
  offset: number,
  lines: LineMap,
): RuleComment | undefined {
  if (!comment.includes('{') && !comment.includes('>>')) return undefined
  const opener = LINE_OPENER.exec(comment)?.[0]
  if (!opener) return undefined

  const text = comment.slice(opener.length).trim()
  if (!RULE_MARK.test(text)) return undefined
  const start = offset + comment.indexOf(text, opener.length)
  return { ...lines.span(start, start + text.length), text }
}

/** A doc comment's prose, without delimiters and `@sage` tags. Join line comments with `\n`. */
export function docText(comment: string): string | undefined {
  const isDocBlock = comment.startsWith('/**')
  const prose: string[] = []
  for (const { text } of commentLines(comment)) {
    const ranges = text.includes('@sage') ? tagRanges(text, isDocBlock) : []
    const rest = ranges.length > 0 ? withoutRanges(text, ranges) : text
    if (ranges.length === 0 || rest.trim()) prose.push(rest.replace(/^ /, '').trimEnd())
  }
  return prose.join('\n').trim() || undefined
}

function withoutRanges(line: string, ranges: readonly Range[]): string {
  const starts = [0, ...ranges.map(([, end]) => end)]
  return starts.map((start, at) => line.slice(start, ranges[at]?.[0])).join('')
}

function commentLines(comment: string): CommentLine[] {
  const isBlock = comment.startsWith('/*')
  const body = isBlock ? comment.replace(/(?<!\*)\*+\/$/, '') : comment
  const result: CommentLine[] = []
  let offset = 0
  // The odd parts are the line ends.
  for (const [index, part] of body.split(/(\r\n?|\n)/).entries()) {
    if (index % 2 === 0) {
      const margin = marginOf(part, isBlock, index === 0)
      result.push({ text: part.slice(margin), offset: offset + margin })
    }
    offset += part.length
  }
  return result
}

function marginOf(line: string, isBlock: boolean, isFirst: boolean): number {
  if (isBlock) return (isFirst ? BLOCK_OPENER : BLOCK_MARGIN).exec(line)?.[0].length ?? 0
  const unindented = line.trimStart()
  return line.length - unindented.length + (LINE_OPENER.exec(unindented)?.[0].length ?? 0)
}

/**
 * A tag opens its line or follows another. In a doc block it may also follow a bare doc tag, or
 * prose if just one path comes after it: otherwise `@sage` is a word of that prose.
 */
function tagRanges(line: string, isDocBlock: boolean): Range[] {
  const [opening, bareTag = ''] = LINE_START.exec(line)!
  const ranges: Range[] = []

  for (const { index: start } of line.matchAll(TAG)) {
    NEXT_DOC_TAG.lastIndex = start
    const text = line.slice(start, NEXT_DOC_TAG.exec(line)?.index).trimEnd()
    const opensLine = start === opening.length - bareTag.length
    const standsInDoc = isDocBlock && (start === opening.length || ONE_PATH.test(text))
    if (opensLine || ranges.length > 0 || standsInDoc) ranges.push([start, start + text.length])
  }
  return ranges
}
