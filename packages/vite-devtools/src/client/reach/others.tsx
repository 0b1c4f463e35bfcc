/** With one end chosen: all that it can reach, or all that can reach it. */
import { plural } from '@unplugin-sage/core/diagnostics'
import { findOperation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { useMemo } from 'preact/hooks'
import type { CodeReach } from '../../shared/functions/reach.ts'
import { listReach } from '../../shared/reach.ts'
import { model } from '../state/project.ts'
import { hrefWith } from '../state/router.ts'
import { formatCount, Rows, Section, Status } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import { BlindSpots } from './caveats.tsx'
import { FunctionLink } from './function-link.tsx'

interface Props {
  /** The end that is chosen. */
  end: 'from' | 'to'
  id: string
  code: CodeReach | null
}

export function Others({ end, id, code }: Props): VNode {
  const [own] = code?.[end] ?? []
  const operation = findOperation(model.value, own?.unit ?? id)
  const permitted = useMemo(
    () =>
      operation && [...listReach(model.value, operation, end === 'from' ? 'callees' : 'callers')],
    [operation, end],
  )
  const written = own && code!.others!
  const way = (other: string, depth: number): VNode => (
    <a class="way" href={hrefWith({ [end === 'from' ? 'to' : 'from']: other })}>
      {depth === 1 ? 'directly' : `in ${plural(depth, 'step')}`}
    </a>
  )

  return (
    <article class="page">
      <h1 class="question">
        {end === 'from' ? 'What' : 'What can reach'}{' '}
        {operation ? <UnitLink unit={operation} /> : <FunctionLink code={own} />}
        {end === 'from' && ' can reach'}
      </h1>
      {permitted && (
        <Section title="In the model" count={permitted.length}>
          {permitted.length === 0 ? (
            <p class="dim">No envelope permits such a call.</p>
          ) : (
            <Rows items={permitted}>
              {([other, depth]) => (
                <>
                  <UnitLink unit={other} show="id" />
                  {way(other.id, depth)}
                </>
              )}
            </Rows>
          )}
        </Section>
      )}
      {written && (
        <Section title="In the code" count={written.total}>
          <BlindSpots code={code!} />
          {written.total === 0 ? (
            <p class="dim">No such call is known.</p>
          ) : (
            <Rows items={written.items}>
              {(other) => (
                <>
                  <FunctionLink code={other} />
                  {way(other.unit ?? other.id, other.depth)}
                  {!other.isCertain && <Status tone="gap">perhaps</Status>}
                  <PlaceLink place={other} whole isCurrent={code!.isCurrent} />
                </>
              )}
            </Rows>
          )}
          {written.total > written.items.length && (
            <p class="dim">
              {formatCount(written.total - written.items.length)} more are further off, less
              certain, or tests. Choose the other end above to ask for one.
            </p>
          )}
        </Section>
      )}
    </article>
  )
}
