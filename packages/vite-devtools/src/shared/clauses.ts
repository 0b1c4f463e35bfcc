/** Reads the resolver's target sets backwards: from an operation to the clauses that cover it. */
import type { CallClause, Model, Operation, TargetSet } from '@unplugin-sage/core/model'
import { addTo, cached } from '@unplugin-sage/core/util'

class ClauseIndex {
  /** Clauses that name a class's own method. They cover every override of it. */
  readonly #byDeclaration = new Map<Operation, CallClause[]>()
  /** Clauses that name an inherited method, and so cover only one branch of its overrides. */
  readonly #byInheritedSet = new Map<TargetSet, CallClause[]>()
  readonly #inheritedSets = new Map<string, TargetSet[]>()

  constructor(clauses: readonly CallClause[]) {
    for (const clause of clauses) {
      const { targets } = clause
      if (targets.owner === targets.declaration.owner) {
        addTo(this.#byDeclaration, targets.declaration, clause)
      } else {
        addTo(this.#byInheritedSet, targets, clause)
      }
    }
    for (const set of this.#byInheritedSet.keys()) {
      addTo(this.#inheritedSets, set.declaration.name, set)
    }
  }

  /** A search passes one `seen` to every call, and so gets each clause once. */
  covering(operation: Operation, seen = new Set<Operation | TargetSet>()): CallClause[] {
    const groups: CallClause[][] = []
    let named: Operation | undefined = operation
    for (; named && !seen.has(named); named = named.overrides) {
      seen.add(named)
      groups.push(this.#byDeclaration.get(named) ?? [])
    }
    for (const set of this.#inheritedSets.get(operation.name) ?? []) {
      if (seen.has(set) || !set.has(operation)) continue
      seen.add(set)
      groups.push(this.#byInheritedSet.get(set)!)
    }
    return groups.flat()
  }
}

export const permissionsIn = cached(
  ({ operations }: Model) => new ClauseIndex(operations.flatMap(({ invokes }) => invokes)),
)

export const prohibitionsIn = cached(
  ({ operations }: Model) => new ClauseIndex(operations.flatMap(({ forbids }) => forbids)),
)
