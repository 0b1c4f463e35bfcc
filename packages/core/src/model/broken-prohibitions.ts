/**
 * Decides every prohibition together, instead of searching the graph once for each.
 *
 * Components are numbered so that calls only lead downward. That alone clears a prohibition whose
 * targets all lie above its source. The rest are settled 32 target sets at a time: each set is a
 * bit, and one upward sweep over the components between them hands the bits to all callers.
 */
import { type Components, findComponents } from '../util/index.ts'
import type { CallClause, Operation, TargetSet } from './entities.ts'
import { buildPermissionGraph, type PermissionGraph } from './permission-graph.ts'
import { lowestAmongTargets, visitTargets } from './target-families.ts'

const SETS_PER_SWEEP = 32

/** The prohibitions of one target set that the numbering does not clear. */
interface Question {
  readonly targets: TargetSet
  readonly lowestTarget: number
  readonly clauses: CallClause[]
}

export function findBrokenProhibitions(
  operations: readonly Operation[],
  inheritedSets: readonly TargetSet[],
): CallClause[] {
  const forbidders = operations.filter(({ forbids }) => forbids.length > 0)
  if (forbidders.length === 0) return []

  const graph = buildPermissionGraph(operations, inheritedSets)
  const components = findComponents(
    graph,
    forbidders.map((one) => graph.departureOf(one)),
  )
  const questions = openQuestions(operations, forbidders, graph, components)
  const reached = new Int32Array(components.firstNode.length)

  const broken: CallClause[][] = []
  for (let start = 0; start < questions.length; start += SETS_PER_SWEEP) {
    broken.push(sweep(questions.slice(start, start + SETS_PER_SWEEP), graph, components, reached))
  }
  return broken.flat().sort((a, b) => a.declaredBy.index - b.declaredBy.index)
}

/** Sorted, so that the questions of one sweep lie close together. */
function openQuestions(
  operations: readonly Operation[],
  forbidders: readonly Operation[],
  graph: PermissionGraph,
  { componentOf }: Components,
): Question[] {
  const componentAt = ({ index }: Operation): number =>
    componentOf[index] < 0 ? Infinity : componentOf[index]
  const lowestIn = lowestAmongTargets(operations, componentAt)
  const ask = (targets: TargetSet): Question => ({
    targets,
    lowestTarget: lowestIn(targets),
    clauses: [],
  })

  const questions = new Map<TargetSet, Question>()
  for (const forbidder of forbidders) {
    const source = componentOf[graph.departureOf(forbidder)]
    for (const clause of forbidder.forbids) {
      if (!questions.has(clause.targets)) questions.set(clause.targets, ask(clause.targets))
      const question = questions.get(clause.targets)!
      if (question.lowestTarget < source) question.clauses.push(clause)
    }
  }
  return [...questions.values()]
    .filter(({ clauses }) => clauses.length > 0)
    .sort((a, b) => a.lowestTarget - b.lowestTarget)
}

/** `reached` is scratch space with an entry for each component, all zero before and after. */
function sweep(
  questions: readonly Question[],
  graph: PermissionGraph,
  { componentOf, nodes, firstNode }: Components,
  reached: Int32Array,
): CallClause[] {
  const { firstEdge, heads } = graph
  const sourceOf = (clause: CallClause): number => componentOf[graph.departureOf(clause.declaredBy)]
  const lowest = questions[0].lowestTarget
  let highest = lowest
  for (const { clauses } of questions) {
    for (const clause of clauses) highest = Math.max(highest, sourceOf(clause))
  }

  const sets = questions.map(({ targets }) => targets)
  visitTargets(sets, ({ index }, bits) => {
    const component = componentOf[index]
    if (component >= 0 && component <= highest) reached[component] |= bits
  })
  for (let at = firstNode[lowest]; at < firstNode[highest + 1]; at++) {
    const node = nodes[at]
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      reached[componentOf[node]] |= reached[componentOf[heads[edge]]]
    }
  }

  const broken = questions.flatMap(({ clauses }, bit) =>
    clauses.filter((clause) => reached[sourceOf(clause)] & (1 << bit)),
  )
  reached.fill(0, lowest, highest + 1)
  return broken
}
