/**
 * Lists of the instructions that have read something. A large project has tens of millions of
 * entries, so they are numbers in one buffer, which the garbage collector need not trace.
 */
import type { Register } from '../../source/index.ts'

/** A list, by the position of its newest entry. */
export type Readers = number

export const NO_READERS: Readers = 0

/** The fields of an entry. */
const FRAME = 0
const REGISTER = 1
const EARLIER = 2
const ENTRY_SIZE = 3

export class ReaderLists {
  #entries = new Int32Array(1024 * ENTRY_SIZE)
  #end = ENTRY_SIZE
  /** The entries that may be used again. */
  #free = NO_READERS

  /** Gives the longer list. */
  add(list: Readers, frame: number, register: Register): Readers {
    let entries = this.#entries
    const isNewest = entries[list + FRAME] === frame && entries[list + REGISTER] === register
    if (list !== NO_READERS && isNewest) return list

    let entry = this.#free
    if (entry !== NO_READERS) this.#free = entries[entry + EARLIER]
    else {
      entry = this.#end
      this.#end += ENTRY_SIZE
      if (this.#end > entries.length) {
        entries = new Int32Array(entries.length * 2)
        entries.set(this.#entries)
        this.#entries = entries
      }
    }
    entries[entry + FRAME] = frame
    entries[entry + REGISTER] = register
    entries[entry + EARLIER] = list
    return entry
  }

  /** The oldest first. */
  forEach(list: Readers, visit: (frame: number, register: Register) => void): void {
    const entries = this.#entries
    const all: Readers[] = []
    for (let at = list; at !== NO_READERS; at = entries[at + EARLIER]) all.push(at)
    for (const at of all.reverse()) visit(entries[at + FRAME], entries[at + REGISTER])
  }

  /** Nothing may use the list afterwards. */
  release(list: Readers): void {
    if (list === NO_READERS) return
    const entries = this.#entries
    let oldest = list
    while (entries[oldest + EARLIER] !== NO_READERS) oldest = entries[oldest + EARLIER]
    entries[oldest + EARLIER] = this.#free
    this.#free = list
  }
}
