/** Reads target sets backwards: from an operation to the clauses that cover it. */
import { addTo, cached, firstTime, groupBy } from '../util/index.ts'
import type { CallClause, Model, Operation } from './entities.ts'
import { inherited } from './inherited.ts'

/** Each list holds the clauses of one target set. */
class ClauseIndex {
  readonly #ofOperation = new Map<Operation, CallClause[][]>()
  /** These cover the operation's overrides too. */
  readonly #ofFamily = new Map<Operation, CallClause[][]>()
  readonly #nearestFamily = inherited<Operation, Operation | undefined>(
    ({ overrides }) => overrides,
    (operation, above) => (this.#ofFamily.has(operation) ? operation : above),
  )

  constructor(clauses: readonly CallClause[]) {
    for (const [set, list] of groupBy(clauses, ({ targets }) => targets)) {
      if (set.owner === set.declaration.owner) {
        addTo(this.#ofFamily, set.declaration, list)
      } else {
        addTo(this.#ofOperation, set.declaration, list)
        for (const branch of set.branches) addTo(this.#ofFamily, branch, list)
      }
    }
  }

  covering(operation: Operation): CallClause[] {
    return this.search()(operation)
  }

  /** Like `covering`, but over all its calls it gives each clause once. */
  search(): (operation: Operation) => CallClause[] {
    const isNew = firstTime<Operation | CallClause[]>()
    return (operation) => {
      const lists = [this.#ofOperation.get(operation) ?? []]
      let family = this.#nearestFamily(operation)
      while (family && isNew(family)) {
        lists.push(this.#ofFamily.get(family)!)
        family = family.overrides && this.#nearestFamily(family.overrides)
      }
      return lists.flat().filter(isNew).flat()
    }
  }
}

export const indexPermissions = cached(
  ({ operations }: Model) => new ClauseIndex(operations.flatMap(({ invokes }) => invokes)),
)

export const indexProhibitions = cached(
  ({ operations }: Model) => new ClauseIndex(operations.flatMap(({ forbids }) => forbids)),
)
