import type { CallClause } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import { highlight } from '../code/highlight.tsx'
import { model } from '../state/project.ts'
import { Rows } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'
import { RangeLink } from '../ui/place.tsx'
import { UnitLink } from '../ui/unit-link.tsx'

interface Props {
  clause: CallClause
}

export function ClauseText({ clause: { declaredBy, node } }: Props): VNode {
  return <code class="clause">{highlight(declaredBy.module.source, node, declaredBy.module)}</code>
}

export function ClauseLink({ clause: { declaredBy, node } }: Props): VNode {
  return <RangeLink source={declaredBy.module.source} range={node} />
}

export function ProhibitionRows({ clauses }: { clauses: readonly CallClause[] }): VNode {
  const show = model.value.crates.size > 1 ? 'crate' : 'short'
  return (
    <Rows items={clauses}>
      {(clause) => (
        <>
          <UnitLink unit={clause.declaredBy} show={show} />
          <span class="never">
            <Icon name="forbidden" />
            must never reach
          </span>
          <UnitLink unit={clause.targets.declaration} show={show} />
          {clause.targets.owner !== clause.targets.declaration.owner && (
            <span class="dim">
              on <UnitLink unit={clause.targets.owner} />
            </span>
          )}
          {clause.targets.branches.length > 0 && <span class="dim">or an override</span>}
          <ClauseLink clause={clause} />
        </>
      )}
    </Rows>
  )
}
