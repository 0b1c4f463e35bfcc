import {
  Breaches,
  type CallClause,
  type Model,
  type Operation,
  prohibitionsOf,
  shortestPath,
  type Step,
  type TargetSet,
} from '@unplugin-sage/core/model'

export interface Reach {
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
  const path =
    shortestPath([from], (operation) => operation === to) ??
    shortestPath([from, ...familyOf(from).operations], (operation) => targets.has(operation))

  const forbiddenBy = prohibitionsOf(from).filter((clause) => clause.targets.has(to))
  const broken = path ? [] : Breaches.all(model, from, targets)
  return { path, forbiddenBy, wouldBreak: broken.filter((one) => !forbiddenBy.includes(one)) }
}
