/** Boundaries, parts and exceptions, a row each. An empty list is left out. */
import { plural } from '@unplugin-sage/core/diagnostics'
import type { Boundary, Part } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { ShownException } from '../../shared/boundaries.ts'
import { boundaryHref, checkedBoundaries, checkedParts } from '../state/boundaries.ts'
import { Rows, Section } from '../ui/blocks.tsx'
import { summaryOf } from '../ui/markdown.ts'
import { PlaceLink, RangeLink } from '../ui/place.tsx'
import { Prose } from '../ui/prose.tsx'
import { VerdictTag, Written } from './boundary.tsx'

function NameLink({ name }: { name: string }): VNode {
  return (
    <a class="boundary-name" href={boundaryHref(name)}>
      {name}
    </a>
  )
}

export function BoundaryList({ boundaries }: { boundaries: readonly Boundary[] }): VNode | null {
  if (boundaries.length === 0) return null
  return (
    <Section title="Boundaries" count={boundaries.length}>
      <Rows class="rows boundary-rows" items={boundaries}>
        {({ name, node }) => (
          <>
            <VerdictTag verdict={checkedBoundaries.value.get(name)?.verdict} />
            <NameLink name={name} />
            <span class="summary">{summaryOf(node.prose.text)}</span>
          </>
        )}
      </Rows>
    </Section>
  )
}

export function PartList({ parts }: { parts: readonly Part[] }): VNode | null {
  if (parts.length === 0) return null
  return (
    <Section title="Parts" count={parts.length}>
      <Rows class="rows boundary-rows" items={parts}>
        {({ name, source, node }) => {
          // A part of packages or effects holds none, and is not empty for that.
          const files = checkedParts.value.get(name)?.files ?? 0
          return (
            <>
              <NameLink name={name} />
              <Written source={source} range={node.set} />
              {files > 0 && <span class="dim">{plural(files, 'file')}</span>}
              <RangeLink source={source} range={node} />
              {node.prose && <Prose text={node.prose.text} />}
            </>
          )
        }}
      </Rows>
    </Section>
  )
}

export function ExceptionList({
  exceptions,
}: {
  exceptions: readonly ShownException[]
}): VNode | null {
  if (exceptions.length === 0) return null
  return (
    <Section title="Exceptions" count={exceptions.length}>
      <Rows class="rows boundary-rows" items={exceptions}>
        {({ boundary, reason, place }) => (
          <>
            <NameLink name={boundary} />
            {reason ?? <span class="dim">The reason is withheld.</span>}
            <PlaceLink place={place} whole />
          </>
        )}
      </Rows>
    </Section>
  )
}
