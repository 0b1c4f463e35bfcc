import { signal } from '@preact/signals'
import type { ComponentChildren, VNode } from 'preact'
import { formatCount } from '../ui/blocks.tsx'
import { moveFocus } from '../ui/focus.ts'

/** A panel that is both narrow and short has room for one of the two. */
const shown = signal<'calls' | 'findings'>('calls')

/** How often the selected call was asked to be shown. */
export const reveals = signal(0)

/** Brings the tree into sight, and gives it the keyboard. */
export function showCalls(): void {
  shown.value = 'calls'
  reveals.value++
  const panes = document.querySelector<HTMLElement>('.trace')!
  // A hidden tree takes no focus, so this cannot wait for a render.
  panes.dataset.shown = 'calls'
  moveFocus(panes.querySelector('[role=tree]'))
}

/** `children` are the tree, and then the findings. */
export function Panes(props: { findings: number; children: ComponentChildren }): VNode {
  const labels = { calls: 'Calls', findings: `Findings (${formatCount(props.findings)})` }
  return (
    <div class="trace" data-shown={shown.value}>
      <div class="pane-switch" role="group" aria-label="Pane">
        {(['calls', 'findings'] as const).map((pane) => (
          <button
            key={pane}
            type="button"
            aria-pressed={shown.value === pane}
            onClick={() => (shown.value = pane)}
          >
            {labels[pane]}
          </button>
        ))}
      </div>
      {props.children}
    </div>
  )
}
