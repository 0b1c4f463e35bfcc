import type { VNode } from 'preact'
import { type Diagram, type Drawn, EDGE_WORDS } from '../../shared/diagram/diagram.ts'

export function Legend({ diagram: { edges, nodes, isCut } }: { diagram: Diagram<Drawn> }): VNode {
  const drawn = new Set<string>(edges.map(({ kind }) => kind))
  const entries = Object.entries(EDGE_WORDS).filter(([kind]) => drawn.has(kind))
  return (
    <span class="legend">
      {entries.map(([kind, words]) => (
        <span key={kind}>
          <svg width="28" height="12" aria-hidden="true">
            <path class={`edge edge-${kind}`} d="M0 6H26" />
          </svg>
          {words}
        </span>
      ))}
      {isCut && (
        <span class="cut">
          Too large to draw whole: {nodes.length} nodes are shown, and +N counts the lines that one
          lacks
        </span>
      )}
    </span>
  )
}
