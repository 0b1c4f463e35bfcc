/** Finds layers in the imports between blocks. It orders two blocks only if one leads to the other. */
import { foldersAbove, memoize, reachable, stronglyConnected } from '../../util/index.ts'
import { type Block, bySize, foldersOf } from './layout.ts'
import type { Survey } from './survey.ts'

/** How many imports lead from one block to another. */
export type Traffic = ReadonlyMap<Block, ReadonlyMap<Block, number>>

export type Layer = readonly Block[]

/** One `layers` clause. `above` and `below` are layers of earlier stacks. */
export interface Stack {
  readonly above: readonly Layer[]
  readonly layers: readonly Layer[]
  readonly below: readonly Layer[]
}

const MOST_LAYERS = 6
/** Imports are strays if so many times as many go the other way. */
const LOPSIDED = 3
const SHARED =
  /^(?:components|ui|hooks|composables|directives|libs?|utils?|helpers|types|configs?|constants|stores?|styles|shared|common)$/

/** As in a `layers` clause, an import leads on through the files that are in no block. */
export function trafficOf(survey: Survey, blocks: readonly Block[], withTypes: boolean): Traffic {
  const files = blocks.flatMap((block) => block.files)
  const byPath = new Map(
    blocks.flatMap((block) => [...foldersOf(block), ...block.files].map((path) => [path, block])),
  )
  // A block's folder holds its tests and assets too.
  const blockOf = memoize((file: string) =>
    byPath.get([...foldersAbove(file), file].findLast((path) => byPath.has(path)) ?? ''),
  )
  const importsOf = (file: string): (readonly string[])[] =>
    survey
      .dependenciesOf(file)
      .filter((one) => (withTypes || !one.isErased) && (blockOf(file) || !one.isReexport))
      .map(({ targets }) => targets)
  const looseTargets = (file: string): string[] =>
    importsOf(file)
      .flat()
      .filter((target) => !blockOf(target))

  const behind = new Map<string, ReadonlySet<Block>>()
  const blocksAt = (targets: readonly string[]): Set<Block> =>
    new Set(targets.flatMap((file) => blockOf(file) ?? [...(behind.get(file) ?? [])]))
  const loose = reachable(files.flatMap(looseTargets), looseTargets)
  for (const group of stronglyConnected([...loose], looseTargets)) {
    const found = blocksAt(group.flatMap(importsOf).flat())
    for (const file of group) behind.set(file, found)
  }

  return new Map(
    blocks.map((block) => {
      const counts = new Map<Block, number>()
      for (const targets of block.files.flatMap(importsOf)) {
        for (const other of blocksAt(targets)) counts.set(other, (counts.get(other) ?? 0) + 1)
      }
      counts.delete(block)
      return [block, counts]
    }),
  )
}

/** The pairs where up to `most` imports go against many more, the clearest first. */
export function straysIn(traffic: Traffic, most: number): { from: Block; to: Block }[] {
  return [...traffic]
    .flatMap(([from, counts]) =>
      [...counts].map(([to, count]) => {
        return { from, to, count, odds: (traffic.get(to)!.get(from) ?? 0) / count }
      }),
    )
    .filter(({ count, odds }) => count <= most && odds >= LOPSIDED)
    .sort((a, b) => b.odds - a.odds)
}

export function withoutStrays(traffic: Traffic, most: number): Traffic {
  const rest = new Map([...traffic].map(([block, counts]) => [block, new Map(counts)]))
  for (const { from, to } of straysIn(traffic, most)) rest.get(from)!.delete(to)
  return rest
}

/** A cycle of several blocks that holds most of the code. No layers can say much of that. */
export function tangleIn(traffic: Traffic): Block[] {
  const blocks = [...traffic.keys()]
  const cycles = stronglyConnected(blocks, (block) => traffic.get(block)!.keys())
  return cycles.find((cycle) => cycle.length > 2 && filesIn(cycle) * 2 > filesIn(blocks)) ?? []
}

/** The smallest blocks of the largest cycle. One of them may be all that ties the others together. */
export function knotsIn(traffic: Traffic): Block[] {
  const cycles = stronglyConnected([...traffic.keys()], (block) => traffic.get(block)!.keys())
  const [largest = []] = cycles
    .filter(({ length }) => length > 2)
    .sort((a, b) => filesIn(b) - filesIn(a))
  return largest.toSorted(bySize).slice(2).slice(-2)
}

/** The weightiest stack comes first. Blocks that fit in none of `most` stacks are left out. */
export function stacksOf(traffic: Traffic, most: number): Stack[] {
  const blocks = [...traffic.keys()]
  // Shared code that builds on a tangle is meant to be used by it, though nothing there does yet.
  const tangle = tangleIn(traffic)
  const shared = blocks.filter(({ name }) => SHARED.test(name))
  const next = (block: Block): Iterable<Block> => [
    ...traffic.get(block)!.keys(),
    ...(block === tangle[0]
      ? shared.filter((one) => tangle.some((to) => traffic.get(one)!.has(to)))
      : []),
  ]
  const reached = new Map(blocks.map((block) => [block, reachable([block], next)]))
  const leadsTo = (upper: Layer, lower: Layer): boolean =>
    upper.some((a) => lower.some((b) => reached.get(a)!.has(b)))

  // Each group comes after those that it leads to.
  let left = withSharedAsOne(stronglyConnected(blocks, next), leadsTo)
  const stacks: Stack[] = []
  const placed: Layer[][] = []
  const isOver = (upper: readonly Layer[], lower: readonly Layer[]): boolean =>
    upper.every((a) => lower.every((b) => leadsTo(a, b)))
  const layerOf = new Map<Layer[], Layer>()

  while (left.length > 0 && stacks.length < most) {
    const path = weightiestPath(left, leadsTo)
    const own = path.map((group) => [group])
    const above = placed.filter((layer) => isOver(layer, path))
    const below = placed.filter((layer) => isOver(path, layer))
    left = left.filter((group) => !path.includes(group))
    const isMinor = stacks.length > 0 && path.flat().every((one) => foldersOf(one).length === 0)
    if (isMinor || above.length + own.length + below.length < 2) continue

    const all = [above.flat(), ...own, below.flat()]
    left = left.filter((group) => {
      const home = own.find(
        (_, at) =>
          isOver(all.slice(0, at + 1).flat(), [group]) && isOver([group], all.slice(at + 2).flat()),
      )
      home?.push(group)
      return !home
    })
    for (const layer of own) layerOf.set(layer, layer.flat().sort(bySize))
    placed.push(...own)
    const flat = (layers: Layer[][]): Layer[] => layers.map((layer) => layerOf.get(layer)!)
    stacks.push({ above: flat(above), layers: flat(own), below: flat(below) })
  }
  return stacks
}

/** To a team, all that its features build on is one layer, however it is ordered today. */
function withSharedAsOne(groups: Layer[], leadsTo: (a: Layer, b: Layer) => boolean): Layer[] {
  const families = groups.flat().filter(({ isFamily }) => isFamily)
  const lower = groups.filter((group) => !leadsTo(group, families))
  if (!lower.some((group) => leadsTo(families, group))) return groups
  const users = [...families, ...lower.flat().filter(({ name }) => SHARED.test(name))]
  const shared = lower.filter((group) => leadsTo(users, group))
  return [shared.flat(), ...groups.filter((group) => !shared.includes(group))]
}

export const filesIn = (layer: Layer): number =>
  layer.reduce((sum, { files }) => sum + files.length, 0)

/** From the top down. */
function weightiestPath(groups: Layer[], leadsTo: (a: Layer, b: Layer) => boolean): Layer[] {
  const paths: Layer[][] = []
  const weightiest = (some: Layer[][]): Layer[] =>
    some.reduce((best, path) => (filesIn(path.flat()) > filesIn(best.flat()) ? path : best), [])
  for (const group of groups) {
    paths.push([group, ...weightiest(paths.filter(([first]) => leadsTo(group, first)))])
  }
  const path = weightiest(paths)
  const kept = path.toSorted((a, b) => filesIn(b) - filesIn(a)).slice(0, MOST_LAYERS)
  return path.filter((group) => kept.includes(group))
}

/** How much the stacks forbid: the pairs of files that they order. */
export function strengthOf(stacks: readonly Stack[]): number {
  let pairs = 0
  for (const { above, layers, below } of stacks) {
    let higher = filesIn(above.flat())
    for (const layer of layers) {
      pairs += filesIn(layer) * (higher + filesIn(below.flat()))
      higher += filesIn(layer)
    }
  }
  return pairs
}
