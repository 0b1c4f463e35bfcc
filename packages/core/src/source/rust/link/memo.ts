const DEEPEST = 100
const TOO_DEEP = Symbol('too deep')

/**
 * Remembers results that depend on each other, such as those of re-exports. A chain of any length
 * needs a bounded stack: where it gets too deep, the open keys start again, innermost first.
 */
export class Memo<Key, Value> {
  readonly #compute: (key: Key) => Value
  readonly #isFailure: (value: Value) => boolean
  readonly #settled = new Map<Key, Value>()
  /** Failures that may be due to a key that is still open. */
  readonly #provisional = new Map<Key, Value>()
  readonly #open = new Set<Key>()
  readonly #stack: Key[] = []
  #depth = 0

  constructor(compute: (key: Key) => Value, isFailure: (value: Value) => boolean) {
    this.#compute = compute
    this.#isFailure = isFailure
  }

  /** `undefined` for a key that depends on itself. */
  get(key: Key): Value | undefined {
    const known = this.#settled.get(key) ?? this.#provisional.get(key)
    if (known !== undefined || this.#open.has(key)) return known

    this.#open.add(key)
    this.#stack.push(key)
    if (this.#stack.length === 1) return this.#finishAll()
    if (this.#depth === DEEPEST) throw TOO_DEEP
    return this.#finishInnermost()
  }

  #finishAll(): Value {
    let value!: Value
    while (this.#stack.length > 0) {
      try {
        value = this.#finishInnermost()
      } catch (error) {
        if (error !== TOO_DEEP) throw error
        this.#depth = 0
      }
    }

    if (this.#provisional.size === 0) return value
    if (this.#isFailure(value)) {
      for (const [key, failure] of this.#provisional) this.#settled.set(key, failure)
    }
    this.#provisional.clear()
    return value
  }

  #finishInnermost(): Value {
    const key = this.#stack.at(-1)!
    this.#depth++
    const value = this.#compute(key)
    this.#depth--

    const results = this.#isFailure(value) ? this.#provisional : this.#settled
    results.set(key, value)
    this.#stack.pop()
    this.#open.delete(key)
    return value
  }
}
