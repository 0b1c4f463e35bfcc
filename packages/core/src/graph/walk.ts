/** A search that tells what resolved edges prove from what ambiguous ones only suggest. */
import { breadthFirst, firstTime } from '../util/index.ts'

/** `ambiguous` means that the definition is one of several candidates, or may be none. */
export type Certainty = 'resolved' | 'ambiguous'

export interface Reached<Node> {
  readonly node: Node
  /** The node that it was reached from. */
  readonly via: Node
  readonly depth: number
  /** `resolved` if some path of resolved edges alone leads here. */
  readonly status: Certainty
}

/** One such object is looked at once, however many nodes have it. */
export interface Neighbours<Node> {
  readonly status: Certainty
  readonly nodes: Iterable<Node>
}

export interface Walk<Node> {
  /** The resolved ones first, each part nearest first. The starting points are not among them. */
  readonly reached: Reached<Node>[]
  /** More lies beyond the greatest depth. */
  readonly stopped: boolean
}

/** Goes once along resolved edges and once along all, so that a short guess hides no longer proof. */
export function walk<Node>(
  starts: ReadonlyMap<Node, Certainty>,
  neighboursOf: (node: Node) => readonly Neighbours<Node>[],
  maxDepth = Infinity,
): Walk<Node> {
  const reached = new Map<Node, Reached<Node>>()
  let stopped = false

  for (const status of ['resolved', 'ambiguous'] as const) {
    const follows = (edge: Certainty): boolean => status === 'ambiguous' || edge === 'resolved'
    const isNew = firstTime<Neighbours<Node>>()
    function* next(node: Node): Iterable<Node> {
      for (const group of neighboursOf(node)) {
        if (follows(group.status) && isNew(group)) yield* group.nodes
      }
    }

    const first = [...starts.keys()].filter((node) => follows(starts.get(node)!))
    for (const { node, previous, depth } of breadthFirst(first, next)) {
      stopped = depth > maxDepth
      if (stopped) break
      if (reached.has(node) || starts.has(node)) continue
      reached.set(node, { node, via: previous!.node, depth, status })
    }
  }
  return { reached: [...reached.values()], stopped }
}
