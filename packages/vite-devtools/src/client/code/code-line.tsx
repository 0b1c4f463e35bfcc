import type { Range, SourceText } from '@unplugin-sage/core/diagnostics'
import type { Module } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { highlight } from './highlight.tsx'

/** A generated file may be one line of megabytes. */
const LONGEST_LINE = 5000

interface Props {
  source: SourceText
  range: Range
  module?: Module
}

/** One line. If it wraps, the rest hangs under its own indentation. */
export function CodeLine({ source, range: { start, end }, module }: Props): VNode {
  const shown = { start, end: Math.min(end, start + LONGEST_LINE) }
  const indent = /^\s*/.exec(source.slice(shown))![0].replaceAll('\t', '    ').length
  return (
    <span class="code-line" style={{ '--hang': `${Math.min(indent, 16) + 2}ch` }}>
      {highlight(source, shown, module)}
      {shown.end < end && '…'}
    </span>
  )
}
