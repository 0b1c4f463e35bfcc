/** Inheritance chains, in which a search for a name takes logarithmic time. */

type NamesOf<Item> = (item: Item) => Iterable<string>

/** A shorter stretch is cheaper to walk than to index. */
const MIN_JUMP = 7

/**
 * An immutable linked list, such as a class and its ancestors. Each link can also jump over a
 * stretch of 2ⁿ - 1 items (skew-binary jump pointers), if none of them has the name that is sought.
 */
export class Chain<Item> {
  readonly first: Item
  readonly rest: Chain<Item> | undefined
  readonly length: number
  readonly #namesOf: NamesOf<Item>
  /** The link after the stretch that begins here. */
  readonly #jump: Chain<Item> | undefined
  readonly #stretch: number
  #names: Set<string> | undefined

  constructor(first: Item, rest: Chain<Item> | undefined, namesOf: NamesOf<Item>) {
    this.first = first
    this.rest = rest
    this.length = (rest?.length ?? 0) + 1
    this.#namesOf = namesOf

    const far = rest && rest.#jump
    this.#jump = far && far.#stretch === rest.#stretch ? far.#jump : rest
    this.#stretch = this.length - (this.#jump?.length ?? 0)
  }

  /** The nearest link whose item passes the test. Every item that passes must have the name. */
  find(name: string, test: (item: Item) => boolean): Chain<Item> | undefined {
    let at = this as Chain<Item> | undefined

    while (at && !test(at.first)) {
      // Jumps grow with the way behind them, so that a short branch never indexes a long trunk.
      const isWorthIt = at.#stretch >= MIN_JUMP && at.#stretch <= 4 * (this.length - at.length)
      at = isWorthIt && !at.#stretchHas(name) ? at.#jump : at.rest
    }
    return at
  }

  /** Like `find`, but gives the last link if no item passes. */
  skipTo(name: string, test: (item: Item) => boolean): Chain<Item> {
    return this.find(name, test) ?? this.suffix(1)
  }

  /** The link from which `length` items remain. */
  suffix(length: number): Chain<Item> {
    let at = this as Chain<Item>
    while (at.length > length) at = at.length - at.#stretch >= length ? at.#jump! : at.rest!
    return at
  }

  #stretchHas(name: string): boolean {
    if (!this.#names) {
      this.#names = new Set()
      for (let at = this as Chain<Item> | undefined; at !== this.#jump; at = at!.rest) {
        for (const each of this.#namesOf(at!.first)) this.#names.add(each)
      }
    }
    return this.#names.has(name)
  }
}

/** Gives the chain that `next` leads along from an item. Each link is built once. */
export function createChains<Item>(
  next: (item: Item) => Item | undefined,
  namesOf: NamesOf<Item>,
): (start: Item) => Chain<Item> {
  const chains = new Map<Item, Chain<Item>>()

  return (start) => {
    const missing = new Set<Item>()
    let item: Item | undefined = start
    for (; item && !chains.has(item) && !missing.has(item); item = next(item)) missing.add(item)

    // A cycle is cut where it closes.
    let chain = item && chains.get(item)
    for (const each of [...missing].reverse()) {
      chains.set(each, (chain = new Chain(each, chain, namesOf)))
    }
    return chain!
  }
}
