import type { VNode } from 'preact'
import { project } from '../state/project.ts'
import { formatCount } from '../ui/blocks.tsx'

/** How much of the model the code was held to. */
export function Coverage(): VNode | null {
  const { coverage } = project.value!
  if (!coverage) return null

  const ofMethods = (count: number): string =>
    `${formatCount(count)} of ${formatCount(coverage.methods)}`
  const figures = [
    [ofMethods(coverage.anchored), 'methods anchored', 'An annotation names them.'],
    [ofMethods(coverage.executable), 'with a body', 'Their calls were checked.'],
    [coverage.checkedCalls, 'calls checked', 'Calls from one operation to another.'],
    [coverage.undecidedCalls, 'undecided', 'They may break an envelope. Each is a gap.'],
    [coverage.unresolvedCalls, 'unresolved', 'Their target is unknown, as with a callback.'],
    [
      coverage.unanchoredCalls,
      'unanchored',
      'Calls of operations from code that no envelope holds.',
    ],
  ] as const
  return (
    <ul class="figures" aria-label="Coverage">
      {figures.map(([figure, label, meaning]) => (
        <li key={label} title={meaning}>
          <strong>{typeof figure === 'number' ? formatCount(figure) : figure}</strong> {label}
        </li>
      ))}
    </ul>
  )
}
