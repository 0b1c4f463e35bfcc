/** Ranks members by their words, by being named, and by nearness to the best of those. */
import { compareText } from '../../diagnostics/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import type { QueryContext } from '../context.ts'
import { ancestorsOf, type Definition, isCallable } from '../graph/definitions.ts'
import { findCallPaths, type Step } from './call-paths.ts'
import { calleesWithin, callersOf, type Neighbour, reachedFrom } from './calls.ts'
import { type Layout, layoutOf, type Member, membersHolding } from './members.ts'
import type { Question } from './question.ts'
import { scoreByWords, standingOf } from './relevance.ts'

export interface Ranked {
  readonly member: Member
  /** 1 for the best. */
  readonly score: number
  readonly isNamed: boolean
}

export interface Ranking {
  /** The best first. */
  readonly members: readonly Ranked[]
  readonly paths: readonly Step[][]
  readonly terms: ReadonlyMap<string, number>
}

const MOST_SEEDS = 8
const WEAKEST_SEED = 0.4
const CALLS_AWAY = 2
const CALLS_BELOW_NAMED = 3
/** A factor on the score of the code that a named symbol runs, and the most that it gives. */
const [BELOW_NAMED, BELOW_NAMED_AT_MOST] = [1.6, 0.95]

/** The least scores, and the shares of a neighbour's score, that each relation gives. */
const MENTIONED = 0.6
const INSIDE_NAMED = 0.5
const ON_A_PATH = 0.95
const SAME_FUNCTION = 0.55
const CALLEE = 0.45
const CALLER = 0.3
const AMBIGUOUS = 0.6
const SAME_FILE = 0.3
/** With more neighbours than this, each says less. */
const FEW_NEIGHBOURS = 3

export function rank(context: QueryContext, question: Question): Ranking {
  const { graph } = context
  const { scores, terms } = scoreByWords(context, question)
  const ranker = new Ranker(graph, question, scores)

  const named = ranker.favourNames()
  ranker.favourWhatNamesRun()
  for (let round = 0; round < CALLS_AWAY; round++) ranker.spreadAlongCalls()
  const paths = findCallPaths(graph, [functionsAmong(question.named), ranker.bestFunctions()])
  ranker.favourPaths(paths)
  ranker.keepFunctionsTogether()
  ranker.favourGoodFiles()

  const members = ranker
    .sorted()
    .map(([member, score]) => ({ member, score, isNamed: named.has(member) }))
  return { members, paths, terms }
}

function functionsAmong(definitions: Iterable<Definition>): Definition[] {
  return [...new Set(definitions)].filter(isCallable).slice(0, 2 * MOST_SEEDS)
}

type Scored = [member: Member, score: number]

function bestFirst([a, x]: Scored, [b, y]: Scored): number {
  return y - x || compareText(a.definition.file, b.definition.file) || a.first - b.first
}

class Ranker {
  readonly #graph: CodeGraph
  readonly #question: Question
  readonly #scores: Map<Member, number>
  readonly #spread = new Set<Member>()

  constructor(graph: CodeGraph, question: Question, scores: Map<Member, number>) {
    this.#graph = graph
    this.#question = question
    this.#scores = scores
    this.#normalize()
  }

  sorted(): Scored[] {
    return [...this.#scores].filter(([, score]) => score > 0).sort(bestFirst)
  }

  /** Gives the members that must be sent. Of a symbol that was opened, that is its head. */
  favourNames(): Set<Member> {
    const { named, mentioned } = this.#question
    for (const definition of mentioned) {
      for (const member of this.#membersOf(definition)) this.#raise(member, MENTIONED)
    }

    const heads = new Set<Member>()
    for (const definition of named) {
      const inside = isCallable(definition) ? this.#membersOf(definition) : []
      for (const member of inside) this.#raise(member, INSIDE_NAMED)

      const head = this.#layoutOf(definition).memberAt[definition.symbol.line]
      if (head) heads.add(head)
      // A long closure that holds others is still wanted whole, unlike a factory that fills a file.
      if (ancestorsOf(definition).some(isCallable)) for (const member of inside) heads.add(member)
    }
    for (const head of heads) this.#scores.set(head, 1)
    return heads
  }

  /** "How does X do this?" is answered by what matches "this" among the code that X runs. */
  favourWhatNamesRun(): void {
    const near = reachedFrom(this.#graph, [...this.#question.named], CALLS_BELOW_NAMED)
    for (const member of new Set(near.flatMap((definition) => this.#membersOf(definition)))) {
      this.#raise(
        member,
        Math.min(BELOW_NAMED_AT_MOST, BELOW_NAMED * (this.#scores.get(member) ?? 0)),
      )
    }
  }

  spreadAlongCalls(): void {
    const gains = new Map<Member, number>()
    const spread = (neighbours: Neighbour[], amount: number, from: Member): void => {
      const shares = this.#sharesOf(neighbours)
      shares.delete(from)
      const count = new Set(neighbours.map(({ definition }) => definition)).size
      const each = amount * Math.min(1, Math.sqrt(FEW_NEIGHBOURS / count))
      for (const [member, share] of shares)
        gains.set(member, Math.max(gains.get(member) ?? 0, each * share))
    }

    for (const [member, score] of this.#seeds(this.#spread)) {
      this.#spread.add(member)
      spread(calleesWithin(this.#graph, member), score * CALLEE, member)
      spread(callersOf(this.#graph, member.definition), score * CALLER, member)
    }
    // Nearness closes a share of the distance to the top, so it never beats the best match.
    for (const [member, gain] of gains) {
      const score = this.#scores.get(member) ?? 0
      this.#scores.set(member, score + gain * (1 - score))
    }
  }

  bestFunctions(): Definition[] {
    const seeds = this.#seeds().map(([member]) => member.definition)
    return functionsAmong([...this.#question.named, ...seeds])
  }

  /** A step between two finds is worth nearly as much as the lesser of them. */
  favourPaths(paths: readonly Step[][]): void {
    const headOf = ({ definition }: Step): Member | undefined =>
      this.#layoutOf(definition).memberAt[definition.symbol.line]

    for (const path of paths) {
      const heads = path.map(headOf).filter((head) => head !== undefined)
      const scores = heads.map((head) => this.#scores.get(head) ?? 0)
      for (const [at, head] of heads.entries()) {
        const sides = [scores.slice(0, at + 1), scores.slice(at)].map((side) => Math.max(...side))
        this.#raise(head, ON_A_PATH * Math.min(...sides))
      }
    }
  }

  /** The closures of one factory share its state, so none makes sense without the others. */
  keepFunctionsTogether(): void {
    for (const [{ definition }, score] of this.#seeds()) {
      const outermost = [definition, ...ancestorsOf(definition)].findLast(isCallable)
      for (const member of outermost ? this.#membersOf(outermost) : []) {
        const own = this.#scores.get(member) ?? 0
        if (own < score)
          this.#raise(member, score * SAME_FUNCTION + (own * (1 - SAME_FUNCTION)) / 2)
      }
    }
  }

  /** Each further file costs the reader a new context, so a stray match counts for less. */
  favourGoodFiles(): void {
    const bests = new Map<string, number>()
    for (const [{ definition }, score] of this.#scores) {
      if (score > (bests.get(definition.file) ?? 0)) bests.set(definition.file, score)
    }
    for (const [member, score] of this.#scores) {
      const { file } = member.definition
      if (score > 0)
        this.#scores.set(member, score * (1 - SAME_FILE + SAME_FILE * bests.get(file)!))
    }
  }

  /** The best few, without sorting all: a common word may match most of a project. */
  #seeds(except?: ReadonlySet<Member>): Scored[] {
    let seeds: Scored[] = []
    for (const scored of this.#scores) {
      const last = seeds[MOST_SEEDS - 1]
      const isBetter = scored[1] > WEAKEST_SEED && (!last || bestFirst(scored, last) < 0)
      if (isBetter && !except?.has(scored[0])) {
        seeds = [...seeds, scored].sort(bestFirst).slice(0, MOST_SEEDS)
      }
    }
    return seeds
  }

  #sharesOf(neighbours: readonly Neighbour[]): Map<Member, number> {
    const shares = new Map<Member, number>()
    for (const { definition, line, status } of neighbours) {
      // A callee runs as a whole, but of a caller only the part with the call is of interest.
      const isWhole = line === undefined && isCallable(definition)
      const at = this.#layoutOf(definition).memberAt[line ?? definition.symbol.line]
      for (const member of isWhole ? this.#membersOf(definition) : [at]) {
        if (!member) continue
        const standing = standingOf(this.#graph, member, this.#question)
        const share = standing * (status === 'resolved' ? 1 : AMBIGUOUS)
        shares.set(member, Math.max(share, shares.get(member) ?? 0))
      }
    }
    return shares
  }

  #normalize(): void {
    let best = 0
    for (const score of this.#scores.values()) best = Math.max(best, score)
    for (const [member, score] of this.#scores) this.#scores.set(member, score / best)
  }

  #raise(member: Member, least: number): void {
    this.#scores.set(member, Math.max(least, this.#scores.get(member) ?? 0))
  }

  #membersOf(definition: Definition): Member[] {
    return membersHolding(this.#layoutOf(definition), definition.symbol)
  }

  #layoutOf({ file }: Definition): Layout {
    return layoutOf(this.#graph.files.get(file)!)
  }
}
