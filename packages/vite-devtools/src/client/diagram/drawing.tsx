import type { VNode } from 'preact'
import { useState } from 'preact/hooks'
import {
  type Diagram,
  type DiagramNode,
  EDGE_WORDS,
  type Drawn,
} from '../../shared/diagram/diagram.ts'
import type { Label } from '../../shared/diagram/labels.ts'
import { KIND_LETTERS } from '../ui/unit-link.tsx'
import type { Box } from './curves.ts'
import { LABEL_INSET, type Layout } from './layout.ts'

interface Props<Item extends Drawn> {
  diagram: Diagram<Item>
  layout: Layout
  hrefOf: (unit: Item) => string
}

export function Drawing<Item extends Drawn>({ diagram, layout, hrefOf }: Props<Item>): VNode {
  const { nodes, edges } = diagram
  const [pointed, setPointed] = useState<number>()
  const near = edges.filter(({ from, to }) => from === pointed || to === pointed)
  const neighbours = new Set([pointed, ...near.flatMap(({ from, to }) => [from, to])])
  const fadeUnless = (isNear: boolean): string => (pointed === undefined || isNear ? '' : 'faded')

  return (
    <>
      {edges.map((edge, at) => (
        <path
          key={at}
          class={`edge edge-${edge.kind} ${fadeUnless(near.includes(edge))}`}
          d={layout.paths[at]}
        >
          <title>{`${nodes[edge.from].unit.id} ${EDGE_WORDS[edge.kind]} ${nodes[edge.to].unit.id}`}</title>
        </path>
      ))}
      {nodes.map((node, at) => (
        <a
          key={at}
          class={`node node-${node.role} kind-${node.unit.kind} ${fadeUnless(neighbours.has(at))}`}
          href={hrefOf(node.unit)}
          aria-label={node.unit.id}
          onPointerMove={() => setPointed(at)}
          onPointerLeave={() => setPointed(undefined)}
          onFocus={() => setPointed(at)}
          onBlur={() => setPointed(undefined)}
        >
          <NodeBox node={node} label={layout.labels[at]} box={layout.boxes[at]} />
        </a>
      ))}
    </>
  )
}

function NodeBox(props: { node: DiagramNode; label: Label; box: Box }): VNode {
  const { unit, leftOut } = props.node
  const { name, owner } = props.label
  const { x, y, width, height } = props.box
  const middle = height / 2
  return (
    <g transform={`translate(${x} ${y})`}>
      <title>{leftOut ? `${unit.id}\nIts lines to ${leftOut} more are not drawn.` : unit.id}</title>
      <rect class="box" width={width} height={height} rx="7" />
      <rect class="mark" x="9" y={middle - 8} width="16" height="16" rx="4" />
      <text class="letter" x="17" y={middle + 3.5}>
        {KIND_LETTERS[unit.kind]}
      </text>
      {owner && (
        <text class="owner" x={LABEL_INSET} y="16">
          {owner}
        </text>
      )}
      <text class="name" x={LABEL_INSET} y={owner ? 31 : middle + 4}>
        {name}
      </text>
      {leftOut && (
        <text class="left-out" x={width - 8} y={middle + 4}>
          +{leftOut}
        </text>
      )}
    </g>
  )
}

const MARKERS = {
  arrow: 'M1 1.5 9 5 1 8.5Z',
  hollow: 'M1 1 9 5 1 9Z',
  stop: 'M5 1a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM2.2 2.2l5.6 5.6',
}

/** The ends of edges, for every diagram on the page. */
export function Markers(): VNode {
  return (
    <svg class="markers" aria-hidden="true">
      {Object.entries(MARKERS).map(([name, path]) => (
        <marker
          key={name}
          id={`marker-${name}`}
          viewBox="0 0 10 10"
          refX="8.5"
          refY="5"
          markerWidth={name === 'arrow' ? 9 : 12}
          markerHeight={name === 'arrow' ? 9 : 12}
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d={path} />
        </marker>
      ))}
    </svg>
  )
}
