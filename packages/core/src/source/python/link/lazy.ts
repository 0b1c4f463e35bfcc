const MAX_DEPTH = 150

/** A result that is worked out once, when it is first needed. There are many, so none is a closure. */
export interface Lazy<T> {
  compute(program: unknown, owner: unknown, key: unknown): T
  owner: unknown
  key: unknown
  /** `cyclic` is done too, but rests on a cycle, and so on where that was first entered. */
  state: 'new' | 'busy' | 'done' | 'cyclic'
  value: T
}

/** `inCycle` is what it counts as where it depends on itself. */
export function lazily<T, Program, Owner, Key>(
  compute: (program: Program, owner: Owner, key: Key) => T,
  owner: Owner,
  key: Key,
  inCycle: T,
): Lazy<T> {
  return { compute, owner, key, state: 'new', value: inCycle }
}

/** The result that `table` keeps under a key, which is added if it is missing. */
export function lazilyIn<T, Program, Owner, Key>(
  table: Map<Key, Lazy<T>>,
  compute: (program: Program, owner: Owner, key: Key) => T,
  owner: Owner,
  key: Key,
  inCycle: T,
): Lazy<T> {
  let lazy = table.get(key)
  if (!lazy) table.set(key, (lazy = lazily(compute, owner, key, inCycle)))
  return lazy
}

class TooDeep {
  readonly next: Lazy<unknown>

  constructor(next: Lazy<unknown>) {
    this.next = next
  }
}

/**
 * Works out results that depend on each other, in chains of any length. When a chain gets deep,
 * it drops what it has begun, solves the far end first, and starts again.
 */
export class Solver {
  /** Rises whenever a result is used that depends on the order in which results are asked for. */
  cyclicReads = 0
  readonly #active: Lazy<unknown>[] = []
  readonly #program: unknown

  /** `program` is passed to each computation. */
  constructor(program: unknown) {
    this.#program = program
  }

  get<T>(lazy: Lazy<T>): T {
    if (lazy.state === 'done') return lazy.value
    if (lazy.state !== 'new') {
      this.cyclicReads++
      return lazy.value
    }
    if (this.#active.length >= MAX_DEPTH) throw new TooDeep(lazy)

    if (this.#active.length === 0) this.#solve(lazy)
    else this.#run(lazy)
    return lazy.value
  }

  #run(lazy: Lazy<unknown>): void {
    const { cyclicReads } = this
    lazy.state = 'busy'
    this.#active.push(lazy)
    lazy.value = lazy.compute(this.#program, lazy.owner, lazy.key)
    this.#active.pop()
    lazy.state = cyclicReads === this.cyclicReads ? 'done' : 'cyclic'
  }

  #solve(goal: Lazy<unknown>): void {
    const waiting = [goal]
    for (let lazy = waiting.pop(); lazy; lazy = waiting.pop()) {
      try {
        this.#run(lazy)
      } catch (error) {
        if (!(error instanceof TooDeep)) throw error
        // The one that waits stays busy, so that a long cycle is still seen as one.
        for (const dropped of this.#active.splice(0).slice(1)) dropped.state = 'new'
        waiting.push(lazy, error.next)
      }
    }
  }
}
