/** The source that answers a question, within a budget of characters. */
import { definitionsByName } from '../../graph/index.ts'
import { contractOf } from '../../model/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import { clauseText, relationsOf } from '../boundaries/governing.ts'
import { type QueryContext, validChecksOf } from '../context.ts'
import { describeSymbol, MOST_CANDIDATES } from '../describe.ts'
import { nearestNames } from '../lookup/nearest.ts'
import { operationsOf } from '../lookup/operations.ts'
import { firstSentence } from '../signature.ts'
import { allocate } from './allocation.ts'
import {
  boundaryLine,
  type Bounding,
  contractLine,
  type Exploration,
  type Governing,
  pathLine,
  type Pointer,
  pointerLine,
  renderExploration,
} from './exploration.ts'
import { readQuestion } from './question.ts'
import { rank, type Ranked, type Ranking } from './ranking.ts'
import { IDENTIFIER, isFiller } from './words.ts'

/** The most that each part other than the source takes of the budget. */
const PATHS_SHARE = 0.05
const CONTRACTS_SHARE = 0.15
const BOUNDARIES_SHARE = 0.06
const POINTERS_SHARE = 0.03

const WORTH_A_CONTRACT = 0.5
const WORTH_A_POINTER = 0.2
const MOST_POINTER_NAMES = 3
const TOO_LONG_TO_SUGGEST = 100

const [SMALLEST_DEFAULT, LARGEST_DEFAULT] = [13_000, 24_000]
const [FEW_FILES, MANY_FILES] = [150, 5000]

export function defaultBudget({ files }: CodeGraph): number {
  const growth = Math.log(files.size / FEW_FILES) / Math.log(MANY_FILES / FEW_FILES)
  const budget =
    SMALLEST_DEFAULT + (LARGEST_DEFAULT - SMALLEST_DEFAULT) * Math.min(1, Math.max(0, growth))
  return Math.round(budget / 1000) * 1000
}

/** @sage crate::query::Tools::explore */
export function explore(context: QueryContext, query: string, budget: number): Exploration {
  const { graph } = context
  const ranking = rank(context, readQuestion(graph, query))
  const nothing = {
    budget,
    paths: [],
    contracts: [],
    sources: [],
    leftOut: { symbols: 0, pointers: [] },
  }
  if (ranking.members.length === 0) return { ...nothing, nearest: namesNear(graph, query) }

  // Until the source is chosen, the boundaries and the count of what is left out are at their longest.
  const best = ranking.members.filter(({ score }) => score >= WORTH_A_CONTRACT)
  const bounding = (members: readonly Ranked[], room: number): Bounding[] =>
    fitting(boundariesOf(context, members), boundaryLine, room)
  const possible = bounding(best, budget * BOUNDARIES_SHARE)
  const frame: Exploration = {
    ...nothing,
    paths: fitting(pathsOf(context, ranking), pathLine, budget * PATHS_SHARE),
    contracts: fitting(contractsOf(context, best), contractLine, budget * CONTRACTS_SHARE),
    boundaries: possible,
    leftOut: { symbols: ranking.members.length, pointers: [] },
  }
  const room = budget - sizeOf(frame) - Math.floor(budget * POINTERS_SHARE)
  const excerpts = allocate(context, ranking, room)

  const missing = ranking.members
    .filter(({ member }) => !excerpts.get(member.definition.file)?.has(member))
    .filter(({ score }, at) => at === 0 || score >= WORTH_A_POINTER)
  const symbols = new Set(missing.map(({ member }) => member.definition)).size
  const sources = [...excerpts.values()].map((excerpt) => excerpt.toSource())
  const boundaries = bounding(
    best.filter(({ member }) => excerpts.has(member.definition.file)),
    possible.reduce((size, one) => size + boundaryLine(one).length + 1, 0),
  )
  const sent = {
    ...frame,
    boundaries: boundaries.length > 0 ? boundaries : undefined,
    sources,
    leftOut: { symbols, pointers: [] },
  }
  const pointers = fitting(pointersTo(context, missing), pointerLine, budget - sizeOf(sent))
  return { ...sent, leftOut: { symbols, pointers } }
}

/** With the line break that ends it on a terminal. */
function sizeOf(exploration: Exploration): number {
  return renderExploration(exploration).join('\n').length + 1
}

/** The first few, as many as have room for their lines. */
function fitting<Item>(
  items: Iterable<Item>,
  lineOf: (item: Item) => string,
  room: number,
): Item[] {
  const taken: Item[] = []
  for (const item of items) {
    room -= lineOf(item).length + 1
    if (room < 0) break
    taken.push(item)
  }
  return taken
}

function pathsOf(context: QueryContext, { paths }: Ranking): Exploration['paths'] {
  return paths.map((path) =>
    path.map(({ definition, status }) => ({ ...describeSymbol(context, definition), status })),
  )
}

function* contractsOf(context: QueryContext, best: readonly Ranked[]): Iterable<Governing> {
  const checks = validChecksOf(context)
  if (!checks) return

  const operations = new Set(best.flatMap(({ member }) => operationsOf(checks, member.definition)))
  for (const operation of operations) {
    const { id, prose, invokes, forbids } = contractOf(checks.model, operation)
    yield {
      id,
      summary: firstSentence(prose),
      invokes: [...new Set(invokes.flatMap(({ targets }) => targets))],
      forbids: [...new Set(forbids.flatMap(({ targets }) => targets))],
    }
  }
}

/** Those of the best member's file come first. */
function boundariesOf(context: QueryContext, best: readonly Ranked[]): Bounding[] {
  const analysis = validChecksOf(context)?.boundaries
  if (!analysis) return []

  const files = new Set(best.map(({ member }) => member.definition.file))
  const clauses = [...files].flatMap((file) =>
    analysis.clauses.flatMap((one) => (relationsOf(one, file).length > 0 ? one.clause : [])),
  )
  return [...groupBy(new Set(clauses), ({ boundary }) => boundary)].map(
    ([{ name, node }, own]) => ({
      name,
      summary: firstSentence(node.prose.text),
      clauses: own.map(clauseText),
    }),
  )
}

function* pointersTo({ showPath }: QueryContext, missing: readonly Ranked[]): Iterable<Pointer> {
  for (const [file, inFile] of groupBy(missing, ({ member }) => member.definition.file)) {
    const symbols = [...groupBy(inFile, ({ member }) => member.definition)]
      .slice(0, MOST_POINTER_NAMES)
      .map(([{ name, symbol }, [{ member }]]) => ({
        name,
        line: member.isPart ? member.first : symbol.line,
      }))
    yield { file: showPath(file), symbols }
  }
}

function namesNear(graph: CodeGraph, query: string): string[] {
  const words = (query.match(IDENTIFIER) ?? []).filter((word) => !isFiller(word.toLowerCase()))
  const names = words
    .slice(0, MOST_CANDIDATES)
    .flatMap((word) => nearestNames(word, definitionsByName(graph).keys()))
  return names.filter((name) => name.length < TOO_LONG_TO_SUGGEST).slice(0, MOST_CANDIDATES)
}
