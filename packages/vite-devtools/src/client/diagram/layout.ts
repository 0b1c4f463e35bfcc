import { Graph, layout, type Point } from '@dagrejs/dagre'
import { addTo } from '../../shared/collections.ts'
import { type Diagram, labelOf } from '../../shared/diagram/diagram.ts'

export interface Box extends Point {
  readonly width: number
  readonly height: number
}

export interface Layout {
  readonly width: number
  readonly height: number
  /** By node. `x` and `y` are the top left corner. */
  readonly boxes: readonly Box[]
  /** An SVG path for each edge. */
  readonly paths: readonly string[]
}

/** Labels are set in a monospace font, so counting measures them. */
const NAME_CHARACTER = 7.3
const OWNER_CHARACTER = 6.1
const LONGEST_LABEL = 36
export const LABEL_INSET = 32
const MARGIN = 20
const ARROW_GAP = 2

export function shorten(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label
}

/** Equal for diagrams that have the same layout, as most do across an edit. */
export function shapeOf({ nodes, edges }: Diagram): string {
  return JSON.stringify([nodes.map(labelOf), edges])
}

export function layOut({ nodes, edges }: Diagram): Layout {
  const graph = new Graph({ multigraph: true })
  const spacing = { nodesep: 16, edgesep: 10, ranksep: 56, marginx: MARGIN, marginy: MARGIN }
  graph.setGraph({ rankdir: 'LR', ...spacing })

  nodes.map(labelOf).forEach(({ name, owner }, at) => {
    const text = Math.max(
      shorten(name).length * NAME_CHARACTER,
      shorten(owner).length * OWNER_CHARACTER,
    )
    graph.setNode(`n${at}`, { width: Math.ceil(LABEL_INSET + text + 12), height: owner ? 40 : 32 })
  })
  edges.forEach(({ from, to, kind }, at) => {
    // Calls decide the order; a prohibition goes where it can.
    if (from !== to)
      graph.setEdge(`n${from}`, `n${to}`, { weight: kind === 'forbids' ? 1 : 3 }, `e${at}`)
  })
  layout(graph)

  const boxes = nodes.map((_node, at): Box => {
    const { x, y, width, height } = graph.node(`n${at}`) as Box
    return { x: x - width / 2, y: y - height / 2, width, height }
  })
  const routes = edges.map(({ from, to }, at) =>
    from === to ? [] : (graph.edge(`n${from}`, `n${to}`, `e${at}`).points as Point[]).slice(1, -1),
  )
  const ports = assignPorts(edges, routes, boxes)
  const paths = edges.map(({ from, to, kind }, at) =>
    from === to
      ? loopOver(boxes[from], kind === 'forbids')
      : curveThrough(ports[at][0], routes[at], ports[at][1]),
  )
  const { width = 0, height = 0 } = graph.graph()
  return { width, height, boxes, paths }
}

/** Edges meet a box at its sides, spread out in the order that keeps them from crossing there. */
function assignPorts(
  edges: Diagram['edges'],
  routes: readonly Point[][],
  boxes: readonly Box[],
): Point[][] {
  const sides = new Map<string, { box: Box; port: Point; toward: number }[]>()

  function portOn(node: number, toward: Point, gap: number): Point {
    const box = boxes[node]
    const isRight = toward.x > box.x + box.width / 2
    const port = { x: isRight ? box.x + box.width + gap : box.x - gap, y: 0 }
    addTo(sides, `${node} ${isRight}`, { box, port, toward: toward.y })
    return port
  }

  const ports = edges.map(({ from, to }, at) =>
    from === to ? [] : [portOn(from, routes[at][0], 0), portOn(to, routes[at].at(-1)!, ARROW_GAP)],
  )
  for (const side of sides.values()) {
    side.sort((a, b) => a.toward - b.toward)
    side.forEach(({ box, port }, at) => {
      const step = Math.min(10, (box.height - 8) / side.length)
      port.y = box.y + box.height / 2 + (at - (side.length - 1) / 2) * step
    })
  }
  return ports
}

/** Level at every point, so that a line leaves and enters each box straight. */
function curveThrough(start: Point, route: readonly Point[], end: Point): string {
  // The layout's points lie by turns between two columns and in one. Only the latter avoid boxes.
  const points = [start, ...route.filter((_point, at) => at % 2 === 1), end]
  const curves = points.slice(1).map(({ x, y }, at) => {
    const middle = (points[at].x + x) / 2
    return `C${middle} ${points[at].y} ${middle} ${y} ${x} ${y}`
  })
  return `M${start.x} ${start.y}${curves.join('')}`
}

function loopOver({ x, y, width }: Box, isAtLeft: boolean): string {
  return `M${isAtLeft ? x + 10 : x + width - 30} ${y}c0 -17 20 -19 20 ${-ARROW_GAP}`
}
