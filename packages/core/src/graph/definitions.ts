/** The graph's symbols as objects that can be compared and used as keys. */
import { SourceText } from '../diagnostics/index.ts'
import {
  type CodeGraph,
  type FileFacts,
  type IndexedFile,
  isTestCode,
  NO_SYMBOL,
  type SourceSymbol,
  type Span,
  type SymbolRef,
} from '../source/index.ts'
import { cached, groupBy } from '../util/index.ts'

/** One object for each symbol, for as long as its file's text is the same. */
export interface Definition extends SymbolRef {
  readonly symbol: SourceSymbol
  /** `Owner::name`, or the name alone. */
  readonly name: string
  readonly facts: FileFacts
  /** For a function without a name, which has its holder's `index`: the column after its end. */
  readonly endColumn?: number
  /**
   * It is a variant of this definition: the same code as one call runs it, with that call's
   * arguments. Only `Edge.entries` leads to one.
   */
  readonly original?: Definition
}

export const originalOf = (definition: Definition): Definition => definition.original ?? definition

/** Whether a site of the symbol at its `index` is its own. A function without a name has only some. */
export function holds({ symbol, endColumn }: Definition, { line, column }: Span): boolean {
  if (endColumn === undefined) return true
  const { startLine, startColumn, endLine } = symbol
  const isAfterStart = line > startLine || (line === startLine && column >= startColumn)
  return isAfterStart && (line < endLine || (line === endLine && column < endColumn))
}

const TOP_LEVEL: SourceSymbol = {
  name: '(top level)',
  kind: 'module',
  parent: NO_SYMBOL,
  line: 1,
  column: 1,
  endColumn: 1,
  startLine: 1,
  startColumn: 1,
  endLine: 1,
}

export const definitionsIn = cached((facts: FileFacts): Definition[] =>
  facts.symbols.map((symbol, index) => ({
    file: facts.file,
    index,
    symbol,
    name: symbol.owner ? `${symbol.owner}::${symbol.name}` : symbol.name,
    facts,
  })),
)

const topLevelOf = cached((facts: FileFacts): Definition => {
  return { file: facts.file, index: NO_SYMBOL, symbol: TOP_LEVEL, name: TOP_LEVEL.name, facts }
})

/** `NO_SYMBOL` gives a stand-in for the code at the top of the file. */
export function definitionIn(facts: FileFacts, index: number): Definition {
  return index === NO_SYMBOL ? topLevelOf(facts) : definitionsIn(facts)[index]
}

export function definitionAt(graph: CodeGraph, { file, index }: SymbolRef): Definition {
  return definitionIn(graph.files.get(file)!.facts, index)
}

const idsIn = cached((facts: FileFacts): string[] => {
  const ids: string[] = []
  const counts = new Map<string, number>()
  for (const { symbol, name } of definitionsIn(facts)) {
    const parent = facts.symbols[symbol.parent]
    const own = parent && parent.name === symbol.owner ? symbol.name : name
    const id = parent ? `${ids[symbol.parent]}::${own}` : `${facts.file}#${own}`
    const count = (counts.get(id) ?? 0) + 1
    counts.set(id, count)
    ids.push(count > 1 ? `${id}~${count}` : id)
  }
  return ids
})

/**
 * Such as `src/cart.ts#Cart::total`, with `~2` for the second of that name. Unlike `index`, it
 * outlasts edits to the file, and is the same in every process. A file's top level is its path.
 */
export function idOf({ facts, index }: Definition): string {
  return index === NO_SYMBOL ? facts.file : idsIn(facts)[index]
}

export const allDefinitions = cached((graph: CodeGraph) =>
  [...graph.files.values()].flatMap(({ facts }) => definitionsIn(facts)),
)

export const definitionsByName = cached((graph: CodeGraph) =>
  groupBy(allDefinitions(graph), ({ symbol }) => symbol.name),
)

const childrenByParent = cached((facts: FileFacts) =>
  groupBy(definitionsIn(facts), ({ symbol }) => symbol.parent),
)

export function childrenOf({ facts, index }: Definition): readonly Definition[] {
  return childrenByParent(facts).get(index) ?? []
}

/** The symbols whose text holds this one, nearest first. */
export function ancestorsOf({ facts, symbol }: Definition): Definition[] {
  const ancestors: Definition[] = []
  for (let at = symbol.parent; at !== NO_SYMBOL; at = facts.symbols[at].parent) {
    ancestors.push(definitionIn(facts, at))
  }
  return ancestors
}

/** The symbols whose text holds the line, innermost first. */
export function definitionsAround(facts: FileFacts, line: number): Definition[] {
  const isIn = (first: number, last: number): boolean => first <= line && line <= last
  return definitionsIn(facts)
    .filter(
      ({ symbol: { startLine, endLine, markupLines } }) =>
        isIn(startLine, endLine) || markupLines?.some((range) => isIn(...range)),
    )
    .reverse()
}

const isAllTests = cached((facts: FileFacts) => isTestCode(facts, NO_SYMBOL))

/** Reads each file's path once, however many of its symbols are asked about. */
export function isInTest({ facts, index, symbol }: Definition): boolean {
  return symbol.conditions ? isTestCode(facts, index) : isAllTests(facts)
}

const textsByFacts = new WeakMap<FileFacts, SourceText>()

export function textOf({ facts, text }: IndexedFile): SourceText {
  if (!textsByFacts.has(facts)) textsByFacts.set(facts, new SourceText(facts.file, text))
  return textsByFacts.get(facts)!
}

const linesByFacts = new WeakMap<FileFacts, string[]>()

/** Line `n` is at `n - 1`. A final line break starts no line. */
export function linesOf({ facts, text }: IndexedFile): readonly string[] {
  let lines = linesByFacts.get(facts)
  if (!lines) {
    lines = text.split(/\r\n?|\n/)
    if (lines.at(-1) === '') lines.pop()
    linesByFacts.set(facts, lines)
  }
  return lines
}
