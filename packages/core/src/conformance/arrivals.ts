/** Follows a call through helpers, until it meets something that the model speaks of. */
import { SourceText } from '../diagnostics/index.ts'
import { type IndexedFile, NO_SYMBOL } from '../source/index.ts'
import type { Call, Flow, Routine } from './flow.ts'

/** A chain of calls that ends at `routine`. */
export interface Arrival {
  readonly routine: Routine
  readonly call: Call
  /** How the caller of `call` was reached. Absent for the chain's first call. */
  readonly previous: Arrival | undefined
  readonly certain: boolean
  /** Every call of the chain is known to stay on the first caller's receiver. */
  readonly sameReceiver: boolean
}

export class Arrivals {
  readonly #flow: Flow
  /** Helpers from which no chain, certain or not, meets the model. Most helpers are. */
  readonly #barren = new Set<Routine>()

  constructor(flow: Flow) {
    this.#flow = flow
  }

  /**
   * The operations and contexts that `first` leads to, the nearest first. With `certain`, by
   * resolved calls alone; without, by every candidate too.
   */
  *from(first: Call, { certain }: { certain: boolean }): Generator<Arrival> {
    // A helper that was seen on the same receiver is still news on another.
    const seen = { onReceiver: new Set<Routine>(), elsewhere: new Set<Routine>() }
    const seenCandidates = new Set<readonly Routine[]>()
    const queue: Arrival[] = []
    let isFruitful = false
    let isComplete = true

    const enqueue = (call: Call, previous?: Arrival): void => {
      if (!call.certain) {
        if (certain) isComplete &&= call.callees.length === 0
        if (certain || seenCandidates.has(call.callees)) return
        seenCandidates.add(call.callees)
      }
      for (const routine of call.callees) {
        if (this.#barren.has(routine)) continue
        const sameReceiver = (previous?.sameReceiver ?? true) && staysOnReceiver(call, routine)
        const visited = sameReceiver ? seen.onReceiver : seen.elsewhere
        if (visited.has(routine)) continue
        visited.add(routine)
        const isCertain = call.certain && (previous?.certain ?? true)
        queue.push({ routine, call, previous, certain: isCertain, sameReceiver })
      }
    }

    enqueue(first)
    for (const arrival of queue) {
      const { operations, context } = arrival.routine
      if (operations.length > 0 || context) {
        isFruitful = true
        yield arrival
      }
      if (operations.length > 0) continue
      for (const call of this.#flow.callsOf(arrival.routine)) enqueue(call, arrival)
    }
    if (!isFruitful && isComplete) for (const { routine } of queue) this.#barren.add(routine)
  }
}

/** The chain from its first call to its last. */
export function chainOf(arrival: Arrival): Arrival[] {
  const chain: Arrival[] = []
  for (let next: Arrival | undefined = arrival; next; next = next.previous) chain.push(next)
  return chain.reverse()
}

export function hasNoReceiver({ symbol }: Routine): boolean {
  return symbol.static === true || (symbol.kind !== 'method' && symbol.parent === NO_SYMBOL)
}

/** A factory's closure is on the same receiver when its sibling calls it by its bare name. */
function staysOnReceiver({ site, caller }: Call, callee: Routine): boolean {
  if (site.onSelf || hasNoReceiver(callee)) return true
  if (callee.symbol.kind === 'method') return false
  const before = textOf(caller.file)
    .line(site.line)!
    .slice(Math.max(0, site.column - 9), site.column - 1)
  return !before.trimEnd().endsWith('.')
}

const texts = new WeakMap<IndexedFile['facts'], SourceText>()

export function textOf({ facts, text }: IndexedFile): SourceText {
  if (!texts.has(facts)) texts.set(facts, new SourceText(facts.file, text))
  return texts.get(facts)!
}
