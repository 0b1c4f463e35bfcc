import { compareText, countAtMost } from '../diagnostics/index.ts'
import { cached } from '../util/index.ts'
import type { Class, Operation } from './entities.ts'

/** They ascend, because overrides are linked in the order of ranks. */
const ranksOf = cached((overriders: readonly Operation[]) =>
  overriders.map(({ owner }) => owner.rank),
)

/**
 * What `Class::method` stands for: the declaration that the class sees, and every override in
 * its descendants. Clauses that name the same method share one set, and it is listed only on
 * demand, because in a large family the lists together are quadratic.
 */
export class TargetSet {
  readonly owner: Class
  /** The declaration that `owner` sees. */
  readonly declaration: Operation
  /** Distinct among the sets of a model. The set of a class's own method has that method's. */
  readonly index: number
  #operations: readonly Operation[] | undefined
  #ids: readonly string[] | undefined

  constructor(owner: Class, declaration: Operation, index: number) {
    this.owner = owner
    this.declaration = declaration
    this.index = index
  }

  /** The topmost overrides among the owner's descendants. */
  get branches(): readonly Operation[] {
    const { overriders, owner } = this.declaration
    if (owner === this.owner) return overriders

    const ranks = ranksOf(overriders)
    const { rank, lastDescendant } = this.owner
    return overriders.slice(countAtMost(ranks, rank), countAtMost(ranks, lastDescendant))
  }

  /** Sorted by id. */
  get operations(): readonly Operation[] {
    return (this.#operations ??= this.list().sort((a, b) => compareText(a.id, b.id)))
  }

  get ids(): readonly string[] {
    return (this.#ids ??= Object.freeze(this.operations.map(({ id }) => id)))
  }

  /** The members in no promised order, in a new array. */
  list(): Operation[] {
    const found = [this.declaration, ...this.branches]
    for (let at = 1; at < found.length; at++) {
      for (const overrider of found[at].overriders) found.push(overrider)
    }
    return found
  }

  /** Takes constant time. */
  has(operation: Operation): boolean {
    if (operation === this.declaration) return true
    const { rank } = operation.owner
    const isBelow = rank > this.owner.rank && rank <= this.owner.lastDescendant
    return isBelow && operation.name === this.declaration.name
  }
}
