/** Where a config's condition is unknown, it is read once for each outcome. */

const MOST_READINGS = 32
const MOST_STEPS = 200_000

/** The config is too large, too deep or too undecided to be read. */
export class TooComplex extends Error {}

export class Choices {
  #made = new Map<string, boolean>()
  #steps = 0

  /** Whether this reading rests on an assumption. */
  get isAssuming(): boolean {
    return this.#made.size > 0
  }

  /** A condition of the same text has the same outcome throughout a reading. */
  choose(condition: string): boolean {
    if (!this.#made.has(condition)) this.#made.set(condition, false)
    return this.#made.get(condition)!
  }

  spend(steps: number): void {
    if ((this.#steps += steps) > MOST_STEPS) throw new TooComplex()
  }

  /** Gives what `read` gives for each combination of the choices that it comes to. */
  *each<Result>(read: () => Result): Iterable<Result> {
    this.#made = new Map()
    for (let count = 0; count < MOST_READINGS; count++) {
      this.#steps = 0
      yield read()

      const made = [...this.#made]
      const last = made.findLastIndex(([, outcome]) => !outcome)
      if (last < 0) return
      this.#made = new Map([...made.slice(0, last), [made[last][0], true]])
    }
    throw new TooComplex()
  }
}
