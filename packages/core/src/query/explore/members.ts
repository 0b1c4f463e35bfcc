/** Cuts a file into members: the stretches of lines that are sent or dropped as one. */
import { childrenOf, type Definition, definitionIn, linesOf } from '../../graph/index.ts'
import {
  type CodeGraph,
  type FileFacts,
  type IndexedFile,
  isCallable,
  isType,
  NO_SYMBOL,
  type SourceSymbol,
} from '../../source/index.ts'
import { range } from '../lists.ts'
import { foldedLines } from './long-docs.ts'

export interface Member {
  /** The symbol that it is, or is a part of. */
  readonly definition: Definition
  /** Some of the lines that a large symbol, or a file, has between its inner symbols. */
  readonly isPart: boolean
  readonly first: number
  readonly last: number
  /** Its lines, but of a long doc only the start. */
  readonly lines: readonly number[]
}

export interface Layout {
  readonly text: readonly string[]
  /** In source order. They never overlap. */
  readonly members: readonly Member[]
  /** By line. Blank lines between members have none. */
  readonly memberAt: readonly (Member | undefined)[]
}

interface Stretch {
  readonly definition: Definition
  readonly first: number
  readonly last: number
}

/** Longer symbols are opened, as is every type with methods, and their parts compete on their own. */
const LONGEST_WHOLE_FUNCTION = 80
const LONGEST_WHOLE_TYPE = 30
const PART_LINES = 20
const COMMENT = /^\s*(?:\/\/|\/\*|\*|# )/

const layouts = new WeakMap<FileFacts, Layout>()

export function layoutOf(file: IndexedFile): Layout {
  let layout = layouts.get(file.facts)
  if (!layout) layouts.set(file.facts, (layout = cut(file.facts, linesOf(file))))
  return layout
}

function cut(facts: FileFacts, text: readonly string[]): Layout {
  const folded = foldedLines(facts, text)
  const members: Member[] = []

  function add({ definition, first, last }: Stretch, isPart: boolean): void {
    const lines = range(first, last).filter((line) => !folded.has(line))
    members.push({ definition, isPart, first, last, lines })
  }

  function addParts({ definition, first, last }: Stretch): void {
    for (const part of paragraphsOf(text, first, last, folded)) add({ definition, ...part }, true)
  }

  const opened: Stretch[] = [
    { definition: definitionIn(facts, NO_SYMBOL), first: 1, last: text.length },
  ]
  for (const outer of opened) {
    let next = outer.first
    for (const definition of innerSymbols(outer.definition)) {
      const first = startWithComments(definition.symbol, text, next)
      const last = Math.min(definition.symbol.endLine, outer.last)
      if (first > last) continue

      addParts({ ...outer, first: next, last: first - 1 })
      if (shouldOpen(definition)) opened.push({ definition, first, last })
      else add({ definition, first, last }, false)
      next = last + 1
    }
    addParts({ ...outer, first: next })
  }

  members.sort((a, b) => a.first - b.first)
  const memberAt = Array.from<Member | undefined>({ length: text.length + 1 })
  for (const member of members) memberAt.fill(member, member.first, member.last + 1)
  return { text, members, memberAt }
}

/** Fields and bodiless methods stay with their type, and local values with their function. */
function innerSymbols(outer: Definition): readonly Definition[] {
  const { kind } = outer.symbol
  if (kind === 'module' || kind === 'namespace') return childrenOf(outer)
  return childrenOf(outer).filter(
    (inner) =>
      inner.symbol.hasBody ||
      inner.symbol.wrapsFunction ||
      isType(inner.symbol) ||
      childrenOf(inner).length > 0,
  )
}

function shouldOpen(definition: Definition): boolean {
  const { startLine, endLine } = definition.symbol
  const hasInner = innerSymbols(definition).length > 0
  if (isCallable(definition.symbol)) {
    return hasInner && endLine - startLine >= LONGEST_WHOLE_FUNCTION
  }
  return hasInner || (isType(definition.symbol) && endLine - startLine >= LONGEST_WHOLE_TYPE)
}

function startWithComments(
  symbol: SourceSymbol,
  text: readonly string[],
  earliest: number,
): number {
  let first = Math.min(symbol.startLine, symbol.docLine ?? Infinity)
  while (first > earliest && COMMENT.test(text[first - 2])) first--
  return Math.max(first, earliest)
}

/** Stretches of about `PART_LINES` that end at blank lines where there are any. */
function* paragraphsOf(
  text: readonly string[],
  start: number,
  end: number,
  folded: ReadonlySet<number>,
): Iterable<{ first: number; last: number }> {
  let first = 0
  let last = 0
  let size = 0
  for (let line = start; line <= end; line++) {
    const isBlank = text[line - 1].trim() === ''
    if (!isBlank) {
      if (size === 0) first = line
      if (size === 0 || !folded.has(line)) size++
      last = line
    }
    if (size >= (isBlank ? PART_LINES : 3 * PART_LINES)) {
      yield { first, last }
      size = 0
    }
  }
  if (size > 0) yield { first, last }
}

/** The members that a symbol's text lies in. */
export function membersHolding(graph: CodeGraph, { file, symbol }: Definition): Member[] {
  const { memberAt } = layoutOf(graph.files.get(file)!)
  const members = new Set(memberAt.slice(symbol.startLine, symbol.endLine + 1))
  return [...members].filter((member) => member !== undefined)
}

/** The member that holds a line of the symbol's file: by default, the line of its name. */
export function memberAtLine(
  graph: CodeGraph,
  { file, symbol }: Definition,
  line = symbol.line,
): Member | undefined {
  return layoutOf(graph.files.get(file)!).memberAt[line]
}
