import { breadthFirst, trailOf, type Visit } from '../util/index.ts'
import { indexPermissions } from './clause-index.ts'
import type { CallClause, Model, Operation } from './entities.ts'
import { OperationSet } from './target-set.ts'

/** One permitted call. The caller is `clause.declaredBy`. */
export interface Step {
  readonly clause: CallClause
  readonly callee: Operation
}

/**
 * A shortest nonempty path of permitted calls from any of `sources` to an operation that
 * `isTarget` accepts. Ties go to the earlier source, the earlier clause and the lower id, so the
 * order of files has no say.
 */
export function shortestPath(
  sources: readonly Operation[],
  isTarget: (operation: Operation) => boolean,
): Step[] | undefined {
  const called = new OperationSet()
  function* callsOf(callers: readonly Operation[]): Iterable<Step> {
    for (const clause of callers.flatMap(({ invokes }) => invokes)) {
      for (const callee of called.add(clause.targets)) yield { clause, callee }
    }
  }

  for (const visit of breadthFirst(
    callsOf(sources),
    ({ callee }) => callsOf([callee]),
    () => true,
  )) {
    if (isTarget(visit.node.callee)) return trailOf(visit)
  }
  return undefined
}

/** The operation, and then all from which permitted calls lead to it, the nearest first. */
export function permittedCallers(model: Model, operation: Operation): Iterable<Visit<Operation>> {
  const covering = indexPermissions(model).search()
  return breadthFirst([operation], (callee) => covering(callee).map(({ declaredBy }) => declaredBy))
}

/** The ids along a path, its first caller included. */
export function idsAlong(steps: readonly Step[]): string[] {
  return [steps[0].clause.declaredBy.id, ...steps.map(({ callee }) => callee.id)]
}
