import {
  Breaches,
  type CallClause,
  dispatchesOf,
  indexPermissions,
  type Model,
  type Operation,
  OperationSet,
  prohibitionsOf,
  shortestPath,
  type Step,
  type TargetSet,
} from '@unplugin-sage/core/model'
import { breadthFirst, firstTime } from '@unplugin-sage/core/util'

export interface Reach {
  /** The override that the path begins at, if `from` is abstract. It may be the whole way. */
  readonly dispatch?: Operation
  /** A shortest path. It may begin or end at an override, if none joins the two themselves. */
  readonly path: readonly Step[] | undefined
  /** The prohibitions of `from` that cover `to`. */
  readonly forbiddenBy: readonly CallClause[]
  /** With no path: the other prohibitions that a call from `from` to `to` would break. */
  readonly wouldBreak: readonly CallClause[]
}

export function findReach(model: Model, from: Operation, to: Operation): Reach {
  const familyOf = ({ owner, name }: Operation): TargetSet => model.targetsOf(owner, name)!
  const targets = familyOf(to)
  const dispatches = dispatchesOf(model, from)
  const path = dispatches.includes(to)
    ? []
    : (shortestPath([from, ...dispatches], (operation) => operation === to) ??
      shortestPath([from, ...familyOf(from).operations], (operation) => targets.has(operation)))
  const dispatch = from.abstract && path ? (path[0]?.clause.declaredBy ?? to) : undefined

  const forbiddenBy = prohibitionsOf(from).filter((clause) => clause.targets.has(to))
  const broken = path ? [] : Breaches.all(model, from, targets)
  const wouldBreak = broken.filter((one) => !forbiddenBy.includes(one))
  return { dispatch, path, forbiddenBy, wouldBreak }
}

/** All that permitted calls lead to from an operation, or lead to it from, by their distance. */
export function listReach(
  model: Model,
  operation: Operation,
  toward: 'callees' | 'callers',
): Map<Operation, number> {
  const found = new Map<Operation, number>()
  const note = (one: Operation, depth: number): void => {
    if (!found.has(one)) found.set(one, depth)
  }
  if (toward === 'callees') {
    const called = new OperationSet()
    const next = (one: Operation): Operation[] =>
      one.invokes.flatMap(({ targets }) => [...called.add(targets)])
    const first = [...dispatchesOf(model, operation), ...next(operation)]
    for (const { node, depth } of breadthFirst(first, next)) note(node, depth + 1)
    return found
  }

  const covering = indexPermissions(model).search()
  const callersOf = (one: Operation): Operation[] =>
    covering(one).map(({ declaredBy }) => declaredBy)
  for (const { node, depth } of breadthFirst(callersOf(operation), callersOf)) note(node, depth + 1)
  const isUnvisited = firstTime<Operation>()
  for (const [one, depth] of [[operation, 0] as const, ...found]) {
    for (let base = one.overrides; base && isUnvisited(base); base = base.overrides) {
      if (base.abstract) note(base, depth + 1)
    }
  }
  return new Map([...found].sort(([, a], [, b]) => a - b))
}
