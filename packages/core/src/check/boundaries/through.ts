/** Finds a breach by a step that is on its chain. The check itself goes by where chains begin. */
import type { Finding } from '../../diagnostics/index.ts'
import { Chains, isItem, type Link, type Node, type Step } from './chains.ts'
import { type Clause, writtenSteps } from './clause.ts'
import { breachOf, type Flow } from './flow.ts'

/** No file has this path. */
const ARRIVAL = '\0'

/** It is found even if a shorter chain with the same start breaks the clause already. */
export function findBreachThrough(
  clause: Clause,
  flow: Flow,
  isWanted: (link: Link) => boolean,
): Finding | undefined {
  const isExcused = ({ links }: Step): boolean =>
    clause.scene.exceptions.over(clause.boundary.name, links).length > 0
  const first = flow.subjects
    .flatMap((subject) => flow.firstSteps(subject))
    .filter((step) => step.links.length > 0 && !isExcused(step))
  const onward = new Chains(first, { ...flow, isExcused })

  // A wanted step stands for the rest of its chain, and is as doubtful as that.
  const rests = new Map<Step, Step[]>()
  function shorten(step: Step): Step | [] {
    if (!step.links.some(isWanted)) return step
    const rest = onward.from(step)
    if (!rest) return []
    const doubts = rest.map(({ doubt }) => doubt)
    const doubt = doubts.includes('name') ? 'name' : doubts.find(Boolean)
    const last = { ...step, to: ARRIVAL, doubt, isExhaustive: false }
    rests.set(last, rest)
    return last
  }

  const starts = first.flatMap(shorten)
  const inward = new Chains(starts, {
    isExcused,
    isTarget: (item) => item === ARRIVAL,
    stepsFrom: (node: Node) =>
      isItem(node) && flow.isTarget(node) ? [] : flow.stepsFrom(node).flatMap(shorten),
  })
  const best = bestChain(
    starts.map((start) => inward.from(start)?.flatMap((step) => rests.get(step) ?? step)),
  )
  return best && breachOf(clause, flow, best)
}

/** The most certain, and of those the shortest as it is written. */
export function bestChain(chains: readonly (Step[] | undefined)[]): Step[] | undefined {
  const doubtOf = (steps: Step[]): number =>
    steps.some(({ doubt }) => doubt === 'name') ? 2 : Number(steps.some(({ doubt }) => doubt))
  return chains
    .filter((steps) => steps !== undefined)
    .map((steps) => ({ steps, doubt: doubtOf(steps), length: writtenSteps(steps).length }))
    .sort((a, b) => a.doubt - b.doubt || a.length - b.length)
    .at(0)?.steps
}
