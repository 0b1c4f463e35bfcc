/** The clause `acyclic`. */
import type { Finding } from '../../diagnostics/index.ts'
import * as messages from '../../diagnostics/messages/boundaries.ts'
import type { ModuleImport } from '../../graph/index.ts'
import { breadthFirst, firstTime, groupBy, stronglyConnected, trailOf } from '../../util/index.ts'
import type { Step } from './chains.ts'
import { type Clause, placeOf, relatedOf, writtenSteps } from './clause.ts'
import { importSteps } from './import-steps.ts'

/** Each import on a cycle is reported, but its way round is searched only within this budget. */
const MOST_VISITS = 1_000_000

/** `from` and `to` are files, or with `each`, members. */
interface Edge {
  readonly from: string
  readonly to: string
  readonly step: Step
}

export function checkCycles(clause: Clause): Finding[] {
  const { sets, exceptions } = clause.scene
  const { name } = clause.boundary
  const [set] = clause.sets
  const files = new Set(sets.files.filter((file) => clause.binds(file) && set.memberOf(file)))
  const isByMember = set.words.has('each')
  const nodeOf = (file: string): string => (isByMember ? set.memberOf(file)!.name : file)
  const counts = ({ isErased, site }: ModuleImport): boolean => !isErased && !site.dynamic

  const all = [...files]
    .flatMap((file) =>
      importSteps(sets.universe.graph, file, { counts })
        .filter(({ to }) => files.has(to as string))
        .map((step) => ({ from: nodeOf(file), to: nodeOf(step.to as string), step })),
    )
    .filter(({ from, to }) => from !== to || !isByMember)

  // An exception is of use on any import that would be on a cycle without the exceptions.
  const open = [...onCycles(all).keys()].filter(({ step }) => !exceptions.use(name, step.links))
  const certain = onCycles(open.filter(({ step }) => !step.doubt))
  const possible = onCycles(open)
  const findWays = [certain, possible].map((edges) => wayFinder([...edges.keys()]))
  const isNew = firstTime<Edge>(({ step }) => step.links[0].site)

  return [...certain.keys(), ...possible.keys()].filter(isNew).map((edge) => {
    const isCertain = certain.has(edge)
    const way = findWays[isCertain ? 0 : 1](edge)
    const deed = `\`${edge.from}\` imports \`${edge.to}\` in a cycle`
    const fault = isCertain
      ? messages.broken(name, deed)
      : messages.mayBeBroken(name, deed, messages.doubts.candidate)
    return clause.breach(placeOf(edge.step.links[0]), fault, edge.to, {
      severity: isCertain ? 'error' : 'gap',
      cycle: possible.get(edge),
      related: writtenSteps(way.map(({ step }) => step)).map(relatedOf),
      ...(way.length > 0 && { path: [edge.from, edge.to, ...way.map(({ to }) => to)] }),
    })
  })
}

/** The edges that are on a cycle, each with the first node of all that lead to each other there. */
function onCycles(edges: readonly Edge[]): Map<Edge, string> {
  const outgoing = groupBy(edges, ({ from }) => from)
  const nodes = [...new Set(edges.flatMap(({ from, to }) => [from, to]))].sort()
  const groups = stronglyConnected(nodes, (node) => outgoing.get(node)?.map(({ to }) => to) ?? [])
  const groupOf = new Map(groups.flatMap((group) => group.map((node) => [node, group[0]])))
  const within = edges.filter(({ from, to }) => groupOf.get(from) === groupOf.get(to))
  return new Map(within.map((edge) => [edge, groupOf.get(edge.from)!]))
}

/** Gives the shortest way from an edge's end back to its start. */
function wayFinder(edges: readonly Edge[]): (edge: Edge) => Edge[] {
  const outgoing = groupBy(edges, ({ from }) => from)
  let visits = 0

  return (edge) => {
    const next = ({ to }: Edge): Edge[] => {
      visits += outgoing.get(to)!.length
      return outgoing.get(to)!
    }
    for (const visit of breadthFirst(
      [edge],
      next,
      firstTime(({ to }) => to),
    )) {
      if (visit.node.to === edge.from) return trailOf(visit).slice(1)
      if (visits > MOST_VISITS) break
    }
    return []
  }
}
