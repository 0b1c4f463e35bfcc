/** The calls that are sure enough to say that two pieces of code belong together. */
import type { CodeGraph, IndexedFile, SymbolLink } from '../../source/index.ts'
import { addTo, cached } from '../../util/index.ts'
import { type Definition, definitionAt, definitionIn, isCallable } from '../graph/definitions.ts'
import { type Certainty, incomingCalls } from '../graph/edges.ts'
import { type Neighbours, walk } from '../graph/walk.ts'
import type { Member } from './members.ts'

export interface Neighbour {
  readonly definition: Definition
  /** For a caller, the line of the call. */
  readonly line?: number
  readonly status: Certainty
}

/** A call with more candidates says nothing about any of them. */
const MOST_TELLING_TARGETS = 3

const callsByHolder = cached((file: IndexedFile) => {
  const calls = new Map<Definition, SymbolLink[]>()
  for (const [at, { from }] of file.facts.calls.entries()) {
    const link = file.links.calls[at]
    if (link && isTelling(link)) addTo(calls, definitionIn(file.facts, from), link)
  }
  return calls
})

/** What the symbol itself calls, apart from its inner functions. */
export function calleesOf(graph: CodeGraph, caller: Definition): Neighbour[] {
  const calls = callsByHolder(graph.files.get(caller.file)!).get(caller) ?? []
  return calls.flatMap((link) => neighboursAt(graph, link))
}

export function calleesWithin(graph: CodeGraph, { definition, first, last }: Member): Neighbour[] {
  const { facts, links } = graph.files.get(definition.file)!
  return facts.calls.flatMap(({ line }, at) => {
    const link = links.calls[at]
    return line >= first && line <= last && link && isTelling(link) ? neighboursAt(graph, link) : []
  })
}

export function callersOf(graph: CodeGraph, callee: Definition): Neighbour[] {
  return incomingCalls(graph)
    .groupsOf(callee)
    .flatMap(({ status, edges }) =>
      edges
        .filter(({ link }) => isTelling(link))
        .map(({ from, site }) => ({ definition: from, line: site.line, status })),
    )
}

/** The functions that these run by resolved calls, at most so many calls away. */
export function reachedFrom(
  graph: CodeGraph,
  starts: readonly Definition[],
  depth: number,
): Definition[] {
  const calleesOfCaller = (caller: Definition): Neighbours<Definition>[] => {
    const proven = calleesOf(graph, caller).filter(({ status }) => status === 'resolved')
    return [
      { key: caller, status: 'resolved', nodes: () => proven.map(({ definition }) => definition) },
    ]
  }
  const { arrivals } = walk(
    new Map(starts.map((start) => [start, 'resolved'])),
    calleesOfCaller,
    depth,
  )
  return arrivals.map(({ node }) => node).filter(isCallable)
}

function isTelling({ targets }: SymbolLink): boolean {
  return targets.length > 0 && targets.length <= MOST_TELLING_TARGETS
}

function neighboursAt(graph: CodeGraph, { status, targets, initializer }: SymbolLink): Neighbour[] {
  const certainty = status === 'resolved' ? status : 'ambiguous'
  const callees = initializer ? [initializer] : targets
  return callees.map((callee) => ({ definition: definitionAt(graph, callee), status: certainty }))
}
