/** The calls that are sure enough to say that two pieces of code belong together. */
import { type Call, type Certainty, type Definition, indexCalls } from '../../graph/index.ts'
import { type CodeGraph, isCallable } from '../../source/index.ts'
import { breadthFirst, type Visit } from '../../util/index.ts'
import type { Member } from './members.ts'

export interface Neighbour {
  readonly definition: Definition
  /** For a caller, the line of the call. */
  readonly line?: number
  readonly status: Certainty
}

/** A call with more candidates says nothing about any of them. */
const MOST_CANDIDATES = 3

/** What the symbol itself calls, apart from its inner functions. */
export function calleesOf(graph: CodeGraph, caller: Definition): Neighbour[] {
  return indexCalls(graph).from(caller).filter(isInformative).flatMap(calleesAt)
}

export function calleesWithin(graph: CodeGraph, { definition, first, last }: Member): Neighbour[] {
  return indexCalls(graph)
    .inFile(definition.file)
    .filter((call) => call.site.line >= first && call.site.line <= last && isInformative(call))
    .flatMap(calleesAt)
}

export function callersOf(graph: CodeGraph, callee: Definition): Neighbour[] {
  return indexCalls(graph)
    .groupsTo(callee)
    .flatMap(({ status, edges }) =>
      edges
        .filter(isInformative)
        .map(({ from, site }) => ({ definition: from, line: site.line, status })),
    )
}

/** The functions that these run by resolved calls, at most so many calls away. */
export function reachedFrom(
  graph: CodeGraph,
  starts: readonly Definition[],
  depth: number,
): Definition[] {
  const next = (caller: Definition, visit: Visit<Definition>): Definition[] =>
    (visit.depth < depth ? calleesOf(graph, caller) : [])
      .filter(({ status }) => status === 'resolved')
      .map(({ definition }) => definition)
  return [...breadthFirst(starts, next)]
    .filter(({ node, previous }) => previous && isCallable(node.symbol))
    .map(({ node }) => node)
}

function isInformative({ targets }: Call): boolean {
  return targets.length > 0 && targets.length <= MOST_CANDIDATES
}

/** Of a construction, the constructor says more than the type. */
function calleesAt({ status, targets, link }: Call): Neighbour[] {
  const callees = link.initializer ? targets.slice(-1) : targets
  return callees.map((definition) => ({ definition, status }))
}
