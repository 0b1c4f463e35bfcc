/** Which prohibition one call breaks, given the other calls around it. */
import {
  type CallClause,
  type Model,
  type Operation,
  prohibitionsOf,
  type TargetSet,
} from '../model/index.ts'
import type { Hop, OperationGraph } from './operation-graphs.ts'

export interface Breach {
  readonly prohibition: CallClause
  /** The ids from the operation that the prohibition binds to the forbidden target. */
  readonly path: readonly string[]
  /** The hops on either side of the call. */
  readonly before: readonly Hop[]
  readonly after: readonly Hop[]
}

/** In the order of distance from where the search began, each with the hop that led to it. */
type Trails = Map<Operation, { readonly distance: number; readonly hop?: Hop }>

interface Hit {
  readonly callee: Operation
  readonly target: Operation
  readonly distance: number
}

/** A search may hold the whole model, so only the latest few are kept. */
const MOST_REMEMBERED = 64

export function hasProhibitions({ operations }: Model): boolean {
  return operations.some(({ forbids }) => forbids.length > 0)
}

export class Breaches {
  readonly #graph: OperationGraph
  readonly #searches = { to: new Map<Operation, Trails>(), from: new Map<Operation, Trails>() }

  constructor(graph: OperationGraph) {
    this.#graph = graph
  }

  /** The breach with the shortest path, if `caller` calls any of `callees`. */
  find(caller: Operation, callees: readonly Operation[]): Breach | undefined {
    const upstream = this.#search('to', caller)
    let best: { bound: Operation; prohibition: CallClause; hit: Hit } | undefined
    let shortest = Infinity

    for (const [bound, { distance }] of upstream) {
      if (distance >= shortest) break
      for (const prohibition of prohibitionsOf(bound)) {
        const hit = this.#nearestHit(callees, prohibition.targets)
        if (!hit || distance + hit.distance >= shortest) continue
        best = { bound, prohibition, hit }
        shortest = distance + hit.distance
      }
    }
    if (!best) return undefined

    const { bound, prohibition, hit } = best
    const before = retrace(upstream, bound, 'callee')
    const after = retrace(this.#search('from', hit.callee), hit.target, 'caller').reverse()
    const operations = [
      ...before.map((hop) => hop.caller),
      caller,
      hit.callee,
      ...after.map((hop) => hop.callee),
    ]
    return { prohibition, before, after, path: operations.map(({ id }) => id) }
  }

  #nearestHit(callees: readonly Operation[], targets: TargetSet): Hit | undefined {
    let nearest: Hit | undefined
    for (const callee of callees) {
      const downstream = this.#search('from', callee)
      for (const target of targets.operations) {
        const distance = downstream.get(target)?.distance ?? Infinity
        if (distance < (nearest?.distance ?? Infinity)) nearest = { callee, target, distance }
      }
    }
    return nearest
  }

  #search(direction: keyof OperationGraph, start: Operation): Trails {
    const remembered = this.#searches[direction]
    if (remembered.has(start)) return remembered.get(start)!

    const trails: Trails = new Map([[start, { distance: 0 }]])
    for (const [operation, { distance }] of trails) {
      for (const hop of this.#graph[direction](operation)) {
        const next = direction === 'to' ? hop.caller : hop.callee
        if (!trails.has(next)) trails.set(next, { distance: distance + 1, hop })
      }
    }
    if (remembered.size >= MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!)
    remembered.set(start, trails)
    return trails
  }
}

/** The hops from `end` back to where the search began. */
function retrace(trails: Trails, end: Operation, towards: 'caller' | 'callee'): Hop[] {
  const hops: Hop[] = []
  for (let hop = trails.get(end)!.hop; hop; hop = trails.get(hop[towards])!.hop) hops.push(hop)
  return hops
}
