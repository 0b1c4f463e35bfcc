/** Ranks members by their words, by being named, and by nearness to the best of those. */
import { ancestorsOf, type Definition } from '../../graph/index.ts'
import { type CodeGraph, isCallable } from '../../source/index.ts'
import type { QueryContext } from '../context.ts'
import { findCallPaths, type Step } from './call-paths.ts'
import { reachedFrom } from './calls.ts'
import { type Member, memberAtLine, membersHolding } from './members.ts'
import { spreadAlongCalls } from './nearness.ts'
import type { Question } from './question.ts'
import { scoreByWords } from './relevance.ts'
import { MOST_SEEDS, Scores } from './scores.ts'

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

const CALLS_BELOW_NAMED = 3
/** A factor on the score of the code that a named symbol runs, and the most that it gives. */
const [BELOW_NAMED, BELOW_NAMED_AT_MOST] = [1.6, 0.95]

/** The least scores, and the shares of a neighbour's score, that each relation gives. */
const MENTIONED = 0.6
const INSIDE_NAMED = 0.5
const ON_A_PATH = 0.95
const SAME_FUNCTION = 0.55
const SAME_FILE = 0.3

export function rank(context: QueryContext, question: Question): Ranking {
  const { graph } = context
  const relevance = scoreByWords(context, question)
  const scores = new Scores(relevance.scores)

  const named = favourNames(graph, scores, question)
  favourWhatNamesRun(graph, scores, question)
  spreadAlongCalls(graph, scores, question)

  const paths = pathsAmongBest(graph, scores, question)
  for (const path of paths) favourPath(graph, scores, path)
  keepFunctionsTogether(graph, scores)
  favourGoodFiles(scores)

  const members = scores
    .sorted()
    .map(([member, score]) => ({ member, score, isNamed: named.has(member) }))
  return { members, paths, terms: relevance.terms }
}

/** Gives the members that must be sent. Of a symbol that was opened, that is its head. */
function favourNames(
  graph: CodeGraph,
  scores: Scores,
  { named, mentioned }: Question,
): Set<Member> {
  for (const definition of mentioned) {
    for (const member of membersHolding(graph, definition)) scores.raise(member, MENTIONED)
  }

  const heads = new Set<Member>()
  for (const definition of named) {
    const inside = isCallable(definition.symbol) ? membersHolding(graph, definition) : []
    for (const member of inside) scores.raise(member, INSIDE_NAMED)

    const head = memberAtLine(graph, definition)
    if (head) heads.add(head)
    // A long closure that holds others is still wanted whole, unlike a factory that fills a file.
    if (ancestorsOf(definition).some(({ symbol }) => isCallable(symbol))) {
      for (const member of inside) heads.add(member)
    }
  }
  for (const head of heads) scores.set(head, 1)
  return heads
}

/** "How does X do this?" is answered by what matches "this" among the code that X runs. */
function favourWhatNamesRun(graph: CodeGraph, scores: Scores, { named }: Question): void {
  const reached = reachedFrom(graph, [...named], CALLS_BELOW_NAMED)
  const members = new Set(reached.flatMap((definition) => membersHolding(graph, definition)))
  for (const member of members) {
    scores.raise(member, Math.min(BELOW_NAMED_AT_MOST, BELOW_NAMED * scores.of(member)))
  }
}

function pathsAmongBest(graph: CodeGraph, scores: Scores, { named }: Question): Step[][] {
  const seeds = scores.seeds().map(([member]) => member.definition)
  return findCallPaths(graph, [functionsAmong(named), functionsAmong([...named, ...seeds])])
}

function functionsAmong(definitions: Iterable<Definition>): Definition[] {
  return [...new Set(definitions)]
    .filter(({ symbol }) => isCallable(symbol))
    .slice(0, 2 * MOST_SEEDS)
}

/** A step between two finds is worth nearly as much as the lesser of them. */
function favourPath(graph: CodeGraph, scores: Scores, path: readonly Step[]): void {
  const heads = path.flatMap(({ definition }) => memberAtLine(graph, definition) ?? [])
  const found = heads.map((head) => scores.of(head))

  for (const [at, head] of heads.entries()) {
    const bestBefore = Math.max(...found.slice(0, at + 1))
    const bestAfter = Math.max(...found.slice(at))
    scores.raise(head, ON_A_PATH * Math.min(bestBefore, bestAfter))
  }
}

/** The closures of one factory share its state, so none makes sense without the others. */
function keepFunctionsTogether(graph: CodeGraph, scores: Scores): void {
  for (const [{ definition }, score] of scores.seeds()) {
    const outermost = [definition, ...ancestorsOf(definition)].findLast(({ symbol }) =>
      isCallable(symbol),
    )
    if (!outermost) continue

    for (const member of membersHolding(graph, outermost)) {
      const own = scores.of(member)
      if (own < score) scores.raise(member, score * SAME_FUNCTION + (own * (1 - SAME_FUNCTION)) / 2)
    }
  }
}

/** Each further file costs the reader a new context, so a stray match counts for less. */
function favourGoodFiles(scores: Scores): void {
  const bests = new Map<string, number>()
  for (const [{ definition }, score] of scores.entries()) {
    if (score > (bests.get(definition.file) ?? 0)) bests.set(definition.file, score)
  }

  for (const [member, score] of scores.entries()) {
    const best = bests.get(member.definition.file)!
    if (score > 0) scores.set(member, score * (1 - SAME_FILE + SAME_FILE * best))
  }
}
