import type { VNode } from 'preact'
import { BoundarySection } from '../boundaries/boundary.tsx'
import { Details } from '../boundaries/details.tsx'
import { ExceptionList, PartList } from '../boundaries/lists.tsx'
import { hasBoundaries } from '../state/boundaries.ts'
import { model, project } from '../state/project.ts'
import { param, viewHref } from '../state/router.ts'
import { Empty, Rows } from '../ui/blocks.tsx'

/** Beside other boundaries, so that one with many breaches does not bury the rest. */
const FEW_PROBLEMS = 2

export function BoundariesView(): VNode {
  if (!hasBoundaries.value) {
    return (
      <Empty icon="boundary" title="No boundaries">
        <p>
          <code>sage init --boundaries</code> drafts some from the project as it is.
        </p>
      </Empty>
    )
  }

  const chosen = param('name')
  const isListed = (name: string): boolean => chosen === undefined || name === chosen
  const boundaries = [...model.value.boundaries.values()].filter(({ name }) => isListed(name))
  const parts = [...model.value.parts.values()].filter(({ name }) => isListed(name))
  const seeAll = <a href={viewHref('boundaries')}>See all boundaries</a>
  if (boundaries.length + parts.length === 0) {
    return (
      <Empty icon="search" title={`There is no boundary or part ${chosen}`}>
        <p>It may have been renamed or removed. {seeAll}</p>
      </Empty>
    )
  }

  return (
    <article class="page">
      <header class="page-header">
        <h1>Boundaries</h1>
        {chosen && seeAll}
      </header>
      {boundaries.length > 0 && (
        <Rows class="boundaries" items={boundaries}>
          {(boundary) => (
            <BoundarySection boundary={boundary} first={chosen ? undefined : FEW_PROBLEMS} />
          )}
        </Rows>
      )}
      <PartList parts={parts} />
      {chosen ? (
        <Details name={chosen} />
      ) : (
        <ExceptionList exceptions={project.value!.boundaries?.exceptions ?? []} />
      )}
    </article>
  )
}
