import { type Range, SourceText } from '@unplugin-sage/core/diagnostics'
import { isClass, isModule, isOperation, type Module, type Unit } from '@unplugin-sage/core/model'
import type { ComponentChild, VNode } from 'preact'
import { unitHref } from '../state/router.ts'
import { linksOf } from './links.ts'
import { tokensOf } from './tokens.ts'

/** Walks sorted, disjoint spans across a range, and gives what lies between them to `plain`. */
function weave<Span extends Range>(
  spans: readonly Span[],
  { start, end }: Range,
  marked: (span: Span, part: Range) => ComponentChild,
  plain: (part: Range) => ComponentChild,
): ComponentChild[] {
  const parts: ComponentChild[] = []
  let done = start
  for (let at = firstEndingAfter(spans, start); spans[at]?.start < end; at++) {
    const part = { start: Math.max(done, spans[at].start), end: Math.min(end, spans[at].end) }
    if (part.start > done) parts.push(plain({ start: done, end: part.start }))
    parts.push(marked(spans[at], part))
    done = part.end
  }
  return done < end ? [...parts, plain({ start: done, end })] : parts
}

function firstEndingAfter(spans: readonly Range[], offset: number): number {
  let low = 0
  for (let high = spans.length; low < high;) {
    const middle = (low + high) >>> 1
    if (spans[middle].end <= offset) low = middle + 1
    else high = middle
  }
  return low
}

export function styleOf(unit: Unit): string {
  if (isOperation(unit)) return 'token-method'
  return isModule(unit) ? 'token-module' : `token-${isClass(unit) ? 'class' : 'type'}`
}

/** Part of a text, coloured. With the text's `module`, its names are links. */
export function highlight(source: SourceText, range: Range, module?: Module): ComponentChild[] {
  const colour = (part: Range): ComponentChild =>
    weave(
      tokensOf(source),
      part,
      ({ style }, token) => <span class={`token-${style}`}>{source.slice(token)}</span>,
      (between) => source.slice(between),
    )
  const link = ({ unit }: { unit: Unit }, part: Range): VNode => (
    <a class={styleOf(unit)} href={unitHref(unit)} title={unit.id}>
      {source.slice(part)}
    </a>
  )
  return weave(module ? linksOf(module) : [], range, link, colour)
}

/** A line that comes without the rest of its file. */
export function highlightLine(file: string, text: string): ComponentChild[] {
  return highlight(new SourceText(file, text), { start: 0, end: text.length })
}

/** The range of each line that `range` touches, cut to it and without line breaks. */
export function linesIn(text: string, { start, end }: Range): Range[] {
  const lines: Range[] = []
  let from = start
  for (const { index, 0: lineBreak } of text.slice(start, end).matchAll(/\r\n?|\n/g)) {
    lines.push({ start: from, end: start + index })
    from = start + index + lineBreak.length
  }
  return [...lines, { start: from, end }]
}

export function indentOf(line: string): number {
  return line.search(/\S|$/)
}
