/** Finds, for many first steps at once, the shortest chain to a target. */
import type { Call, Definition } from '../../graph/index.ts'
import type { Span } from '../../source/index.ts'
import { addTo, breadthFirst, firstTime, reachable } from '../../util/index.ts'
import type { External, Item } from './items.ts'

/** A list is the candidates that many calls share. It keeps the graph linear. */
export type Node = Item | readonly Definition[]

export const isItem = (node: Node): node is Item => !Array.isArray(node)

/** An import or a call, as it is written. */
export interface Link {
  readonly from: string | Definition
  readonly site: Span & { readonly name: string }
  /** Such as "imports". */
  readonly verb: string
  /** The library that makes the call, where it is written as a call of that. */
  readonly by?: External
  /** Where each function that it may run was put for it to find. */
  readonly stores?: Call['stores']
}

export interface Step {
  readonly to: Node
  /** Several for an import through barrels. None for the way to a candidate, or into a closure. */
  readonly links: readonly Link[]
  /** Why it may not be taken in any run. A chain has one `name` at most, as with envelopes. */
  readonly doubt?: 'candidate' | 'timing' | 'member' | 'name'
  /** It leads to candidates of which one runs, so it is certain if each of them is. */
  readonly isExhaustive?: boolean
}

export interface Search {
  /** The steps out of a node. A chain ends at a target, so those of a target are not asked for. */
  stepsFrom(node: Node): readonly Step[]
  isTarget(item: Item): boolean
  /** Whether an exception takes the step out. */
  isExcused(step: Step): boolean
}

/** A chain by its first step. */
interface Chain {
  readonly step: Step
  readonly rest: Chain | undefined
}

type Source = { readonly node: Node; readonly chain: Chain }

type Incoming = Map<Node, { node: Node; step: Step }[]>

export class Chains {
  readonly #search: Search
  readonly #steps = new Map<Node, readonly Step[]>()
  /** For each node that leads to a target, its chain: a certain one, a doubtful one, a guessed one. */
  readonly #levels: readonly Map<Node, Chain>[]

  constructor(first: readonly Step[], search: Search) {
    this.#search = search
    const incoming: Incoming = new Map()
    const nodes = reachable(
      first.map(({ to }) => to),
      (node) => {
        const steps = this.#isTarget(node) ? [] : search.stepsFrom(node)
        this.#steps.set(node, steps)
        for (const step of steps) {
          if (!search.isExcused(step)) addTo(incoming, step.to, { node, step })
        }
        return steps.map(({ to }) => to)
      },
    )

    function before(to: Node, rest: Chain | undefined, takes: (step: Step) => boolean): Source[] {
      const steps = (incoming.get(to) ?? []).filter(({ step }) => takes(step))
      return steps.map(({ node, step }) => ({ node, chain: { step, rest } }))
    }
    function spread(starts: Source[], takes: (step: Step) => boolean): Map<Node, Chain> {
      const isNew = firstTime<Source>(({ node }) => node)
      const visits = breadthFirst(starts, ({ node, chain }) => before(node, chain, takes), isNew)
      return new Map(Array.from(visits, ({ node: { node, chain } }) => [node, chain]))
    }

    const targets = [...nodes].filter((node) => this.#isTarget(node))
    const into = (takes: (step: Step) => boolean): Source[] =>
      targets.flatMap((target) => before(target, undefined, takes))
    const doubtful = spread(into(isNoGuess), isNoGuess)
    const guesses = [...doubtful].flatMap(([node, chain]) => before(node, chain, isGuess))
    this.#levels = [
      this.#certainChains(targets, incoming),
      doubtful,
      spread([...into(isGuess), ...guesses], isNoGuess),
    ]
  }

  /** Backwards from the targets. A list of candidates leads to one once all of its members do. */
  #certainChains(targets: readonly Node[], incoming: Incoming): Map<Node, Chain> {
    const chains = new Map<Node, Chain>()
    const missing = new Map<Node, number>()
    const pending = [...targets]
    // This list grows while it is read.
    for (const to of pending) {
      for (const { node, step } of incoming.get(to) ?? []) {
        if (chains.has(node) || !(isCertain(step) || step.isExhaustive)) continue
        if (!isItem(node)) {
          missing.set(node, (missing.get(node) ?? this.#steps.get(node)!.length) - 1)
          if (missing.get(node)! > 0) continue
        }
        const first = isItem(node) ? step : this.#steps.get(node)![0]
        chains.set(node, { step: proven(first), rest: chains.get(first.to) })
        pending.push(node)
      }
    }
    return chains
  }

  /** The most certain chain that begins with the step, and of those the shortest. */
  from(step: Step): Step[] | undefined {
    if (this.#isTarget(step.to)) return [step]
    const levels = this.#levels.slice(0, isGuess(step) ? 2 : 3)
    const rest = levels.find((level) => level.has(step.to))?.get(step.to)
    if (!rest) return undefined

    const steps = [levels[0].has(step.to) ? proven(step) : step]
    for (let next: Chain | undefined = rest; next; next = next.rest) steps.push(next.step)
    return steps
  }

  /** Every step beyond the first ones that would be on a chain, were it not excused. */
  excusedSteps(): Step[] {
    return [...this.#steps.values()]
      .flat()
      .filter((step) => this.#search.isExcused(step) && this.leadsOn(step))
  }

  /** The steps into a target, of all the chains that begin with `first` and are as certain as it is. */
  lastSteps(first: Step, areCertain: boolean): Step[] {
    const takes = (step: Step): boolean =>
      !this.#search.isExcused(step) &&
      (areCertain
        ? (isCertain(step) || !!step.isExhaustive) && this.#leadsCertainly(step)
        : this.leadsOn(step))
    const isNew = firstTime<Node>()
    const steps = reachable([first], ({ to }) =>
      isNew(to) ? this.#steps.get(to)!.filter(takes) : [],
    )
    // A step into a list of candidates is the last one that is written.
    const endsAt = (step: Step): boolean =>
      isItem(step.to) ? this.#isTarget(step.to) : step.to.some((one) => this.#isTarget(one))
    return [...steps].filter((step) => step.links.length > 0 && endsAt(step))
  }

  leadsOn({ to }: Step): boolean {
    return this.#isTarget(to) || this.#levels.some((level) => level.has(to))
  }

  #leadsCertainly({ to }: Step): boolean {
    return this.#isTarget(to) || this.#levels[0].has(to)
  }

  #isTarget(node: Node): boolean {
    return isItem(node) && this.#search.isTarget(node)
  }
}

const proven = (step: Step): Step => (step.isExhaustive ? { ...step, doubt: undefined } : step)
const isCertain = ({ doubt }: Step): boolean => doubt === undefined
const isGuess = ({ doubt }: Step): boolean => doubt === 'name'
const isNoGuess = (step: Step): boolean => !isGuess(step)
