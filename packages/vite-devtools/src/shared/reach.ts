import {
  type CallClause,
  type Model,
  type Operation,
  prohibitionsOf,
  shortestPath,
  type Step,
  type TargetSet,
} from '@unplugin-sage/core/model'
import { permissionsIn, prohibitionsIn } from './clauses.ts'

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
  const broken = path ? [] : brokenByCall(model, from, targets)
  return { path, forbiddenBy, wouldBreak: broken.filter((one) => !forbiddenBy.includes(one)) }
}

function brokenByCall(model: Model, caller: Operation, callees: TargetSet): CallClause[] {
  const bound = new Set<Operation>()
  for (const operation of upstreamOf(model, caller)) {
    // An override is bound by its ancestors' prohibitions.
    let next: Operation | undefined = operation
    for (; next && !bound.has(next); next = next.overrides) bound.add(next)
  }

  const seen = new Set<Operation | TargetSet>()
  return [...downstreamOf(callees)]
    .flatMap((operation) => prohibitionsIn(model).covering(operation, seen))
    .filter(({ declaredBy }) => bound.has(declaredBy))
}

function upstreamOf(model: Model, start: Operation): Set<Operation> {
  const found = new Set([start])
  const seen = new Set<Operation | TargetSet>()
  for (const callee of found) {
    for (const { declaredBy } of permissionsIn(model).covering(callee, seen)) found.add(declaredBy)
  }
  return found
}

function downstreamOf({ operations }: TargetSet): Set<Operation> {
  const found = new Set(operations)
  // A search that accepts nothing visits all that can be reached.
  shortestPath(operations, (operation) => {
    found.add(operation)
    return false
  })
  return found
}
