const CHUNK_SIZE = 4096

/** A list that grows by chunks. An array of millions spends most of its time on copying itself. */
export class Column<Item> {
  readonly #chunks: Item[][] = []

  get(at: number): Item {
    return this.#chunks[Math.floor(at / CHUNK_SIZE)][at % CHUNK_SIZE]
  }

  set(at: number, item: Item): void {
    // oxlint-disable-next-line unicorn/no-new-array -- a chunk must never have to grow
    const chunk = (this.#chunks[Math.floor(at / CHUNK_SIZE)] ??= new Array<Item>(CHUNK_SIZE))
    chunk[at % CHUNK_SIZE] = item
  }

  /** Skips the places that were never set. */
  forEach(visit: (item: Item) => void): void {
    this.#chunks.forEach((chunk) => chunk.forEach(visit))
  }
}
