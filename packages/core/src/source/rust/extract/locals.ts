import type { SymbolIndex } from '../../facts.ts'
import type { StepIndex } from '../detail.ts'

export interface Local {
  value: StepIndex
  /** The symbol of a named closure. */
  closure?: SymbolIndex
}

type Bound = Local & { region: number }

/** The variables in scope. A later binding hides an earlier one until it is released. */
export class Locals {
  /** Every run that comes to one place of a region comes to all of it. Later ones count higher. */
  region = 0
  #regions = 0
  #exits = 0
  readonly #visible = new Map<string, Bound | undefined>()
  readonly #hidden: [name: string, previous: Bound | undefined][] = []

  get(name: string): Bound | undefined {
    return this.#visible.get(name)
  }

  /** Binding `undefined` makes the name mean an item again. */
  bind(name: string, local: Local | undefined): void {
    this.#hidden.push([name, this.#visible.get(name)])
    this.#visible.set(name, local && { ...local, region: this.region })
  }

  /** After a `return`, a `break` or a `?`. */
  exit(): void {
    this.#exits++
    this.region = ++this.#regions
  }

  /** Reads code that some runs skip, and releases what it binds. A closure's exits are its own. */
  inBranch<Result>(read: () => Result, isClosure = false): Result {
    const [mark, outer, exits] = [this.mark(), this.region, this.#exits]
    this.region = ++this.#regions
    const result = read()
    if (isClosure) this.#exits = exits
    this.region = this.#exits === exits ? outer : ++this.#regions
    this.release(mark)
    return result
  }

  mark(): number {
    return this.#hidden.length
  }

  release(mark: number): void {
    while (this.#hidden.length > mark) this.#visible.set(...this.#hidden.pop()!)
  }
}
