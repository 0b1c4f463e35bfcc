import { plural, type Range, type SourceText } from '@unplugin-sage/core/diagnostics'
import type { Boundary } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { Verdict } from '../../shared/boundaries.ts'
import { highlight } from '../code/highlight.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { boundaryHref, checkedBoundaries, problemsByBoundary } from '../state/boundaries.ts'
import { formatCount, Rows, Status, type Tone } from '../ui/blocks.tsx'
import { RangeLink } from '../ui/place.tsx'
import { Prose } from '../ui/prose.tsx'

const LOOKS: Record<Verdict, readonly [Tone, meaning: string]> = {
  broken: ['failed', 'The code breaks it.'],
  invalid: ['failed', 'It has a fault of its own.'],
  undecided: ['gap', 'The code may break it.'],
  excused: ['warning', 'The baseline or a setting excuses its breaches.'],
  unchecked: ['skipped', 'No file was held to it.'],
  kept: ['passed', 'No breach was found.'],
}

export function VerdictTag({ verdict = 'unchecked' }: { verdict: Verdict | undefined }): VNode {
  const [tone, meaning] = LOOKS[verdict]
  return (
    <Status tone={tone} title={meaning}>
      {verdict}
    </Status>
  )
}

export function Written({ source, range }: { source: SourceText; range: Range }): VNode {
  return <span class="written">{highlight(source, range)}</span>
}

/** `first` is how many of its problems to show before more are asked for. */
export function BoundarySection({
  boundary,
  first,
}: {
  boundary: Boundary
  first?: number
}): VNode {
  const { name, source, node } = boundary
  const checked = checkedBoundaries.value.get(name)
  const problems = problemsByBoundary.value.get(name) ?? []
  const unlisted = (checked?.problems ?? 0) - problems.length
  return (
    <section class="boundary" aria-label={name}>
      <header>
        <h2>
          <a href={boundaryHref(name)}>{name}</a>
        </h2>
        <VerdictTag verdict={checked?.verdict} />
        {Boolean(checked?.problems) && (
          <span class="dim">{plural(checked!.problems, 'problem')}</span>
        )}
        {Boolean(checked?.debt) && (
          <a href={boundaryHref(name)}>{formatCount(checked!.debt)} excused</a>
        )}
        <span class="spacer" />
        <RangeLink source={source} range={node} />
      </header>
      <Prose text={node.prose.text} />
      <Rows class="rows boundary-rows" items={[...node.clauses.entries()]}>
        {([at, clause]) => (
          <>
            <VerdictTag verdict={checked?.clauses[at]?.verdict} />
            <Written source={source} range={clause} />
            {checked?.clauses[at] && (
              <span class="dim">{plural(checked.clauses[at].files, 'file')}</span>
            )}
          </>
        )}
      </Rows>
      {problems.length > 0 && <ProblemList problems={problems} first={first} />}
      {unlisted > 0 && (
        <p class="dim">
          <code>sage check --format json</code> lists {formatCount(unlisted)} more.
        </p>
      )}
    </section>
  )
}
