/** Who calls a symbol, directly and from further off. */
import {
  type Certainty,
  type Definition,
  definitionAt,
  indexCalls,
  type Reached,
  type Walk,
  walk,
} from '../graph/index.ts'
import type { CodeGraph, SymbolRef } from '../source/index.ts'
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
import type { Capped } from './lists.ts'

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
  const incoming = indexCalls(view.graph)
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
  const { reached, stopped } = walkCallers(view.graph, new Map([[definition, 'resolved']]), depth)
  return {
    symbol: describeSymbol(view, definition),
    callers: counted(reached, limit, (reached) => describeCaller(view, reached)),
    deeper: stopped,
  }
}

export function walkCallers(
  graph: CodeGraph,
  callees: ReadonlyMap<Definition, Certainty>,
  maxDepth?: number,
): Walk<Definition> {
  const incoming = indexCalls(graph)
  return walk(callees, (callee) => incoming.groupsTo(callee), maxDepth)
}

/** The counts of a walk of depth 1, without the cost of its reached. */
export function countDirectCallers(
  graph: CodeGraph,
  callees: ReadonlyMap<Definition, Certainty>,
): Counts {
  const incoming = indexCalls(graph)
  const seen = new Set<unknown>()
  const all = new Set<Definition>()
  const resolved = new Set<Definition>()

  for (const [callee, status] of callees) {
    for (const group of incoming.groupsTo(callee)) {
      const isResolved = status === 'resolved' && group.status === 'resolved'
      // Only groups of candidates are shared among callees.
      if (seen.has(group)) continue
      if (group.status === 'ambiguous') seen.add(group)

      for (const caller of group.nodes) {
        if (callees.has(caller)) continue
        all.add(caller)
        if (isResolved) resolved.add(caller)
      }
    }
  }
  return { resolved: resolved.size, viaAmbiguous: all.size - resolved.size }
}

export function describeCaller(view: CodeView, reached: Reached<Definition>): CallerInfo {
  const { node, via, depth, status } = reached
  return { ...describeSymbol(view, node), depth, calls: describeSymbol(view, via), status }
}
