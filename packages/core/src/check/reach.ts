/** What lies within the reach of the anchored functions, and what goes around them. */
import { errorAt, type Finding } from '../diagnostics/index.ts'
import { unanchoredCall } from '../diagnostics/messages/calls.ts'
import { type Definition, entriesOf, indexCalls, isInTest, placeOfCall } from '../graph/index.ts'
import { type CallSite, type CodeGraph, NO_SYMBOL } from '../source/index.ts'
import { firstTime, reachable } from '../util/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import type { Implementation } from './written-calls.ts'

export interface Reach {
  /** The calls that an anchored function makes, or may make, itself or through helpers. */
  readonly sites: ReadonlySet<CallSite>
  readonly files: ReadonlySet<string>
  /** How many of the calls have no known target, as with a callback. */
  readonly unresolved: number
}

export function findReach(implementations: readonly Implementation[], graph: AnchoredGraph): Reach {
  const isNew = firstTime<readonly Definition[]>()
  const sites = new Set<CallSite>()
  let unresolved = 0

  const starts = implementations.map(({ definition }) => definition)
  const reached = reachable(starts, function* (caller) {
    for (const call of graph.callsOf(caller)) {
      const { site, status } = call
      const targets = entriesOf(call)
      if (targets.length === 0 && !sites.has(site)) unresolved++
      sites.add(site)
      if (status === 'resolved' || isNew(targets)) yield* targets
    }
  })
  return { sites, files: new Set([...reached].map(({ file }) => file)), unresolved }
}

/** The rule `calls.unanchored`. */
export function findUnanchoredCalls(
  code: CodeGraph,
  graph: AnchoredGraph,
  reach: Reach,
): Finding[] {
  return [...code.files]
    .flatMap(([file, { links }]) => (links.unreachable ? [] : indexCalls(code).inFile(file)))
    .filter(({ site, from }) => !reach.sites.has(site) && !isInTest(from))
    .flatMap((call) => {
      const { status, targets, from } = graph.anchor(call)
      const [callee] =
        status === 'resolved' ? targets.flatMap((one) => graph.operationsAt(one)) : []
      if (!callee) return []

      const fault = unanchoredCall(callee.id, from.index === NO_SYMBOL)
      return {
        diagnostic: errorAt(placeOfCall(call), fault),
        subject: from.file,
        target: callee.id,
      }
    })
}
