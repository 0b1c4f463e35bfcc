import { compareText, countAtMost } from '../diagnostics/index.ts'
import { cached } from '../util/index.ts'
import type { Class, Operation, TargetSet } from './entities.ts'

/** They ascend, because overrides are linked in the order of ranks. */
const ranksOf = cached((overriders: readonly Operation[]) =>
  overriders.map(({ owner }) => owner.rank),
)

/** It is listed only on demand, because in a large family the lists together are quadratic. */
export class Targets implements TargetSet {
  readonly owner: Class
  readonly declaration: Operation
  readonly index: number
  #operations: readonly Operation[] | undefined
  #ids: readonly string[] | undefined

  constructor(owner: Class, declaration: Operation, index: number) {
    this.owner = owner
    this.declaration = declaration
    this.index = index
  }

  get branches(): readonly Operation[] {
    const { overriders, owner } = this.declaration
    if (owner === this.owner) return overriders

    const ranks = ranksOf(overriders)
    const { rank, lastDescendant } = this.owner
    return overriders.slice(countAtMost(ranks, rank), countAtMost(ranks, lastDescendant))
  }

  get operations(): readonly Operation[] {
    return (this.#operations ??= new OperationSet().add(this))
  }

  get ids(): readonly string[] {
    return (this.#ids ??= Object.freeze(this.operations.map(({ id }) => id)))
  }

  has(operation: Operation): boolean {
    if (operation === this.declaration) return true
    const { rank } = operation.owner
    const isBelow = rank > this.owner.rank && rank <= this.owner.lastDescendant
    return isBelow && operation.name === this.declaration.name
  }
}

/** What one call may run. */
export type Callees = TargetSet | readonly Operation[]

/** Adding target sets takes time for their new members only, however much they overlap. */
export class OperationSet {
  readonly #members = new Set<Operation>()
  /** The operations that were added with all their overrides, and the callees that were added. */
  readonly #complete = new Set<Operation | Callees>()
  readonly #base: OperationSet | undefined

  /** What `base` holds counts as added. */
  constructor(base?: OperationSet) {
    this.#base = base
  }

  /** Gives the members that are new. Those of a target set are sorted by id. */
  add(callees: Callees): Operation[] {
    if (!this.#completes(callees)) return []
    if (!('declaration' in callees)) return callees.filter((one) => this.#takes(one))

    const { declaration, branches } = callees
    const overrides = branches.filter((one) => this.#completes(one))
    for (const { overriders } of overrides) {
      for (const below of overriders) if (this.#completes(below)) overrides.push(below)
    }
    const added = [declaration, ...overrides].filter((one) => this.#takes(one))
    return added.sort((a, b) => compareText(a.id, b.id))
  }

  mergeIntoBase(): void {
    for (const member of this.#members) this.#base!.#members.add(member)
    for (const part of this.#complete) this.#base!.#complete.add(part)
  }

  #takes(operation: Operation): boolean {
    return addIfNew(operation, this.#members, this.#base && this.#base.#members)
  }

  #completes(part: Operation | Callees): boolean {
    return addIfNew(part, this.#complete, this.#base && this.#base.#complete)
  }
}

function addIfNew<Item>(item: Item, own: Set<Item>, base: Set<Item> | undefined): boolean {
  return !base?.has(item) && own.size < own.add(item).size
}
