/**
 * Nests the plans of the open boxes. A box grows from the middle of its top edge, and pushes aside
 * only its own row and those below, so that nothing changes its order when one opens.
 */
import { addTo } from '@unplugin-sage/core/util'
import type { Box } from '../../shared/map/boxes.ts'
import type { CodeMap } from '../../shared/map/code-map.ts'
import type { Edge } from '../../shared/map/edges.ts'
import { BOX_GAP, keyOf, planOf, type Slot, widthOf } from './plan.ts'

export interface Point {
  readonly x: number
  readonly y: number
}

export interface Rect extends Point {
  readonly width: number
  readonly height: number
}

export interface Layout {
  readonly width: number
  readonly height: number
  /** In reading order, each box before those inside it. */
  readonly rects: ReadonlyMap<Box, Rect>
  /** From its start to its end. Straight and curved stretches take turns, but three make an arch. */
  readonly routes: ReadonlyMap<Edge, readonly Point[]>
}

export const BOX_HEIGHT = 42
const LAYER_GAP = 42
const PADDING = 14
const PORT_GAP = 24

/** The inside of an open box, measured from its own corner. */
interface Inside {
  readonly width: number
  readonly height: number
  readonly cells: ReadonlyMap<Box, Rect>
  readonly routes: ReadonlyMap<Edge, readonly Point[]>
}

export function layOut(map: CodeMap, top: Box, open: ReadonlySet<Box>): Layout {
  const insides = new Map<Box, Inside>()
  for (const box of [...open].sort((a, b) => b.depth - a.depth)) {
    insides.set(box, measure(map, box, insides, box === top ? PADDING : BOX_HEIGHT + 4))
  }

  const rects = new Map<Box, Rect>()
  const routes = new Map<Edge, Point[]>()
  function place(box: Box, corner: Point): void {
    const inside = insides.get(box)
    const moved = <Shape extends Point>(shape: Shape): Shape => ({
      ...shape,
      x: shape.x + corner.x,
      y: shape.y + corner.y,
    })
    for (const [edge, points] of inside?.routes ?? []) routes.set(edge, points.map(moved))
    for (const [child, cell] of inside?.cells ?? []) {
      rects.set(child, moved(cell))
      place(child, rects.get(child)!)
    }
  }
  place(top, { x: 0, y: 0 })
  const { width, height } = insides.get(top)!
  return { width, height, rects, routes }
}

function measure(map: CodeMap, box: Box, insides: ReadonlyMap<Box, Inside>, head: number): Inside {
  const level = map.levelOf(box)
  const plan = planOf(level)
  const boxIn = ({ id }: Slot): Box | undefined => (id ? map.boxes.byId.get(id) : undefined)
  const sizeOf = (slot: Slot): { width: number; height: number } =>
    insides.get(boxIn(slot)!) ?? { width: slot.width, height: BOX_HEIGHT }

  // Each slot's rectangle, and the bottom of its row.
  const spots = new Map<Slot, Rect & { floor: number }>()
  // Edges that cross a wide level run flat, and need more room to be told apart.
  const widest = plan.rows.reduce((most, row) => Math.max(most, row.length), 0)
  const layerGap = LAYER_GAP + 3 * Math.max(0, widest - 8)
  let bottom = head
  plan.rows.forEach((row, at) => {
    const y = at === 0 ? head : bottom + (at < plan.linkedRows ? layerGap : BOX_GAP)
    bottom = y + Math.max(...row.map((slot) => sizeOf(slot).height))
    let shift = -row.reduce((sum, slot) => sum + sizeOf(slot).width - slot.width, 0) / 2
    for (const slot of row) {
      const { width, height } = sizeOf(slot)
      spots.set(slot, { x: slot.x - slot.width / 2 + shift, y, width, height, floor: bottom })
      shift += width - slot.width
    }
  })

  const left = [...spots.values()].reduce((least, { x }) => Math.min(least, x), Infinity)
  const right = [...spots.values()].reduce((most, { x, width }) => Math.max(most, x + width), left)
  const width = Math.max(widthOf(box), right - left + 2 * PADDING)
  const cells = new Map<Box, Rect & { floor: number }>()
  for (const [slot, spot] of spots) {
    spots.set(slot, { ...spot, x: spot.x + (width - left - right) / 2 })
    if (slot.id) cells.set(boxIn(slot)!, spots.get(slot)!)
  }

  const ways = level.edges.flatMap((edge) => {
    const between = plan.routes.get(keyOf(edge))?.map((slot) => spots.get(slot)!)
    const ends = [cells.get(edge.from)!, cells.get(edge.to)!].sort((a, b) => a.y - b.y)
    return between ? { edge, stops: [ends[0], ...between, ends[1]] } : []
  })
  const [exits, entries] = [portsOf(ways, 0, 1), portsOf(ways, -1, -2)]
  const routes = ways.map(({ edge, stops }): [Edge, Point[]] => {
    const points = stops.flatMap((stop, at) => {
      if (at === 0) return upright(exits.get(edge)!, stop.y + stop.height, stop.floor)
      if (at < stops.length - 1) return upright(stop.x, stop.y, stop.floor)
      return upright(entries.get(edge)!, stop.y, stop.y)
    })
    return [edge, level.upward.has(edge) ? points.reverse() : points]
  })
  for (const edge of level.edges.filter((one) => plan.sideways.has(keyOf(one)))) {
    routes.push([edge, directRoute(cells.get(edge.from)!, cells.get(edge.to)!)])
  }
  return { width, height: bottom + PADDING, cells, routes: new Map(routes) }
}

const upright = (x: number, top: number, bottom: number): Point[] => [
  { x, y: top },
  { x, y: bottom },
]

export const middleOf = ({ x, width }: Rect): number => x + width / 2

/** Where each edge meets the box at one of its ends: towards its next stop, and clear of the others. */
function portsOf(
  ways: readonly { edge: Edge; stops: readonly Rect[] }[],
  end: number,
  next: number,
): Map<Edge, number> {
  const byBox = new Map<Rect, { edge: Edge; x: number }[]>()
  for (const { edge, stops } of ways) {
    const [own, other] = [stops.at(end)!, stops.at(next)!]
    // Of two boxes, the narrower decides where the edge runs.
    const share = own.width > 2 * other.width ? 1 : 0.35
    addTo(byBox, own, { edge, x: middleOf(own) + (middleOf(other) - middleOf(own)) * share })
  }

  const ports = new Map<Edge, number>()
  for (const [{ x, width }, wanted] of byBox) {
    const gap = Math.min(PORT_GAP, (width - 2 * PADDING) / wanted.length)
    let least = x + PADDING
    wanted.sort((a, b) => a.x - b.x)
    wanted.forEach((port, at) => {
      const most = x + width - PADDING - gap * (wanted.length - 1 - at)
      ports.set(port.edge, Math.min(most, Math.max(least, port.x)))
      least = ports.get(port.edge)! + gap
    })
  }
  return ports
}

/** Over whatever lies between. Edges in opposite directions keep to their own sides. */
export function directRoute(from: Rect, to: Rect): Point[] {
  const side = to.y > from.y || (to.y === from.y && to.x > from.x) ? -9 : 9
  const portOf = (own: Rect, other: Rect): number => {
    const reach = own.width / 2 - 24
    const lean = (middleOf(other) - middleOf(own)) / (own.width > 2 * other.width ? 1 : 8)
    return middleOf(own) + Math.max(-reach, Math.min(reach, lean)) + side
  }
  const isDown = to.y >= from.y + from.height
  const isUp = from.y >= to.y + to.height
  const start = { x: portOf(from, to), y: isDown ? from.y + from.height : from.y }
  const end = { x: portOf(to, from), y: isUp ? to.y + to.height : to.y }
  if (isDown || isUp) return [start, start, end, end]

  // Side by side, so it arches over both.
  const crest = {
    x: (start.x + end.x) / 2,
    y: Math.min(start.y, end.y) - BOX_HEIGHT / 2 + side / 2,
  }
  return [start, crest, end]
}
