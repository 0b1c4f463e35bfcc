/** The clauses that say where imports and calls may not lead: all but `acyclic` and `belongs to`. */
import type { Finding } from '../../diagnostics/index.ts'
import { speaksOfCalls } from '../../model/index.ts'
import { groupBy } from '../../util/index.ts'
import { Chains, isItem, type Node, type Step } from './chains.ts'
import { type Clause, writtenSteps } from './clause.ts'
import { groupByChain } from './fluent.ts'
import { fileOf, isExternal, type Item } from './items.ts'

/** Chains that must not exist. */
export interface Flow {
  /** The code that is held to it. */
  readonly subjects: readonly Item[]
  /** The steps with which a chain may leave a subject. */
  firstSteps(subject: Item): readonly Step[]
  /** Those with which it goes on. */
  stepsFrom(node: Node): readonly Step[]
  isTarget(item: Item): boolean
  /** Says what a chain does. By default, it "imports", "calls", "loads" or "reaches". */
  describe?(from: string, to: string): string
}

const MAY = { imports: 'may import', loads: 'may load', calls: 'may call', reaches: 'may reach' }

/** One finding for each import, call or fluent chain with which a chain leaves the subjects. */
export function checkFlow(clause: Clause, flow: Flow): Finding[] {
  const { exceptions } = clause.scene
  const { name } = clause.boundary
  const isExcused = ({ links }: Step): boolean => exceptions.over(name, links).length > 0
  const first = flow.subjects.flatMap((subject) =>
    flow.firstSteps(subject).filter(({ links }) => links.length > 0),
  )
  const chains = new Chains(first, { ...flow, isExcused })
  if (exceptions.valid.length > 0) {
    for (const { links } of chains.excusedSteps()) exceptions.use(name, links)
  }

  const leaving = first.filter((step) => chains.leadsOn(step))
  const excused = new Set(leaving.filter((step) => exceptions.use(name, step.links)))
  const findings = new Map<object, Finding>()
  const unexcused = leaving.filter((step) => !excused.has(step))
  for (const [site, steps] of groupBy(unexcused, ({ links }) => links[0].site)) {
    const finding = findingOf(steps, chains, (best) => breachOf(clause, flow, best))
    if (finding) findings.set(site, finding)
  }
  if (!speaksOfCalls(clause.node)) return [...findings.values()]

  // Each of the project's own functions is a dependency of its own, as on the map.
  const direct = leaving.filter(({ to }) => isItem(to) && isExternal(to) && flow.isTarget(to))
  const { graph } = clause.scene.sets.universe
  for (const chain of groupByChain(graph, direct, ({ links }) => links[0])) {
    const sites = [...new Set(chain.map(({ links }) => links[0].site))]
    if (sites.length === 1) continue
    const head =
      sites.find((site) => findings.get(site)?.diagnostic.severity === 'error') ?? sites[0]
    const links = sites.flatMap((site) => findings.get(site) ?? [])
    const shown = findings.get(head)
    for (const site of sites) if (site !== head) findings.delete(site)
    // An exception over the first link is one for the chain.
    if (excused.has(chain[0])) findings.delete(head)
    else if (shown) {
      findings.set(head, { ...shown, otherLinks: links.filter((one) => one !== shown) })
    }
  }
  return [...findings.values()]
}

/** For the steps of one site. */
function findingOf(
  steps: readonly Step[],
  chains: Chains,
  describe: (chain: readonly Step[]) => Finding,
): Finding | undefined {
  const options = steps.map((step) => chains.from(step)).filter((chain) => chain !== undefined)
  const [best] = options.sort(
    (a, b) => Number(hasDoubt(a)) - Number(hasDoubt(b)) || a.length - b.length,
  )
  if (!best) return undefined

  const starts = options.filter((chain) => hasDoubt(chain) === hasDoubt(best)).map(([step]) => step)
  const lastSteps = (): Map<object, string> =>
    new Map(
      starts
        .flatMap((step) => chains.lastSteps(step, !hasDoubt(best)))
        .map((step) => {
          const { link, to } = writtenSteps([step]).at(-1)!
          return [link.site, `${fileOf(link.from)} → ${to}`]
        }),
    )
  return { ...describe(best), lastSteps }
}

export function breachOf(clause: Clause, flow: Flow, steps: readonly Step[]): Finding {
  const verb = clause.node.verb ?? 'imports'
  const written = verb === 'calls' ? steps[0].links[0].verb : verb
  return clause.chainBreach(
    steps,
    (from, to, isCertain) =>
      (isCertain && flow.describe?.(from, to)) ||
      `${from} ${isCertain ? written : MAY[verb]} ${to}`,
  )
}

const hasDoubt = (steps: readonly Step[]): boolean => steps.some(({ doubt }) => doubt)

/** A direct call may go to a list of candidates, and from there to one of them, but no further. */
export function toCandidatesOnly(stepsFrom: (node: Node) => readonly Step[]): Flow['stepsFrom'] {
  return (node) => (isItem(node) ? [] : stepsFrom(node))
}
