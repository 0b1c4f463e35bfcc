import type { SymbolIndex } from '../../facts.ts'
import type { StepIndex } from '../detail.ts'

export interface Local {
  value: StepIndex
  /** The symbol of a named closure. */
  closure?: SymbolIndex
}

/** The variables in scope. A later binding hides an earlier one until it is released. */
export class Locals {
  readonly #visible = new Map<string, Local | undefined>()
  readonly #hidden: [name: string, previous: Local | undefined][] = []

  get(name: string): Local | undefined {
    return this.#visible.get(name)
  }

  /** Binding `undefined` makes the name mean an item again. */
  bind(name: string, local: Local | undefined): void {
    this.#hidden.push([name, this.#visible.get(name)])
    this.#visible.set(name, local)
  }

  mark(): number {
    return this.#hidden.length
  }

  release(mark: number): void {
    while (this.#hidden.length > mark) this.#visible.set(...this.#hidden.pop()!)
  }
}
