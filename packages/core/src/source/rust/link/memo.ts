const DEEPEST = 100

class TooDeep<Key> {
  readonly key: Key

  constructor(key: Key) {
    this.key = key
  }
}

/**
 * Remembers results that depend on each other, such as those of re-exports. A chain of any length
 * uses a bounded stack: where it gets too deep, the inner key is computed first and the rest again.
 */
export class Memo<Key, Value> {
  readonly #compute: (key: Key) => Value
  readonly #isFailure: (value: Value) => boolean
  readonly #settled = new Map<Key, Value>()
  /** Failures that may be due to a key that is still open. */
  readonly #provisional = new Map<Key, Value>()
  readonly #open = new Set<Key>()
  #depth = 0

  constructor(compute: (key: Key) => Value, isFailure: (value: Value) => boolean) {
    this.#compute = compute
    this.#isFailure = isFailure
  }

  /** `undefined` for a key that depends on itself. */
  get(key: Key): Value | undefined {
    const known = this.#settled.get(key) ?? this.#provisional.get(key)
    if (known !== undefined || this.#open.has(key)) return known
    if (this.#depth === 0) return this.#getOutermost(key)
    if (this.#depth === DEEPEST) throw new TooDeep(key)
    return this.#run(key)
  }

  #getOutermost(key: Key): Value {
    const waiting = [key]
    let value!: Value
    while (waiting.length > 0) {
      const next = waiting.at(-1)!
      try {
        value = this.#run(next)
        waiting.pop()
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error
        this.#open.add(next)
        waiting.push(error.key as Key)
      }
    }

    if (this.#isFailure(value))
      this.#provisional.forEach((failure, of) => this.#settled.set(of, failure))
    if (this.#provisional.size > 0) this.#provisional.clear()
    return value
  }

  #run(key: Key): Value {
    this.#open.add(key)
    this.#depth++
    try {
      const value = this.#compute(key)
      ;(this.#isFailure(value) ? this.#provisional : this.#settled).set(key, value)
      return value
    } finally {
      this.#depth--
      this.#open.delete(key)
    }
  }
}
