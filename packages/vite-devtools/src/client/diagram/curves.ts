import type { Point } from '@dagrejs/dagre'
import { addTo } from '@unplugin-sage/core/util'
import type { DiagramEdge } from '../../shared/diagram/diagram.ts'

/** `x` and `y` are its top left corner. */
export interface Box extends Point {
  readonly width: number
  readonly height: number
}

/** The flat boxes in which an edge crosses the ranks between its ends. */
export type Route = readonly Box[]

const ARROW_GAP = 2
const PORT_GAP = 12
const LANE_GAP = 4

/** An SVG path for each edge. `turn` maps the page's boxes to ones that flow right, and back. */
export function curvesOf(
  edges: readonly DiagramEdge[],
  routes: readonly Route[],
  boxes: readonly Box[],
  turn: (box: Box) => Box,
): string[] {
  const ports = assignPorts(edges, routes, boxes.map(turn))
  const lanes = new Map<string, number>()

  function write(point: Point): string {
    const { x, y } = turn({ ...point, width: 0, height: 0 })
    return `${x} ${y}`
  }

  return edges.map(({ from, to, kind }, at) => {
    if (from === to) return loopOver(boxes[from], kind === 'forbids')

    const pair = `${Math.min(from, to)} ${Math.max(from, to)}`
    const lane = lanes.get(pair) ?? 0
    lanes.set(pair, lane + 1)

    const [start, end] = ports[at]
    const crossings = routes[at].flatMap(({ x, y, width }) =>
      (start.x < end.x ? [x, x + width] : [x + width, x]).map((side) => ({
        x: side,
        y: y + lane * LANE_GAP,
      })),
    )
    return curveThrough([start, ...crossings, end], write)
  })
}

interface Port extends Point {
  readonly box: Box
  /** The heights that its edges come from. */
  readonly toward: number[]
}

/** Like edges share a port, so that a box has one arrowhead of each kind rather than a heap. */
function assignPorts(
  edges: readonly DiagramEdge[],
  routes: readonly Route[],
  boxes: readonly Box[],
): Point[][] {
  const ports = new Map<string, Port>()
  const sides = new Map<string, Port[]>()

  function portOn(node: number, next: Box, kind: string, gap: number): Point {
    const box = boxes[node]
    const isRight = next.x > box.x
    const key = `${node} ${isRight} ${gap} ${kind}`
    if (!ports.has(key)) {
      ports.set(key, { x: isRight ? box.x + box.width + gap : box.x - gap, y: 0, box, toward: [] })
      addTo(sides, `${node} ${isRight}`, ports.get(key)!)
    }
    const port = ports.get(key)!
    port.toward.push(next.y + next.height / 2)
    return port
  }

  const ends = edges.map(({ from, to, kind }, at) => {
    if (from === to) return []
    return [
      portOn(from, routes[at][0] ?? boxes[to], kind, 0),
      portOn(to, routes[at].at(-1) ?? boxes[from], kind, ARROW_GAP),
    ]
  })
  for (const side of sides.values()) spread(side)
  return ends
}

/** In the order that keeps their edges from crossing at the box. */
function spread(side: Port[]): void {
  const mean = ({ toward }: Port): number => toward.reduce((sum, y) => sum + y) / toward.length
  side.sort((a, b) => mean(a) - mean(b))
  side.forEach((port, at) => {
    const { y, height } = port.box
    const step = Math.min(PORT_GAP, (height - 4) / side.length)
    port.y = y + height / 2 + (at - (side.length - 1) / 2) * step
  })
}

/** Level at every point, so that a line leaves and enters each box straight. */
function curveThrough(points: readonly Point[], write: (point: Point) => string): string {
  const curves = points.slice(1).map((point, at) => {
    const x = (points[at].x + point.x) / 2
    return `C${write({ x, y: points[at].y })} ${write({ x, y: point.y })} ${write(point)}`
  })
  return `M${write(points[0])}${curves.join('')}`
}

function loopOver({ x, y, width }: Box, isAtLeft: boolean): string {
  return `M${isAtLeft ? x + 10 : x + width - 30} ${y}c0 -15 20 -17 20 ${-ARROW_GAP}`
}
