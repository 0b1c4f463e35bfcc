import type { VNode } from 'preact'
import type { SourceFunction } from '../../shared/code.ts'
import { viewHref } from '../state/router.ts'
import { IdLink, KindMark } from '../ui/unit-link.tsx'

/** Leads to its operation's page, or if it has none, to the calls around it. */
export function FunctionLink({ code: { id, name, unit } }: { code: SourceFunction }): VNode {
  if (unit) return <IdLink id={unit} />
  return (
    <a class="unit-link" href={viewHref('calls', { of: id })} title={id}>
      <KindMark kind="function" />
      <span>{name}</span>
    </a>
  )
}
