import type { Effect } from '@unplugin-sage/core/model'
import type { VNode } from 'preact'
import type { Reach } from '../../shared/map/effects.ts'
import { HOW } from './words.ts'

const RING = 'm6 1a5 5 0 1 0 0 10a5 5 0 0 0 0-10'

/** In relative steps from the corner of a square of 12, so that a row of them is one path. */
const PATHS: Record<Effect, string> = {
  network: `${RING}c-3 3-3 7 0 10c3-3 3-7 0-10m-5 5h10`,
  storage: 'm1 2h10v2.5h-10zm1 2.5v6h8v-6m-5 2.5h2',
  database: 'm2 3c0-2.4 8-2.4 8 0s-8 2.4-8 0v6c0 2.4 8 2.4 8 0v-6',
  filesystem: 'm1 2h4l1 2h5v6h-10z',
  process: 'm1.5 2.5l3.5 3.5l-3.5 3.5m5 .5h4.5',
  environment: 'm1 3.5h10m-10 5h10m-7-7v4m4 1v4',
  time: `${RING}m0 2.5v2.5l2 1`,
  random: 'm1.5 1.5h9v9h-9zm2.5 2.5h.1m1.9 2h.1m1.9 2h.1',
  dom: 'm1 2h10v8h-10zm0 2.5h10',
  console: 'm1.5 3h9m-9 3h6m-6 3h8',
}
const STEP = 13

type Shown = Pick<Reach, 'effect' | 'how'>

/** A map has thousands of icons, which would be slow to paint with an element for each. */
export function EffectIcons({ reaches }: { reaches: readonly Shown[] }): VNode {
  const pathOf = (wanted: string): string =>
    reaches
      .map(({ effect, how }, at) => (how === wanted ? `M${at * STEP} 0${PATHS[effect]}` : ''))
      .join('')
  return (
    <svg class="effects" width={reaches.length * STEP} height="12" aria-hidden="true">
      <title>{reaches.map(({ effect, how }) => `${effect}, ${HOW[how]}`).join('\n')}</title>
      {[...new Set(reaches.map(({ how }) => how))].map((how) => (
        <path key={how} class={how} d={pathOf(how)} />
      ))}
    </svg>
  )
}

/** The one whose icon was clicked, if any. */
export function effectAt(
  { target, clientX }: MouseEvent,
  reaches: readonly Shown[] = [],
): Effect | undefined {
  const row = (target as Element).closest('.effects')?.getBoundingClientRect()
  return row && reaches[Math.floor(((clientX - row.left) / row.width) * reaches.length)]?.effect
}
