/** Where the children of one box go while all of them are closed. */
import { Graph, type GraphLabel, layout, type NodeLabel, type Point } from '@dagrejs/dagre'
import { cached } from '@unplugin-sage/core/util'
import type { Box } from '../../shared/map/boxes.ts'
import { byWeight, type Edge } from '../../shared/map/edges.ts'
import { type Level, mainEdges } from '../../shared/map/levels.ts'

/** A place in a row: for the box with that id, or for an edge that passes. `x` is its middle. */
export interface Slot {
  readonly id?: string
  x: number
  readonly width: number
}

export interface Plan {
  /** Each from left to right. */
  readonly rows: readonly (readonly Slot[])[]
  /** How many of the first rows have edges between them. */
  readonly linkedRows: number
  /** The keys of the edges that are drawn within a row. */
  readonly sideways: ReadonlySet<string>
  /** By `keyOf` each edge that is drawn: its slots in the rows between its ends, from the top. */
  readonly routes: ReadonlyMap<string, readonly Slot[]>
}

export const BOX_GAP = 14
const WIDEST_GAP = 40
/** Among more boxes than this, edges would be a tangle, and would take too long to route. */
const MOST_ROUTED_BOXES = 32
const MOST_ROUTED_EDGES = 60
const LONGEST_NAME = 32
/** Names are set in a monospace font, so counting measures them. */
const CHARACTER = 7.3
const MOST_REMEMBERED = 200

export const keyOf = ({ from, to }: Edge): string => `${from.id}\0${to.id}`

/** Either end of a name may be what tells it from another. */
export function shortName({ name }: Box): string {
  const half = LONGEST_NAME / 2
  return name.length > LONGEST_NAME ? `${name.slice(0, half - 1)}…${name.slice(-half)}` : name
}

export const hasCount = ({ kind, size }: Box): boolean => size > 0 && kind !== 'file'

export function widthOf(box: Box): number {
  const count = hasCount(box) ? String(box.size).length + 1 : 0
  return Math.max(136, Math.ceil((shortName(box).length + count) * CHARACTER) + 40)
}

/** By shape, which most edits leave as it is. */
const remembered = new Map<string, Plan>()

export const planOf = cached((level: Level): Plan => {
  const { order, layers, loners } = level
  const main = order.length > MOST_ROUTED_BOXES ? [] : mainEdges(level)
  const heaviest = new Set(main.toSorted(byWeight).slice(0, MOST_ROUTED_EDGES))
  // In the order of the code, so that a change of weights moves no box.
  const edges = main.filter((edge) => heaviest.has(edge))
  const sized = [...layers, loners].map((layer) => layer.map((box) => [box.id, widthOf(box)]))
  const shape = JSON.stringify([sized, edges.map((edge) => [keyOf(edge), level.upward.has(edge)])])

  const plan = remembered.get(shape) ?? (edges.length > 0 ? route(level, edges) : pack(level))
  remembered.delete(shape)
  remembered.set(shape, plan)
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!)
  return plan
})

/** Rows about as wide as a screen has room for, each centred on `middle`. */
function wrap(boxes: readonly Box[], room: number, middle = 0): Slot[][] {
  const rows: Slot[][] = []
  const ends: number[] = []
  for (const box of boxes) {
    const width = widthOf(box)
    if (rows.length === 0 || ends.at(-1)! + width > room) {
      rows.push([])
      ends.push(0)
    }
    rows.at(-1)!.push({ id: box.id, x: ends.at(-1)! + width / 2, width })
    ends[ends.length - 1] += width + BOX_GAP
  }
  return rows.map((row, at) =>
    row.map((slot) => ({ ...slot, x: slot.x + middle - (ends[at] - BOX_GAP) / 2 })),
  )
}

const roomFor = (count: number): number => Math.min(1000, Math.max(460, 230 * Math.sqrt(count)))

function pack({ order, layers, loners }: Level): Plan {
  const room = roomFor(order.length + loners.length)
  // Dozens of thin layers would make a tower, so those only keep their order.
  const groups = layers.length > 12 ? [layers.flat()] : layers
  const rows = [...groups, loners].flatMap((group) => wrap(group, room))
  return { rows, linkedRows: 0, sideways: new Set(), routes: new Map() }
}

function route({ layers, loners, upward }: Level, wanted: readonly Edge[]): Plan {
  const ranked = layers.flatMap((layer) => wrap(layer, 860))
  const ranks = new Map(ranked.flatMap((row, at) => row.map(({ id }) => [id, at])))
  const edges = wanted.filter(({ from, to }) => ranks.get(from.id) !== ranks.get(to.id))

  const graph = new Graph({ multigraph: true })
  // Dagre keeps a rank free between each two for labels, and has a root of its own above all.
  const ranker = (inner: Graph<GraphLabel, NodeLabel>): void => {
    for (const name of inner.nodes()) inner.node(name).rank = 2 * (rankOf.get(name) ?? -1) + 2
  }
  graph.setGraph({ nodesep: BOX_GAP + 4, edgesep: 14, ranker })
  const names = new Map(ranked.flat().map(({ id }, at) => [id, `n${at}`]))
  const rankOf = new Map([...names].map(([id, name]) => [name, ranks.get(id)!]))
  for (const { id, width } of ranked.flat()) graph.setNode(names.get(id)!, { width, height: 1 })

  const downward = edges.map((edge, at) => {
    const [v, w] = upward.has(edge) ? [edge.to, edge.from] : [edge.from, edge.to]
    return { v: names.get(v.id)!, w: names.get(w.id)!, name: `e${at}` }
  })
  for (const edge of downward) graph.setEdge(edge, {})
  layout(graph, { useDynamic: false })

  const rows: Slot[][] = ranked.map((row) =>
    row.map((slot) => ({ ...slot, x: (graph.node(names.get(slot.id)!) as Point).x })),
  )
  const routes = new Map(
    edges.map((edge, at) => {
      const points = (graph.edge(downward[at]).points as Point[]).slice(1, -1)
      const slots = points.flatMap(({ x }, step) => (step % 2 === 1 ? { x, width: 0 } : []))
      slots.forEach((slot, step) => rows[rankOf.get(downward[at].v)! + 1 + step].push(slot))
      return [keyOf(edge), slots]
    }),
  )
  const { width = 0 } = graph.graph() as GraphLabel
  for (const row of rows) gather(row, width / 2)
  straighten(rows, [...routes.values()])

  const rest = wrap(loners, Math.max(width, 640), width / 2)
  const sideways = new Set(wanted.map(keyOf).filter((key) => !routes.has(key)))
  return { rows: [...rows, ...rest], linkedRows: rows.length, sideways, routes }
}

/** Dagre spreads a row out to keep long edges straight. On a screen, the room matters more. */
function gather(row: Slot[], middle: number): void {
  row.sort((a, b) => a.x - b.x)
  const gaps = row.map((slot, at) =>
    at === 0 ? 0 : slot.x - slot.width / 2 - row[at - 1].x - row[at - 1].width / 2,
  )
  let closed = 0
  row.forEach((slot, at) => (slot.x -= closed += Math.max(0, gaps[at] - WIDEST_GAP)))

  const [first, last] = [row[0], row.at(-1)!]
  const offset = middle - (first.x - first.width / 2 + last.x + last.width / 2) / 2
  for (const slot of row) slot.x += offset
}

/** Moves the slots of each long edge towards each other, as far as their neighbours leave room. */
function straighten(rows: readonly Slot[][], routes: readonly Slot[][]): void {
  const neighbours = new Map(
    rows.flatMap((row) => row.map((slot, at) => [slot, [row[at - 1], row[at + 1]]])),
  )
  for (let pass = 0; pass < 30; pass++) {
    for (const slots of routes) {
      const mean = slots.reduce((sum, { x }) => sum + x, 0) / slots.length
      for (const slot of slots) {
        const [left, right]: (Slot | undefined)[] = neighbours.get(slot)!
        const least = left ? left.x + left.width / 2 + BOX_GAP : -Infinity
        const most = right ? right.x - right.width / 2 - BOX_GAP : Infinity
        slot.x = Math.min(most, Math.max(least, mean))
      }
    }
  }
}
