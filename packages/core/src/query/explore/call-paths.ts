/** How the symbols that were found call each other. */
import type { Certainty, Definition } from '../../graph/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import { breadthFirst, firstTime, trailOf, type Visit } from '../../util/index.ts'
import { calleesOf } from './calls.ts'

export interface Step {
  readonly definition: Definition
  /** That of the call that leads here. */
  readonly status: Certainty
}

const MOST_CALLS = 4
const MOST_VISITS = 500

/** The paths within each group in turn, without those that bring no further symbol. */
export function findCallPaths(graph: CodeGraph, groups: readonly Definition[][]): Step[][] {
  const shown = new Set<Definition>()
  return groups
    .flatMap((group) => pathsAmong(graph, group))
    .filter((path) => {
      const before = shown.size
      for (const { definition } of path) shown.add(definition)
      return shown.size > before
    })
}

/** Shortest paths from each to the next, joined end to end. Earlier symbols' paths come first. */
function pathsAmong(graph: CodeGraph, found: readonly Definition[]): Step[][] {
  const ends = new Set(found)
  const links = new Set(found.flatMap((start) => pathsFrom(graph, start, ends)))

  const paths: Step[][] = []
  for (const link of links) {
    links.delete(link)
    let path = link
    for (let longer; (longer = extend(path, links));) path = longer
    paths.push(path)
  }
  return paths
}

/** Uses up a link that continues the path at either end, without leading back into it. */
function extend(path: Step[], links: Set<Step[]>): Step[] | undefined {
  const isNew = (step: Step): boolean =>
    !path.some(({ definition }) => definition === step.definition)
  for (const link of links) {
    const follows = link[0].definition === path.at(-1)!.definition && link.slice(1).every(isNew)
    const leads = link.at(-1)!.definition === path[0].definition && link.slice(0, -1).every(isNew)
    if (!follows && !leads) continue
    links.delete(link)
    return follows ? [...path, ...link.slice(1)] : [...link, ...path.slice(1)]
  }
  return undefined
}

function pathsFrom(graph: CodeGraph, start: Definition, ends: ReadonlySet<Definition>): Step[][] {
  const isEnd = ({ definition }: Step): boolean => definition !== start && ends.has(definition)
  const paths: Step[][] = []
  let visits = 0

  function next(step: Step, visit: Visit<Step>): Step[] {
    if (isEnd(step) || visit.depth >= MOST_CALLS || visits >= MOST_VISITS) return []
    const callees = calleesOf(graph, step.definition)
    const isResolved = ({ status }: Step): boolean => status === 'resolved'
    // Two guesses in a row would lead almost anywhere.
    const guesses = trailOf(visit).every(isResolved)
      ? callees.filter((one) => !isResolved(one))
      : []
    return [...callees.filter(isResolved), ...guesses]
  }

  const isNew = firstTime<Step>(({ definition }) => definition)
  for (const visit of breadthFirst<Step>(
    [{ definition: start, status: 'resolved' }],
    next,
    isNew,
  )) {
    visits++
    if (isEnd(visit.node)) paths.push(trailOf(visit))
  }
  return paths
}
