import type { VNode } from 'preact'
import { rulesIn } from '../search/search.ts'
import { boundaryHref } from '../state/boundaries.ts'
import { model } from '../state/project.ts'
import { param, route, viewHref } from '../state/router.ts'
import { Clipped } from '../ui/clipped.tsx'
import { KindMark } from '../ui/unit-link.tsx'

/** Stands in for the tree of a model that has no crate. */
export function BoundaryLinks(): VNode {
  const current = `#/${route.value.path}` === viewHref('boundaries') && param('name')
  return (
    <div class="boundary-links">
      {rulesIn(model.value).map(({ kind, name }) => (
        <a
          key={`${kind} ${name}`}
          class="tree-row"
          href={boundaryHref(name)}
          aria-current={name === current || undefined}
        >
          <KindMark kind={kind} />
          <Clipped text={name} />
        </a>
      ))}
    </div>
  )
}
