import type { VNode } from 'preact'
import type { ProjectMessage } from '../../shared/protocol.ts'
import { formatCount, Section } from '../ui/blocks.tsx'
import { ProblemList } from './problem.tsx'

type Props = ProjectMessage['excused'] & { first?: number; title?: string }

/** Faults that fail no build, and are faults all the same. */
export function Excused({
  problems,
  total,
  first,
  title = 'Excused by the baseline',
}: Props): VNode | null {
  if (total === 0) return null
  return (
    <Section title={title} count={total}>
      <div class="excused-problems">
        <ProblemList problems={problems} first={first} />
      </div>
      {total > problems.length && (
        <p class="dim">The baseline's file has {formatCount(total - problems.length)} more.</p>
      )}
    </Section>
  )
}
