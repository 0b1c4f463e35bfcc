import type { CallClause, Operation } from './entities.ts'
import type { TargetSet } from './target-set.ts'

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
  const arrivals = new Map<Operation, Step | null>(sources.map((source) => [source, null]))
  const expanded = new Set<TargetSet>()

  // A map's iterator also yields the entries that are added meanwhile, which makes it the queue.
  for (const caller of arrivals.keys()) {
    for (const clause of caller.invokes) {
      if (expanded.has(clause.targets)) continue
      expanded.add(clause.targets)
      for (const callee of clause.targets.operations) {
        if (isTarget(callee)) return traceBack({ clause, callee }, arrivals)
        if (!arrivals.has(callee)) arrivals.set(callee, { clause, callee })
      }
    }
  }
  return undefined
}

function traceBack(last: Step, arrivals: ReadonlyMap<Operation, Step | null>): Step[] {
  const steps: Step[] = []
  let step: Step | null | undefined = last
  for (; step; step = arrivals.get(step.clause.declaredBy)) steps.push(step)
  return steps.reverse()
}

/** The ids along a path, its first caller included. */
export function idsAlong(steps: readonly Step[]): string[] {
  return [steps[0].clause.declaredBy.id, ...steps.map(({ callee }) => callee.id)]
}
