/** A directed graph in two flat arrays. Nodes are numbers. */
export interface Digraph {
  /** The edges of node `n` are `heads[firstEdge[n]]` up to `heads[firstEdge[n + 1]]`. */
  readonly firstEdge: Int32Array
  readonly heads: Int32Array
}

export interface Components {
  /** Each node's component, or -1 if no root leads to it. Edges never lead to a higher one. */
  readonly componentOf: Int32Array
  /** The nodes that were reached, by component. */
  readonly nodes: Int32Array
  /** Component `c` is `nodes[firstNode[c]]` up to `nodes[firstNode[c + 1]]`. */
  readonly firstNode: readonly number[]
}

/** Tarjan's strongly connected components, with explicit stacks. */
export function findComponents({ firstEdge, heads }: Digraph, roots: Iterable<number>): Components {
  const size = firstEdge.length - 1
  const componentOf = new Int32Array(size).fill(-1)
  const nodes = new Int32Array(size)
  const firstNode = [0]
  const discovered = new Int32Array(size)
  const lowest = new Int32Array(size)
  const nextEdge = firstEdge.slice()
  const trail: number[] = []
  const unassigned: number[] = []
  let clock = 0

  function enter(node: number): void {
    discovered[node] = lowest[node] = ++clock
    trail.push(node)
    unassigned.push(node)
  }

  function closeComponent(root: number): void {
    const component = firstNode.length - 1
    let end = firstNode[component]
    while (componentOf[root] < 0) {
      const member = unassigned.pop()!
      componentOf[member] = component
      nodes[end++] = member
    }
    firstNode.push(end)
  }

  for (const root of roots) {
    if (discovered[root] === 0) enter(root)
    while (trail.length > 0) {
      const node = trail[trail.length - 1]
      if (nextEdge[node] === firstEdge[node + 1]) {
        trail.pop()
        if (lowest[node] === discovered[node]) closeComponent(node)
        continue
      }
      // An edge to a new node is taken up again once that node is done.
      const head = heads[nextEdge[node]]
      if (discovered[head] === 0) {
        enter(head)
        continue
      }
      if (componentOf[head] < 0) lowest[node] = Math.min(lowest[node], lowest[head])
      nextEdge[node]++
    }
  }
  return { componentOf, nodes, firstNode }
}

/**
 * The groups of nodes that all lead to each other, each in the order of `nodes`. A group comes
 * after those that it leads to. `next` gives only nodes of `nodes`.
 */
export function stronglyConnected<Node>(
  nodes: readonly Node[],
  next: (node: Node) => Iterable<Node>,
): Node[][] {
  const numbers = new Map(nodes.map((node, at) => [node, at]))
  const firstEdge = [0]
  const heads: number[] = []
  for (const node of nodes) {
    for (const target of next(node)) heads.push(numbers.get(target)!)
    firstEdge.push(heads.length)
  }

  const digraph = { firstEdge: Int32Array.from(firstEdge), heads: Int32Array.from(heads) }
  const { componentOf, firstNode } = findComponents(digraph, nodes.keys())
  const groups = firstNode.slice(1).map((): Node[] => [])
  nodes.forEach((node, at) => groups[componentOf[at]].push(node))
  return groups
}
