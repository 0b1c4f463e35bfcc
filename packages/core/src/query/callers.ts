/** Who calls a symbol, directly and from further off. */
import type { CodeGraph, SymbolRef } from '../source/index.ts'
import type { Capped } from './lists.ts'
import {
  type CodeView,
  type Counted,
  counted,
  type Counts,
  DEFAULT_LIMIT,
  describeSymbol,
  describeUnresolved,
  describeUse,
  type SiteInfo,
  type SymbolInfo,
  type UseInfo,
} from './describe.ts'
import { type Definition, definitionAt } from './graph/definitions.ts'
import { type Certainty, incomingCalls } from './graph/edges.ts'
import { type Arrival, type Walk, walk } from './graph/walk.ts'

export interface Callers {
  symbol: SymbolInfo
  /** Call sites, so one caller may come several times. */
  calls: Counted<UseInfo>
  /** Calls of the same name that the index could not follow. Any of them may be a caller. */
  unresolved: Capped<SiteInfo>
}

export interface CallerInfo extends SymbolInfo {
  /** 1 for a direct caller. */
  depth: number
  /** What it calls on its way to the symbol. */
  calls: SymbolInfo
  status: Certainty
}

export interface CallerTrace {
  symbol: SymbolInfo
  callers: Counted<CallerInfo>
  /** There are callers beyond the depth that was asked for. */
  deeper: boolean
}

export function findCallers(view: CodeView, ref: SymbolRef, limit = DEFAULT_LIMIT): Callers {
  const definition = definitionAt(view.graph, ref)
  const incoming = incomingCalls(view.graph)
  return {
    symbol: describeSymbol(view, definition),
    calls: counted(incoming.usesOf(definition), limit, (use) => describeUse(view, use)),
    unresolved: describeUnresolved(view, incoming.unresolvedLike(definition)),
  }
}

export function traceCallers(
  view: CodeView,
  ref: SymbolRef,
  { depth, limit }: { depth: number; limit: number },
): CallerTrace {
  const definition = definitionAt(view.graph, ref)
  const { arrivals, stopped } = walkCallers(view.graph, new Map([[definition, 'resolved']]), depth)
  return {
    symbol: describeSymbol(view, definition),
    callers: counted(arrivals, limit, (arrival) => describeCaller(view, arrival)),
    deeper: stopped,
  }
}

export function walkCallers(
  graph: CodeGraph,
  callees: ReadonlyMap<Definition, Certainty>,
  maxDepth?: number,
): Walk<Definition> {
  const incoming = incomingCalls(graph)
  return walk(callees, (callee) => incoming.groupsOf(callee), maxDepth)
}

/** The counts of a walk of depth 1, without the cost of its arrivals. */
export function countDirectCallers(
  graph: CodeGraph,
  callees: ReadonlyMap<Definition, Certainty>,
): Counts {
  const incoming = incomingCalls(graph)
  const seen = new Set<unknown>()
  const all = new Set<Definition>()
  const resolved = new Set<Definition>()

  for (const [callee, status] of callees) {
    for (const group of incoming.groupsOf(callee)) {
      const isResolved = status === 'resolved' && group.status === 'resolved'
      // Only groups of candidates are shared among callees.
      if (seen.has(group)) continue
      if (group.status === 'ambiguous') seen.add(group)

      for (const caller of group.nodes()) {
        if (callees.has(caller)) continue
        all.add(caller)
        if (isResolved) resolved.add(caller)
      }
    }
  }
  return { resolved: resolved.size, viaAmbiguous: all.size - resolved.size }
}

export function describeCaller(view: CodeView, arrival: Arrival<Definition>): CallerInfo {
  const { node, via, depth, status } = arrival
  return { ...describeSymbol(view, node), depth, calls: describeSymbol(view, via), status }
}
