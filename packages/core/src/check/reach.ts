/** What lies within the reach of the anchored functions, and what goes around them. */
import { errorAt } from '../diagnostics/index.ts'
import { unanchoredCall } from '../diagnostics/messages/calls.ts'
import {
  type CallSite,
  type CodeGraph,
  type IndexedFile,
  isTestCode,
  NO_SYMBOL,
} from '../source/index.ts'
import { type Finding, placeIn } from './finding.ts'
import type { Flow, Routine } from './flow.ts'
import type { Implementation } from './written-calls.ts'

export interface Reach {
  /** The calls that an anchored function makes, or may make, itself or through helpers. */
  readonly sites: ReadonlySet<CallSite>
  readonly files: ReadonlySet<IndexedFile>
  /** How many of the calls have no known target, as with a callback. */
  readonly unresolved: number
}

export function findReach(implementations: readonly Implementation[], flow: Flow): Reach {
  const routines = new Set(implementations.map(({ routine }) => routine))
  const expanded = new Set<readonly Routine[]>()
  const sites = new Set<CallSite>()
  let unresolved = 0

  for (const routine of routines) {
    for (const { site, callees } of flow.callsOf(routine)) {
      if (callees.length === 0 && !sites.has(site)) unresolved++
      sites.add(site)
      if (expanded.has(callees)) continue
      expanded.add(callees)
      for (const callee of callees) routines.add(callee)
    }
  }
  return { sites, files: new Set([...routines].map(({ file }) => file)), unresolved }
}

/** The rule `calls.unanchored`. */
export function findUnanchoredCalls(graph: CodeGraph, flow: Flow, reach: Reach): Finding[] {
  const findings: Finding[] = []
  for (const { facts, links } of graph.files.values()) {
    if (links.unreachable) continue
    facts.calls.forEach((site, at) => {
      const link = links.calls[at]
      const mayBeCertain = link?.status === 'resolved' || link?.declaration
      if (!mayBeCertain || reach.sites.has(site)) return

      const { certain, callees } = flow.calleesOf(link) ?? { certain: false, callees: [] }
      const callee = certain && callees.find(({ operations }) => operations.length > 0)
      if (!callee || isTestCode(facts, site.from)) return

      const [{ id }] = callee.operations
      const diagnostic = errorAt(
        placeIn(facts.file, site),
        unanchoredCall(id, site.from === NO_SYMBOL),
      )
      findings.push({ diagnostic, subject: facts.file, target: id })
    })
  }
  return findings
}
