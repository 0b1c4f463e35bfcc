import type { Certainty } from './edges.ts'

export interface Arrival<Node> {
  readonly node: Node
  /** The node that it was reached from. */
  readonly via: Node
  readonly depth: number
  /** `resolved` if some path of resolved edges alone leads here. */
  readonly status: Certainty
}

/** Nodes that share a `key` are looked at once, however many nodes have them as neighbours. */
export interface Neighbours<Node> {
  readonly key: unknown
  readonly status: Certainty
  nodes(): Iterable<Node>
}

export interface Walk<Node> {
  /** The resolved ones first, each part nearest first. The starting points are not among them. */
  readonly arrivals: Arrival<Node>[]
  /** More lies beyond the greatest depth. */
  readonly stopped: boolean
}

/** Breadth first, once along resolved edges and once along all, so that doubt never hides proof. */
export function walk<Node>(
  starts: ReadonlyMap<Node, Certainty>,
  neighboursOf: (node: Node) => Iterable<Neighbours<Node>>,
  maxDepth = Infinity,
): Walk<Node> {
  const arrivals = new Map<Node, Arrival<Node>>()
  let stopped = false

  for (const status of ['resolved', 'ambiguous'] as const) {
    const follows = (edge: Certainty): boolean => status === 'ambiguous' || edge === 'resolved'
    const depths = new Map<Node, number>()
    const seen = new Set<unknown>()
    for (const [node, certainty] of starts) if (follows(certainty)) depths.set(node, 0)
    stopped = false

    // A map's iterator also yields the entries that are added meanwhile, which makes it the queue.
    for (const [via, depth] of depths) {
      for (const neighbours of neighboursOf(via)) {
        if (!follows(neighbours.status) || seen.has(neighbours.key)) continue
        seen.add(neighbours.key)
        visit(neighbours.nodes(), via, depth + 1)
      }
    }

    function visit(nodes: Iterable<Node>, via: Node, depth: number): void {
      for (const node of nodes) {
        if (depths.has(node)) continue
        if (depth > maxDepth) {
          stopped = true
          return
        }
        depths.set(node, depth)
        if (arrivals.has(node) || starts.has(node)) continue
        arrivals.set(node, { node, via, depth, status })
      }
    }
  }
  return { arrivals: [...arrivals.values()], stopped }
}
