/** The rule `model.forbidden_paths`. */
import { type Diagnostic, errorAt, type Place, type RelatedPlace } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/envelopes.ts'
import { findBrokenProhibitions } from './broken-prohibitions.ts'
import type { CallClause, Operation } from './entities.ts'
import type { Inheritance } from './inheritance.ts'
import { inherited } from './inherited.ts'
import { idsAlong, shortestPath, type Step } from './paths.ts'

/**
 * One bad clause in a large model can break thousands of prohibitions, each along a long path.
 * Every one is reported, but paths are no longer searched once either budget is spent.
 */
const MOST_VISITS = 10_000_000
const MOST_STEPS = 200_000
/** A search lists, sorts and queues each override that it starts from. */
const VISITS_PER_SOURCE = 5

export function checkProhibitions(
  operations: readonly Operation[],
  inheritance: Inheritance,
): Diagnostic[] {
  let visits = 0
  let steps = 0

  return findBrokenProhibitions(operations, inheritance.inheritedSets).map((clause) => {
    const { declaredBy, targets } = clause
    if (visits > MOST_VISITS || steps > MOST_STEPS) {
      const fault = messages.forbiddenPathNotShown(declaredBy.id, targets.declaration.id)
      return errorAt(placeOfClause(clause), fault)
    }

    const family = inheritance.targetsOf(declaredBy.owner, declaredBy.name)!
    const overrides = family.declaration === declaredBy ? family.operations : []
    visits += overrides.length * VISITS_PER_SOURCE
    const path = shortestPath([declaredBy, ...overrides], (operation) => {
      visits++
      return targets.has(operation)
    })!
    steps += path.length

    const ids = idsAlong(path)
    const fault = messages.forbiddenPath(declaredBy.id, ids[0], ids.at(-1)!)
    return { ...errorAt(placeOfClause(clause), fault), path: ids, related: path.map(describeStep) }
  })
}

const nearestForbidder = inherited<Operation, Operation | undefined>(
  ({ overrides }) => overrides,
  (operation, above) => (operation.forbids.length > 0 ? operation : above),
)

/** Its own prohibitions first, then those of the methods that it overrides, nearest first. */
export function prohibitionsOf(operation: Operation): readonly CallClause[] {
  const clauses: CallClause[] = []
  let next = nearestForbidder(operation)
  for (; next; next = next.overrides && nearestForbidder(next.overrides)) {
    for (const clause of next.forbids) clauses.push(clause)
  }
  return clauses
}

export function placeOfClause({ declaredBy, node }: CallClause): Place {
  return declaredBy.module.source.place(node.path)
}

export function describeStep({ clause, callee }: Step): RelatedPlace {
  const named = clause.targets.declaration
  const through = callee === named ? undefined : named.id
  const message = messages.mayCall(clause.declaredBy.id, callee.id, through)
  return { ...placeOfClause(clause), message }
}
