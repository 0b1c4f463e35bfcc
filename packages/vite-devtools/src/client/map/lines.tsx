/** Places in the code, each with its text. */
import { SourceText } from '@unplugin-sage/core/diagnostics'
import type { ComponentChildren, VNode } from 'preact'
import { type Mark, STANDINGS } from '../../shared/map/data.ts'
import type { Line } from '../../shared/map/edges.ts'
import { highlight } from '../code/highlight.tsx'
import { boundaryHref } from '../state/boundaries.ts'
import { connection } from '../state/connection.ts'
import { useLookup } from '../state/lookups.ts'
import { Rows, Section, Status } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { Message } from '../ui/prose.tsx'
import { TONES } from './words.ts'

const FIRST_LINES = 4

interface SiteProps {
  file: string
  line: number
  children?: ComponentChildren
}

export function Site({ file, line, children }: SiteProps): VNode {
  const lines = connection.value === 'exported' ? '' : String(line)
  const text = useLookup('mapLines', { file, lines })?.find(([at]) => at === line)?.[1]
  return (
    <div class="map-site">
      <div>
        <PlaceLink place={{ file, line, column: 1 }} whole />
        {children}
      </div>
      {text && <code>{highlight(new SourceText(file, text), { start: 0, end: text.length })}</code>}
    </div>
  )
}

export function LineList({ lines }: { lines: readonly Line[] }): VNode {
  return (
    <Rows class="map-list" items={lines} first={FIRST_LINES}>
      {({ from, line, timing }) => (
        <Site file={from.path} line={line}>
          {timing !== 'static' && <span class="tag">{timing}</span>}
        </Site>
      )}
    </Rows>
  )
}

export function Breaches({ marks }: { marks: readonly Mark[] }): VNode | null {
  if (marks.length === 0) return null
  const sorted = STANDINGS.flatMap((one) => marks.filter(({ standing }) => standing === one))
  const hasGaps = marks.some(({ standing }) => standing === 'undecided')
  return (
    <Section title={hasGaps ? 'Breaches and gaps' : 'Breaches'} count={marks.length}>
      <Rows class="map-list" items={sorted} first={3}>
        {({ standing, boundary, message, file, line }) => (
          <>
            <p>
              <Status tone={TONES[standing]}>{standing}</Status>{' '}
              {boundary && (
                <a class="boundary-name" href={boundaryHref(boundary)}>
                  {boundary}
                </a>
              )}
            </p>
            {message && (
              <p>
                <Message text={message} />
              </p>
            )}
            <PlaceLink place={{ file, line, column: 1 }} whole />
          </>
        )}
      </Rows>
    </Section>
  )
}

export function Unfollowed({ places }: { places: readonly SiteProps[] }): VNode | null {
  if (places.length === 0) return null
  return (
    <Section title="Imports not followed" count={places.length}>
      <p class="dim">They lead to nothing that was read, so edges may be missing.</p>
      <Rows class="map-list" items={places} first={2}>
        {(place) => <Site {...place} />}
      </Rows>
    </Section>
  )
}
