import { globalNamed } from './library.ts'
import type { Value } from './values.ts'

/** The variables of one block of a config file. Each is worked out when it is first read. */
export class Scope {
  /** Absolute. */
  readonly file: string
  readonly code: string
  readonly #outer: Scope | undefined
  readonly #variables = new Map<string, () => Value>()

  constructor(file: string, code: string, outer?: Scope) {
    this.file = file
    this.code = code
    this.#outer = outer
  }

  inner(): Scope {
    return new Scope(this.file, this.code, this)
  }

  declare(name: string, read: () => Value): void {
    this.#variables.set(name, read)
  }

  get(name: string): Value {
    const read = this.#variables.get(name)
    if (read) return read()
    return this.#outer ? this.#outer.get(name) : globalNamed(name)
  }

  set(name: string, value: Value): void {
    if (this.#outer && !this.#variables.has(name)) this.#outer.set(name, value)
    else this.declare(name, () => value)
  }
}
