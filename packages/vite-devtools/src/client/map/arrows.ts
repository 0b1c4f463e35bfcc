/** Which edges are drawn, and their curves. */
import { type Box, isInside } from '../../shared/map/boxes.ts'
import { byWeight, type Edge } from '../../shared/map/edges.ts'
import { isOnCycle } from '../../shared/map/levels.ts'
import { type MapState, standIn } from './address.ts'
import { directRoute, type Layout, type Point } from './layout.ts'
import { keyOf } from './plan.ts'
import { labelOf } from './words.ts'

export interface Arrow {
  readonly edge: Edge
  readonly path: string
  /** Where its weight stands. */
  readonly label: Point
  /** It closes a cycle, against the layers. */
  readonly isCyclic: boolean
  /** It belongs to what is chosen. */
  readonly isLit: boolean
}

/** More than this would hide the boxes, and slow the page. */
const MOST_UNROUTED = 400

/** `undrawn` counts the edges between boxes in view that have no arrow. */
export function arrowsOf(
  state: MapState,
  { rects, routes }: Layout,
  drawsAll: boolean,
): { arrows: Arrow[]; undrawn: number } {
  const { map, open } = state
  const levels = [...open].map((box) => map.levelOf(box))
  const all = levels.flatMap(({ edges }) => edges)
  const cyclic = new Set(
    levels.flatMap(({ upward, cycles }) =>
      [...upward].filter((edge) => isOnCycle(edge, cycles)).map(keyOf),
    ),
  )
  const isInView = ({ from, to }: Edge): boolean =>
    rects.has(from) && rects.has(to) && !isInside(from, to) && !isInside(to, from)

  const lit = new Map(
    chosenEdges(state)
      .filter(isInView)
      .map((edge) => [keyOf(edge), edge]),
  )
  const routed = new Map([...routes].map(([edge, points]) => [keyOf(edge), points]))
  const unrouted = [
    ...lit.values(),
    ...all.filter(({ standing }) => standing),
    ...(drawsAll ? all.toSorted(byWeight) : []),
  ].filter((edge) => !routed.has(keyOf(edge)))
  const drawn = new Map(
    [...routes.keys(), ...unrouted.slice(0, MOST_UNROUTED)].map((edge) => [keyOf(edge), edge]),
  )

  const findRoom = labelPlacer()
  const arrows = [...drawn]
    .sort(([a], [b]) => Number(lit.has(b)) - Number(lit.has(a)))
    .map(([key, edge]) => {
      const points = routed.get(key) ?? directRoute(rects.get(edge.from)!, rects.get(edge.to)!)
      const label = findRoom(points, edge.to === state.chosen, labelOf(edge).length)
      return { edge, path: pathOf(points), label, isCyclic: cyclic.has(key), isLit: lit.has(key) }
    })
  // The first had the choice of places for their weights, and the last are drawn on top.
  arrows.reverse()
  return { arrows, undrawn: all.filter((edge) => !drawn.has(keyOf(edge))).length }
}

function chosenEdges(state: MapState): Edge[] {
  const { map, chosen, pair } = state
  if (pair) return [map.edgeBetween(...pair) ?? []].flat()
  return chosen ? map.edgesAround(chosen, (box: Box) => standIn(state, box)).sort(byWeight) : []
}

function pathOf(points: readonly Point[]): string {
  const [start, crest, end] = points
  if (points.length === 3) {
    return `M${start.x} ${start.y}Q${start.x} ${crest.y} ${crest.x} ${crest.y}Q${end.x} ${crest.y} ${end.x} ${end.y}`
  }
  const stretches = points.slice(1).map(({ x, y }, at) => {
    const last = points[at]
    if (at % 2 === 0) return y === last.y ? '' : `V${y}`
    const half = (last.y + y) / 2
    return `C${last.x} ${half} ${x} ${half} ${x} ${y}`
  })
  return `M${start.x} ${start.y}${stretches.join('')}`
}

/** Puts each weight on its curve, where no earlier one stands. */
function labelPlacer(): (points: readonly Point[], atStart: boolean, letters: number) => Point {
  const taken: (Point & { half: number })[] = []
  return (points, atStart, letters) => {
    if (points.length === 3) return points[1]
    // The edges of a chosen box all meet there, so their weights go to their other ends.
    const [a, b] = atStart ? [points[2], points[1]] : points.slice(-3, -1)
    const far = 1 - Math.min(0.5, 28 / Math.abs(b.y - a.y))
    const onCurve = [far, far - 0.2, far + 0.16, far - 0.34].map((t) => ({
      x: a.x + (b.x - a.x) * t * t * (3 - 2 * t),
      y: a.y + (b.y - a.y) * t * (1.5 - 1.5 * t + t * t),
    }))
    // Where a long edge passes a row, it has a lane of its own.
    const inLanes = points
      .slice(2, -2)
      .flatMap(({ x, y }, at) =>
        at % 2 === 0
          ? [10, 21, 32].map((down) => ({ x, y: Math.min(y, points[at + 3].y) + down }))
          : [],
      )
    const half = 3.2 * letters + 2
    const isFree = ({ x, y }: Point): boolean =>
      !taken.some((one) => Math.abs(one.x - x) < half + one.half && Math.abs(one.y - y) < 10)
    const point = [...inLanes, ...onCurve].find(isFree) ?? onCurve[0]
    taken.push({ ...point, half })
    return point
  }
}
