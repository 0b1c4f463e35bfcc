/** Scores members by their own words. */
import { isInTest } from '../../graph/index.ts'
import { type CodeGraph, type IndexedFile, isCallable, NO_SYMBOL } from '../../source/index.ts'
import { cached } from '../../util/index.ts'
import { type QueryContext, validChecksOf } from '../context.ts'
import { layoutOf, type Member } from './members.ts'
import { contractPostingsOf, type Posting, postingsOf } from './postings.ts'
import type { Concept, Question } from './question.ts'
import { termsOfName } from './words.ts'

export interface Relevance {
  readonly scores: Map<Member, number>
  /** What finding each term is worth. */
  readonly terms: ReadonlyMap<string, number>
}

interface TermIndex {
  /** How many members there are. */
  readonly size: number
  readonly parts: readonly ReadonlyMap<string, readonly Posting[]>[]
}

const GENERATED_PATH =
  /(?:^|\/)(?:dist|vendor|(?:__)?generated(?:__)?)\/|[._](?:gen|generated|min|pb2?)\.\w+$/
const GENERATED_NOTICE = /^\W*(?:@generated|auto-?generated|.*\bgenerated\b.*\bdo not edit)/im
const NOTICE_WITHIN = 400

const TEST_OR_GENERATED = 0.25
const WITHOUT_CODE = 0.6
const TOP_LEVEL = 0.4
/** For a name that has no word but those of the question. */
const WHOLE_NAME = 0.4

const indexOf = cached((graph: CodeGraph): TermIndex => {
  const layouts = [...graph.files.values()].map(layoutOf)
  const size = layouts.reduce((sum, { members }) => sum + members.length, 0)
  return { size, parts: layouts.map(postingsOf) }
})

const isGenerated = cached(
  ({ facts, text }: IndexedFile) =>
    GENERATED_PATH.test(facts.file) || GENERATED_NOTICE.test(text.slice(0, NOTICE_WITHIN)),
)

export function scoreByWords(context: QueryContext, question: Question): Relevance {
  const { graph } = context
  const { size, parts } = indexOf(graph)
  const code = validChecksOf(context)?.code
  const postings = findPostings(code ? [...parts, contractPostingsOf(code)] : parts, question)

  const terms = new Map<string, number>()
  const sums = new Map<Member, { score: number; concepts: number }>()
  for (const concept of question.concepts) {
    for (const [member, score] of scoreConcept(size, postings, concept, terms)) {
      let sum = sums.get(member)
      if (!sum) sums.set(member, (sum = { score: 0, concepts: 0 }))
      sum.score += score
      sum.concepts++
    }
  }

  const scores = new Map<Member, number>()
  for (const [member, { score, concepts }] of sums) {
    const total = (score + wholeNameBonus(member, terms)) * Math.sqrt(concepts)
    scores.set(member, total * standingOf(graph, member, question))
  }
  return { scores, terms }
}

/** How much a member counts, whatever the question's words. */
export function standingOf(
  graph: CodeGraph,
  { definition }: Member,
  { isAboutTests }: Question,
): number {
  const { index, symbol, file } = definition
  const isTest = isInTest(definition)
  if (isTest && isAboutTests) return 1

  const origin = isTest || isGenerated(graph.files.get(file)!) ? TEST_OR_GENERATED : 1
  if (index === NO_SYMBOL) return origin * TOP_LEVEL
  const hasCode = isCallable(definition.symbol) && (symbol.hasBody || symbol.wrapsFunction)
  return origin * (hasCode ? 1 : WITHOUT_CODE)
}

/** One pass over the files for all terms: a pass for each would mostly wait for memory. */
function findPostings(parts: TermIndex['parts'], { concepts }: Question): Map<string, Posting[]> {
  const terms = [...new Set(concepts.flatMap((concept) => [...concept.keys()]))]
  const found = terms.map((): Posting[] => [])
  for (const part of parts) {
    for (let at = 0; at < terms.length; at++) {
      const postings = part.get(terms[at])
      if (postings) for (const posting of postings) found[at].push(posting)
    }
  }
  return new Map(terms.map((term, at) => [term, found[at]]))
}

/** Each member's best term for the concept, by rarity. Notes each term's worth in `worths`. */
function scoreConcept(
  size: number,
  postingsByTerm: ReadonlyMap<string, readonly Posting[]>,
  concept: Concept,
  worths: Map<string, number>,
): Map<Member, number> {
  const found = [...concept].map(([term, sureness]) => ({
    term,
    sureness,
    postings: postingsByTerm.get(term)!,
  }))
  // A rare abbreviation of a common word says no more than the word.
  const ofWord = found.reduce((sum, one) => sum + (one.sureness === 1 ? one.postings.length : 0), 0)

  const scores = new Map<Member, number>()
  for (const { term, sureness, postings } of found) {
    if (postings.length === 0) continue
    const worth = sureness * Math.log(1 + size / Math.max(ofWord, postings.length))
    worths.set(term, Math.max(worth, worths.get(term) ?? 0))
    for (const { member, weight } of postings) {
      scores.set(member, Math.max(worth * weight, scores.get(member) ?? 0))
    }
  }
  return scores
}

function wholeNameBonus({ definition }: Member, worths: ReadonlyMap<string, number>): number {
  const terms = termsOfName(definition.symbol.name)
  if (definition.index === NO_SYMBOL || !terms.every((term) => worths.has(term))) return 0
  return WHOLE_NAME * terms.reduce((sum, term) => sum + worths.get(term)!, 0)
}
