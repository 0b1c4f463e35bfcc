/** Places nodes in ranks. All geometry here runs left to right; `down` mirrors it at the end. */
import { Graph, layout, type Point } from '@dagrejs/dagre'
import { type Diagram, type Drawn, isProhibition } from '../../shared/diagram/diagram.ts'
import { type Label, shortLabelsOf } from '../../shared/diagram/labels.ts'
import { type Box, curvesOf, type Route } from './curves.ts'

export type Flow = 'right' | 'down'

export interface Layout {
  readonly width: number
  readonly height: number
  /** By node. */
  readonly boxes: readonly Box[]
  readonly labels: readonly Label[]
  /** An SVG path for each edge. */
  readonly paths: readonly string[]
}

/** Labels are set in a monospace font, so counting measures them. */
const NAME_CHARACTER = 7.3
const OWNER_CHARACTER = 6.1
export const LABEL_INSET = 32
const MARGIN = 20
const NODE_GAP = 14
const RANK_GAPS = { right: 56, down: 48 }
const NARROWEST_ROW = 640

/** Equal for diagrams that have the same layout, as most do across an edit. */
export function shapeOf({ nodes, edges }: Diagram<Drawn>): string {
  return JSON.stringify([shortLabelsOf(nodes), nodes.map(({ leftOut }) => leftOut), edges])
}

export function layOut({ nodes, edges }: Diagram<Drawn>, flow: Flow): Layout {
  const turn = (box: Box): Box =>
    flow === 'right' ? box : { x: box.y, y: box.x, width: box.height, height: box.width }
  const labels = shortLabelsOf(nodes)
  const sizes = labels.map((label, at) => sizeOf(label, nodes[at].leftOut))
  const { ranked, routes } = rank(sizes.map(turn), edges, RANK_GAPS[flow])

  const placed = new Map([...ranked].map(([node, box]) => [node, turn(box)]))
  const boxes = placeLoners(sizes, placed)
  const crossings = routes.flatMap((route) => route.map(turn))
  const { width, height } = extentOf([...boxes, ...crossings])
  const paths = curvesOf(edges, routes, boxes, turn)
  return { width: width + MARGIN, height: height + MARGIN, boxes, labels, paths }
}

function sizeOf({ name, owner }: Label, leftOut: number | undefined): Box {
  const words = Math.max(name.length * NAME_CHARACTER, owner.length * OWNER_CHARACTER)
  const text = words + (leftOut ? ` +${leftOut}`.length * NAME_CHARACTER : 0)
  return { x: 0, y: 0, width: Math.ceil(LABEL_INSET + text + 12), height: owner ? 40 : 32 }
}

/** Lays out the nodes that have an edge to another. Edges between one pair share a route. */
function rank(
  sizes: readonly Box[],
  edges: Diagram['edges'],
  ranksep: number,
): { ranked: Map<number, Box>; routes: Route[] } {
  const graph = new Graph()
  graph.setGraph({
    rankdir: 'LR',
    nodesep: NODE_GAP,
    edgesep: 10,
    ranksep,
    marginx: MARGIN,
    marginy: MARGIN,
  })

  // Calls decide the order, so they go in first. A prohibition goes where it can.
  const ordered = edges.toSorted(
    (a, b) => Number(isProhibition(a.kind)) - Number(isProhibition(b.kind)),
  )
  for (const { from, to, kind } of ordered) {
    if (from === to || graph.hasEdge(`${from}`, `${to}`) || graph.hasEdge(`${to}`, `${from}`)) {
      continue
    }
    graph.setNode(`${from}`, { ...sizes[from] }).setNode(`${to}`, { ...sizes[to] })
    graph.setEdge(`${from}`, `${to}`, { weight: isProhibition(kind) ? 1 : 3 })
  }
  if (graph.nodeCount() > 0) layout(graph)

  // Dagre's margin counts from the nodes, but an edge may pass above them all.
  const bends = graph.edges().flatMap((edge) => graph.edge(edge).points as Point[])
  const drop = bends.reduce((most, { y }) => Math.max(most, MARGIN - y), 0)

  // Each box is as wide as its rank, so that no edge has to pass a wider neighbour.
  const centres = graph.nodes().map((name) => [Number(name), graph.node(name) as Box] as const)
  const widths = new Map<number, number>()
  for (const [, { x, width }] of centres) widths.set(x, Math.max(width, widths.get(x) ?? 0))
  function boxAround({ x, y }: Point, height = 0): Box {
    const width = widths.get(x) ?? 0
    return { x: x - width / 2, y: y + drop - height / 2, width, height }
  }

  function routeOf({ from, to }: Diagram['edges'][number]): Route {
    if (from === to) return []
    const forward = graph.edge(`${from}`, `${to}`)?.points as Point[] | undefined
    const points = forward ?? (graph.edge(`${to}`, `${from}`).points as Point[]).toReversed()
    return points
      .slice(1, -1)
      .filter(({ x }) => widths.has(x))
      .map((point) => boxAround(point))
  }

  return {
    ranked: new Map(centres.map(([node, centre]) => [node, boxAround(centre, centre.height)])),
    routes: edges.map(routeOf),
  }
}

/** The other nodes go in rows underneath. In a rank of their own, they would make a tall tower. */
function placeLoners(sizes: readonly Box[], placed: ReadonlyMap<number, Box>): Box[] {
  const { width, height } = extentOf([...placed.values()])
  let x = MARGIN
  let y = height + MARGIN * (placed.size > 0 ? 2 : 1)
  return sizes.map((size, node) => {
    if (placed.has(node)) return placed.get(node)!
    if (x + size.width > Math.max(width, NARROWEST_ROW)) {
      x = MARGIN
      y += 40 + NODE_GAP
    }
    const box = { ...size, x, y }
    x += size.width + NODE_GAP
    return box
  })
}

function extentOf(boxes: readonly Box[]): { width: number; height: number } {
  return {
    width: boxes.reduce((most, { x, width }) => Math.max(most, x + width), 0),
    height: boxes.reduce((most, { y, height }) => Math.max(most, y + height), 0),
  }
}
