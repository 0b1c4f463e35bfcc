/** Follows a call through helpers, until it meets an operation or a context. */
import { type Call, type Definition, entriesOf, isInTest, originalOf } from '../graph/index.ts'
import { hasReceiver, isCallable } from '../source/index.ts'
import { addTo, breadthFirst, cached, firstTime, reachable } from '../util/index.ts'
import type { AnchoredCall, AnchoredGraph } from './anchored-graph.ts'

/** A chain of calls, by its last one. */
export interface CallChain {
  readonly call: AnchoredCall
  readonly callee: Definition
  /** The callee as this call runs it. */
  readonly entry: Definition
  /** The chain that leads to the caller. Absent for the first call. */
  readonly previous: CallChain | undefined
  /** One call of the chain has only its name in common with where it was taken to lead. */
  readonly guessed: boolean
  /** It goes by candidates, but each of the others breaks the envelope too. */
  readonly isUnavoidable?: boolean
  /** Every call of the chain is known to stay on the first caller's receiver. */
  readonly sameReceiver: boolean
}

type Targets = Call['targets']

/** The calls at which the resolved chains from one call stop. */
export interface ChainEnds {
  /** By the operation or context that they call. */
  readonly resolved: ReadonlyMap<Definition, readonly AnchoredCall[]>
  readonly ambiguous: readonly AnchoredCall[]
}

export class CallChains {
  readonly #graph: AnchoredGraph
  /** Helpers, and lists of them, from which no chain meets the model. Most helpers are. */
  readonly #deadEnds = new Set<Definition | Targets>()

  constructor(graph: AnchoredGraph) {
    this.#graph = graph
  }

  /**
   * The chains of resolved calls from `first`, the shortest first. If `isComplete`, no ambiguous
   * call stood in the way, so `possibleFrom` would find no more.
   */
  resolvedFrom(first: AnchoredCall): { chains: CallChain[]; isComplete: boolean } {
    // Most calls go straight to an operation or to a helper that leads nowhere.
    if (first.status === 'resolved' && first.targets.length === 1) {
      const [callee] = entriesOf(first)
      if (this.#deadEnds.has(callee)) return { chains: [], isComplete: true }
      if (this.#isOperation(callee)) return { chains: [extend(first, callee)], isComplete: true }
    }

    const search = this.#search(first, { onlyResolved: true })
    const chains = []
    let step = search.next()
    for (; !step.done; step = search.next()) chains.push(step.value)
    return { chains, isComplete: step.value }
  }

  /**
   * The same, by every candidate too. A chain holds one match by name alone at most: with a second,
   * nearly every function seems to reach every other.
   */
  possibleFrom(first: AnchoredCall): Iterable<CallChain> {
    return this.#search(first, { onlyResolved: false })
  }

  /**
   * The chains through a call whose candidates each lead, for certain, to an end that `breaks`:
   * one for each end.
   */
  unavoidableFrom(first: AnchoredCall, breaks: (chain: CallChain) => boolean): CallChain[] {
    const optionsOf = (call: AnchoredCall): readonly Definition[] => {
      if (call.status === 'resolved') return entriesOf(call)
      return call.isExhaustive ? entriesOf(call).filter((one) => !isInTest(one)) : []
    }
    const users = new Map<Definition, { call: AnchoredCall; caller?: Definition }[]>()
    const ends: Definition[] = []
    const visit = (calls: readonly AnchoredCall[], caller?: Definition): Definition[] =>
      calls.flatMap((call) => {
        const options = optionsOf(call).filter((one) => !this.#deadEnds.has(one))
        for (const option of options) addTo(users, option, { call, caller })
        return options
      })
    reachable(visit([first]), (entry) => {
      const { call } = users.get(entry)![0]
      // Whether the receiver stays the same is not known here, so it may.
      if (this.#isEnd(entry) && breaks({ ...extend(call, entry), sameReceiver: true })) {
        ends.push(entry)
      } else if (!this.#isOperation(entry)) return visit(this.#graph.callsOf(entry), entry)
      return []
    })

    // Backwards from the ends, a call counts once a target does, or all of its candidates.
    const ways = new Map<Definition | undefined, [AnchoredCall, readonly Definition[]]>()
    const counts = new Map<AnchoredCall, Set<Definition>>()
    for (const entry of ends) {
      for (const { call, caller } of users.get(entry)!) {
        const counted = counts.get(call) ?? new Set()
        counts.set(call, counted.add(entry))
        const isCertain = call.status === 'resolved' || counted.size === optionsOf(call).length
        if (!isCertain || ways.has(caller)) continue
        ways.set(caller, [call, call.status === 'resolved' ? [entry] : optionsOf(call)])
        if (caller) ends.push(caller)
      }
    }

    const onward = (previous?: CallChain): CallChain[] => {
      const [call, entries = []] = ways.get(previous?.entry) ?? []
      return entries.map((entry) => ({ ...extend(call!, entry, previous), isUnavoidable: true }))
    }
    const visits = breadthFirst(
      onward(),
      onward,
      firstTime(({ entry }) => entry),
    )
    return Array.from(visits, ({ node }) => node).filter(({ entry }) => !ways.has(entry))
  }

  /** A search keeps one chain to each operation. This has the last call of every chain. */
  endsFrom(first: AnchoredCall): ChainEnds {
    const { status } = first
    const targets = entriesOf(first)
    const isOneHelper = status === 'resolved' && targets.length === 1 && !this.#isEnd(targets[0])
    return isOneHelper ? this.#endsInside(targets[0]) : this.#endsOf([first])
  }

  readonly #endsInside = cached((helper: Definition) => this.#endsOf(this.#graph.callsOf(helper)))

  #endsOf(starts: readonly AnchoredCall[]): ChainEnds {
    const graph = this.#graph
    const helpersOf = (calls: readonly AnchoredCall[]): Definition[] =>
      calls
        .flatMap((call) => (call.status === 'resolved' ? entriesOf(call) : []))
        .filter((callee) => !this.#deadEnds.has(callee) && !this.#isOperation(callee))
    const helpers = reachable(helpersOf(starts), (helper) => helpersOf(graph.callsOf(helper)))

    const resolved = new Map<Definition, AnchoredCall[]>()
    const ambiguous: AnchoredCall[] = []
    for (const call of [...starts, ...[...helpers].flatMap((helper) => graph.callsOf(helper))]) {
      if (call.status === 'ambiguous') ambiguous.push(call)
      else for (const callee of call.targets) if (this.#isEnd(callee)) addTo(resolved, callee, call)
    }
    return { resolved, ambiguous }
  }

  #isEnd(definition: Definition): boolean {
    return this.#isOperation(definition) || this.#graph.contextAt(definition) !== undefined
  }

  #isOperation(definition: Definition): boolean {
    return this.#graph.operationsAt(definition).length > 0
  }

  /** Returns whether it followed every call that it met. */
  *#search(first: AnchoredCall, { onlyResolved = false }): Generator<CallChain, boolean> {
    const deadEnds = this.#deadEnds
    // A helper is followed again if it is met on another receiver, or without a guess.
    const seen = [0, 1, 2, 3].map(() => new Set<Definition | Targets>())
    const isNew = (key: Definition | Targets, guessed: boolean, sameReceiver = false): boolean => {
      const keys = seen[2 * Number(guessed) + Number(sameReceiver)]
      return !deadEnds.has(key) && keys.size < keys.add(key).size
    }
    let isComplete = true
    let hasFound = false

    function* follow(calls: readonly AnchoredCall[], previous?: CallChain): Iterable<CallChain> {
      for (const call of calls) {
        const entries = entriesOf(call)
        if (call.status === 'ambiguous') {
          const stops = onlyResolved || (isGuess(call) && previous?.guessed)
          if (stops) isComplete &&= entries.length === 0 || deadEnds.has(entries)
          if (stops || !isNew(entries, isGuess(call) || previous?.guessed === true)) continue
        }
        for (const entry of entries) yield extend(call, entry, previous)
      }
    }

    const visits = breadthFirst(
      follow([first]),
      (chain) =>
        this.#isOperation(chain.callee) ? [] : follow(this.#graph.callsOf(chain.entry), chain),
      ({ callee, entry, guessed, sameReceiver }) =>
        isNew(this.#isOperation(callee) ? callee : entry, guessed, sameReceiver),
    )
    for (const { node: chain } of visits) {
      if (!this.#isEnd(chain.callee)) continue
      hasFound = true
      yield chain
    }
    if (isComplete && !hasFound) for (const keys of seen) for (const key of keys) deadEnds.add(key)
    return isComplete
  }
}

function isGuess({ status, link }: Call): boolean {
  return status === 'ambiguous' && link.byName === true
}

function extend(call: AnchoredCall, entry: Definition, previous?: CallChain): CallChain {
  const callee = originalOf(entry)
  const sameReceiver = (previous?.sameReceiver ?? true) && staysOnReceiver(call, callee)
  const guessed = isGuess(call) || (previous?.guessed ?? false)
  return { call, callee, entry, previous, guessed, sameReceiver }
}

/** The chain up to each of its calls, from the first to the last. */
export function stepsOf(chain: CallChain): CallChain[] {
  const steps: CallChain[] = []
  for (let next: CallChain | undefined = chain; next; next = next.previous) steps.push(next)
  return steps.reverse()
}

export function hasNoReceiver({ symbol, facts }: Definition): boolean {
  return !hasReceiver(symbol, facts.symbols)
}

function staysOnReceiver({ site }: Call, callee: Definition): boolean {
  const { symbol } = callee
  // What a constructor or a factory calls, it calls on the receiver that it is making.
  if (site.kind === 'construct' || symbol.factory) return false
  return site.onSelf === true || (isCallable(symbol) && hasNoReceiver(callee))
}
