import { plural, SourceText } from '@unplugin-sage/core/diagnostics'
import type { ComponentChildren, VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { Excerpt } from '../../shared/code.ts'
import { connection } from '../state/connection.ts'
import { Rows } from '../ui/blocks.tsx'
import { EditorButton, PlaceLink } from '../ui/place.tsx'
import { CodeLine } from './code-line.tsx'
import { indentOf, linesIn } from './highlight.tsx'

interface Props {
  excerpt: Excerpt
  /** How many lines to show at first. */
  first?: number
  /** The class of some lines, by their numbers. */
  marks?: ReadonlyMap<number, string>
  /** Stands before the place. */
  children?: ComponentChildren
}

export function CodeExcerpt({ excerpt, first = 24, marks, children }: Props): VNode {
  const { place, startLine, text, linesLeftOut } = excerpt
  const source = useMemo(() => new SourceText(place.file, text ?? ''), [place.file, text])
  const lines = linesIn(source.text, { start: 0, end: source.text.length })
  const filled = lines.map((line) => source.slice(line)).filter((line) => line.trim())
  const margin = Math.min(...filled.map(indentOf))
  const numbered = lines.map(({ start, end }, at) => ({
    number: startLine + at,
    range: { start: Math.min(end, start + margin), end },
  }))

  return (
    <div class="frame excerpt">
      <div class="frame-place">
        {children}
        <PlaceLink place={place} whole />
        <span class="spacer" />
        {text !== undefined && <EditorButton place={place} />}
      </div>
      {text === undefined ? (
        <p class="dim">
          {connection.value === 'exported'
            ? 'This page was exported without source code.'
            : 'This file may not be served.'}
        </p>
      ) : (
        <Rows class="lines" items={numbered} first={first}>
          {({ number, range }) => (
            <div class={`numbered ${marks?.get(number) ?? ''}`} data-line={number}>
              <CodeLine source={source} range={range} />
            </div>
          )}
        </Rows>
      )}
      {linesLeftOut > 0 && (
        <p class="dim">The file has {plural(linesLeftOut, 'more line')} of it.</p>
      )}
    </div>
  )
}
