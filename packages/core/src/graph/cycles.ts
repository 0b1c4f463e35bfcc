/** Groups of files that all import each other. */
import { breadthFirst, type Digraph, findComponents, trailOf } from '../util/index.ts'

export interface Cycle {
  /** Every file that leads to all the others. */
  readonly files: string[]
  /** A shortest way from the first of them back to itself. */
  readonly path: string[]
}

/** The largest first. `imports` holds only files that are among its keys. */
export function findCycles(imports: ReadonlyMap<string, readonly string[]>): Cycle[] {
  const files = [...imports.keys()]
  const { nodes, firstNode } = findComponents(toDigraph(imports), files.keys())

  const cycles: Cycle[] = []
  for (let at = 1; at < firstNode.length; at++) {
    const members = [...nodes.subarray(firstNode[at - 1], firstNode[at])].map((node) => files[node])
    if (members.length < 2) continue
    members.sort()
    cycles.push({ files: members, path: roundTrip(imports, members) })
  }
  return cycles.sort((a, b) => b.files.length - a.files.length)
}

function toDigraph(imports: ReadonlyMap<string, readonly string[]>): Digraph {
  const numbers = new Map([...imports.keys()].map((file, at) => [file, at]))
  const firstEdge = [0]
  const heads: number[] = []
  for (const targets of imports.values()) {
    for (const target of targets) heads.push(numbers.get(target)!)
    firstEdge.push(heads.length)
  }
  return { firstEdge: Int32Array.from(firstEdge), heads: Int32Array.from(heads) }
}

function roundTrip(imports: ReadonlyMap<string, readonly string[]>, members: string[]): string[] {
  const [start] = members
  const inside = new Set(members)
  const next = (file: string): string[] => imports.get(file)!.filter((one) => inside.has(one))
  const back = [...breadthFirst(next(start), next)].find(({ node }) => node === start)!
  return [start, ...trailOf(back)]
}
