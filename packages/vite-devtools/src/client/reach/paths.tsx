import type { Operation } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { CallFault } from '../../shared/functions/call-map.ts'
import type { ChainStep } from '../../shared/functions/reach.ts'
import type { Reach } from '../../shared/reach.ts'
import { ClauseLink, ClauseText } from '../sections/clauses.tsx'
import { boundaryHref } from '../state/boundaries.ts'
import { viewHref } from '../state/router.ts'
import { Rows, Status } from '../ui/blocks.tsx'
import { PlaceLink } from '../ui/place.tsx'
import { UnitLink } from '../ui/unit-link.tsx'
import { FunctionLink } from './function-link.tsx'

const DOUBTS = { candidate: 'one of several candidates', name: 'matches by name alone' }

export function PermittedPath({ from, reach }: { from: Operation; reach: Reach }): VNode {
  const { dispatch, path = [] } = reach
  return (
    <section aria-label="Path">
      {dispatch && (
        <>
          <UnitLink unit={from} show="id" />
          <div class="step dim">dispatches to</div>
        </>
      )}
      <UnitLink unit={dispatch ?? path[0].clause.declaredBy} show="id" />
      <Rows class="steps" items={path} first={50}>
        {({ clause, callee }) => (
          <>
            <div class="step">
              <ClauseText clause={clause} />
              {callee !== clause.targets.declaration && <span class="tag">override</span>}
              <ClauseLink clause={clause} />
            </div>
            <UnitLink unit={callee} show="id" />
          </>
        )}
      </Rows>
    </section>
  )
}

export function Chain(props: { chain: readonly ChainStep[]; isCurrent: boolean }): VNode {
  const { chain, isCurrent } = props
  return (
    <div>
      <FunctionLink code={chain[0].caller} />
      <Rows class="steps" items={chain} first={50}>
        {({ caller, callee, verb = 'calls', line, doubt, fault }) => (
          <>
            <div class="step">
              <span class="dim">{verb}</span>
              <PlaceLink place={line ? { ...caller, line } : callee} whole isCurrent={isCurrent} />
              {doubt && <Status tone="gap">{DOUBTS[doubt]}</Status>}
              {fault && <Fault fault={fault} />}
            </div>
            <FunctionLink code={callee} />
          </>
        )}
      </Rows>
    </div>
  )
}

function Fault({
  fault: { rule, isBoundary, isOfImport, excusedBy },
}: {
  fault: CallFault
}): VNode {
  return (
    <a
      class={`fault ${excusedBy ? 'warning' : 'failed'}`}
      href={isBoundary ? boundaryHref(rule) : viewHref('problems')}
    >
      {isOfImport && 'its import '}breaks <code>{rule}</code>
      {excusedBy && `, excused by ${excusedBy}`}
    </a>
  )
}
