/** Follows a call through helpers, until it meets something that the model speaks of. */
import { hasReceiver, isCallable } from '../source/index.ts'
import type { Call, Flow, Routine } from './flow.ts'

/** A chain of calls that ends at `routine`. */
export interface Arrival {
  readonly routine: Routine
  readonly call: Call
  /** How the caller of `call` was reached. Absent for the chain's first call. */
  readonly previous: Arrival | undefined
  readonly certain: boolean
  /** One call of the chain has only its name in common with where it was taken to lead. */
  readonly guessed: boolean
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
   * The operations and contexts that `first` leads to by resolved calls alone, the nearest first.
   * If `isComplete`, no ambiguous call stood in the way, so `possibleFrom` would find no more.
   */
  certainFrom(first: Call): { arrivals: Arrival[]; isComplete: boolean } {
    // Most calls go straight to an operation or to a helper that leads nowhere.
    if (first.certain && first.callees.length === 1) {
      const [routine] = first.callees
      if (this.#barren.has(routine)) return { arrivals: [], isComplete: true }
      if (routine.operations.length > 0) {
        return { arrivals: [arrive(routine, first)], isComplete: true }
      }
    }

    const search = this.#search(first, { certain: true })
    const arrivals = []
    let step = search.next()
    for (; !step.done; step = search.next()) arrivals.push(step.value)
    return { arrivals, isComplete: step.value }
  }

  /**
   * The same, by every candidate too. A chain holds one match by name alone at most: with a second,
   * nearly every function seems to reach every other, which tells nobody anything.
   */
  possibleFrom(first: Call): Iterable<Arrival> {
    return this.#search(first, { certain: false })
  }

  /** Returns whether it followed every call that it met. */
  *#search(first: Call, { certain }: { certain: boolean }): Generator<Arrival, boolean> {
    // A helper that was seen on the same receiver is still news on another, and one that was
    // seen after a guess is news without it.
    const [proven, guessed] = [nothingSeen(), nothingSeen()]
    const queue: Arrival[] = []
    let isFruitful = false
    let isComplete = true

    const enqueue = (call: Call, previous?: Arrival): void => {
      const seen = call.byName || previous?.guessed ? guessed : proven
      if (!call.certain) {
        const stops = certain || (call.byName && previous?.guessed)
        if (stops) isComplete &&= call.callees.length === 0
        if (stops || seen.candidates.has(call.callees)) return
        seen.candidates.add(call.callees)
      }
      for (const routine of call.callees) {
        if (this.#barren.has(routine)) continue
        const arrival = arrive(routine, call, previous)
        const visited = arrival.sameReceiver ? seen.onReceiver : seen.elsewhere
        if (visited.has(routine)) continue
        visited.add(routine)
        queue.push(arrival)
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
    return isComplete
  }
}

interface Seen {
  readonly onReceiver: Set<Routine>
  readonly elsewhere: Set<Routine>
  readonly candidates: Set<readonly Routine[]>
}

function nothingSeen(): Seen {
  return { onReceiver: new Set(), elsewhere: new Set(), candidates: new Set() }
}

function arrive(routine: Routine, call: Call, previous?: Arrival): Arrival {
  const certain = call.certain && (previous?.certain ?? true)
  const sameReceiver = (previous?.sameReceiver ?? true) && staysOnReceiver(call, routine)
  const guessed = call.byName || (previous?.guessed ?? false)
  return { routine, call, previous, certain, guessed, sameReceiver }
}

/** The chain from its first call to its last. */
export function chainOf(arrival: Arrival): Arrival[] {
  const chain: Arrival[] = []
  for (let next: Arrival | undefined = arrival; next; next = next.previous) chain.push(next)
  return chain.reverse()
}

export function hasNoReceiver({ symbol, file }: Routine): boolean {
  return !hasReceiver(symbol, file.facts.symbols)
}

function staysOnReceiver({ site }: Call, callee: Routine): boolean {
  const { symbol } = callee
  // What a constructor or a factory calls, it calls on the receiver that it is making.
  if (site.kind === 'construct' || symbol.factory) return false
  return site.onSelf === true || (isCallable(symbol) && hasNoReceiver(callee))
}
