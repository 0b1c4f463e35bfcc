/** Puts the children of one box in layers, so that edges lead downwards. */
import { groupBy, stronglyConnected } from '@unplugin-sage/core/util'
import type { Box } from './boxes.ts'
import { byWeight, type Edge } from './edges.ts'

export interface Level {
  /** The boxes that have an edge, so that little weight leads from a later to an earlier one. */
  readonly order: readonly Box[]
  /** From the top down. */
  readonly layers: readonly (readonly Box[])[]
  /** Those with no edge to a sibling. */
  readonly loners: readonly Box[]
  readonly edges: readonly Edge[]
  /** The edges that go against the order. */
  readonly upward: ReadonlySet<Edge>
  /** For each box on a cycle, all the boxes of that cycle. */
  readonly cycles: ReadonlyMap<Box, readonly Box[]>
}

/** Beyond this many boxes that all lead to each other, their first order is not improved on. */
const MOST_SIFTED = 300
const MOST_LAYERS = 7
const FEWEST_LAYERS = 5
const FEW_EDGES = 22

export function arrange(boxes: readonly Box[], edges: readonly Edge[]): Level {
  const outgoing = groupBy(edges, ({ from }) => from)
  const edgesFrom = (box: Box): Edge[] => outgoing.get(box) ?? []
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]))
  const members = boxes.filter((box) => linked.has(box))

  // From the bottom up: each box comes after those that it leads to.
  const order = stronglyConnected(members, (box) => edgesFrom(box).map(({ to }) => to)).flatMap(
    (group) => (group.length > 1 ? untangle(group, edgesFrom).reverse() : group),
  )
  const positions = new Map(order.map((box, at) => [box, at]))
  const upward = new Set(edges.filter(({ from, to }) => positions.get(from)! < positions.get(to)!))

  return {
    order: order.toReversed(),
    layers: fewLayers(order, edges, upward),
    loners: boxes.filter((box) => !linked.has(box)),
    edges,
    upward,
    cycles: cyclesOf(members, edges),
  }
}

/** A tower says little, so the lightest edges may then stay within a layer. `order` is upwards. */
function fewLayers(order: readonly Box[], edges: readonly Edge[], upward: Set<Edge>): Box[][] {
  const below = groupBy(edges, (edge) => (upward.has(edge) ? edge.to : edge.from))
  function layersBy(least: number): Box[][] {
    const heights = new Map<Box, number>()
    const layers: Box[][] = []
    for (const box of order) {
      let height = 0
      for (const { from, to, lines } of below.get(box) ?? []) {
        const step = lines.length >= least ? 1 : 0
        height = Math.max(height, heights.get(from === box ? to : from)! + step)
      }
      heights.set(box, height)
      ;(layers[height] ??= []).push(box)
    }
    return layers.reverse().map((layer) => layer.reverse())
  }

  let layers = layersBy(0)
  for (let least = 2; layers.length > MOST_LAYERS; least = Math.ceil(least * 1.25)) {
    const fewer = layersBy(least)
    // Between files most edges weigh the same, and without them no layers would be left.
    if (fewer.length < FEWEST_LAYERS) break
    layers = fewer
  }
  return layers
}

/** As for `acyclic`, erased and lazy imports make no cycle. */
export function cyclesOf(boxes: readonly Box[], edges: readonly Edge[]): Map<Box, Box[]> {
  const statics = edges.filter((edge) => edge.statics > 0)
  const outgoing = groupBy(statics, ({ from }) => from)
  const groups = stronglyConnected(boxes, (box) => outgoing.get(box)?.map(({ to }) => to) ?? [])
  return new Map(
    groups.flatMap((group) => (group.length > 1 ? group.map((box) => [box, group]) : [])),
  )
}

export function isOnCycle({ from, to, statics }: Edge, cycles: Level['cycles']): boolean {
  return statics > 0 && cycles.has(from) && cycles.get(from) === cycles.get(to)
}

/** How much it would mislead to draw the edge upwards. That is where one of breaches alone belongs. */
function pullOf({ lines, statics, marks }: Edge): number {
  const breaches = marks.filter(({ standing }) => standing !== 'undecided').length
  return (statics + (lines.length - statics) / 4) / (breaches >= lines.length ? 100 : 1)
}

/** An order from the top down in which little weight points upwards. */
function untangle(group: readonly Box[], edgesFrom: (box: Box) => Edge[]): Box[] {
  // How much more leads from one box to another than back.
  const surplus = new Map(group.map((box) => [box, new Map<Box, number>()]))
  const shift = (from: Box, to: Box, pull: number): unknown =>
    surplus.get(from)!.set(to, (surplus.get(from)!.get(to) ?? 0) + pull)
  for (const edge of group.flatMap(edgesFrom).filter(({ to }) => surplus.has(to))) {
    shift(edge.from, edge.to, pullOf(edge))
    shift(edge.to, edge.from, -pullOf(edge))
  }

  const totals = new Map(
    group.map((box) => [box, [...surplus.get(box)!.values()].reduce((a, b) => a + b)]),
  )
  const order = group.toSorted((a, b) => totals.get(b)! - totals.get(a)!)
  for (let pass = 0; pass < 4 && group.length <= MOST_SIFTED; pass++) {
    for (const box of group) moveToBestPlace(order, box, surplus.get(box)!)
  }
  return order
}

function moveToBestPlace(order: Box[], box: Box, surplus: ReadonlyMap<Box, number>): void {
  const present = order.indexOf(box)
  order.splice(present, 1)
  const costs = [0]
  for (const other of order) costs.push(costs.at(-1)! + (surplus.get(other) ?? 0))
  const least = Math.min(...costs)
  order.splice(costs[present] - least < 1e-9 ? present : costs.indexOf(least), 0, box)
}

/**
 * The edges that tell the story of a level: each breach, those between layers that no chain of
 * others implies, the heaviest in each direction, and one for each box that would have none.
 */
export function mainEdges({ layers, edges, upward }: Level): readonly Edge[] {
  if (edges.length <= FEW_EDGES) return edges

  const layerOf = new Map(layers.flatMap((layer, at) => layer.map((box) => [box, at])))
  const heaviest = edges.toSorted(byWeight)
  const downward = heaviest.filter(({ from, to }) => layerOf.get(from)! < layerOf.get(to)!)
  const closing = heaviest.filter((edge) => upward.has(edge) && edge.statics > 0)
  const few = Math.ceil(layerOf.size / 4)
  const main = new Set([
    ...edges.filter(({ standing }) => standing),
    ...downward.slice(0, 2 * few),
    ...closing.slice(0, few),
  ])

  const outgoing = groupBy(downward, ({ from }) => from)
  const beyond = new Map<Box, Set<Box>>()
  for (const box of layers.flat().reverse()) {
    const own = outgoing.get(box) ?? []
    const implied = new Set(own.flatMap(({ to }) => [...beyond.get(to)!]))
    for (const edge of own.filter(({ to }) => !implied.has(to)).slice(0, 3)) main.add(edge)
    beyond.set(box, new Set([...implied, ...own.map(({ to }) => to)]))
  }

  // A box that nothing is drawn to would look like an entry point.
  const entered = new Set([...main].flatMap((edge) => (upward.has(edge) ? [] : edge.to)))
  for (const edge of downward) {
    if (!entered.has(edge.to)) main.add(edge)
    entered.add(edge.to)
  }
  const linked = new Set([...main].flatMap(({ from, to }) => [from, to]))
  for (const edge of heaviest) {
    if (linked.has(edge.from) && linked.has(edge.to)) continue
    main.add(edge)
    linked.add(edge.from).add(edge.to)
  }
  return edges.filter((edge) => main.has(edge))
}
