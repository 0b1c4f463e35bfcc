/** Which of the closures inside a function count as its own code. */
import {
  type FileFacts,
  type IndexedFile,
  isCallable,
  NO_SYMBOL,
  type SourceSymbol,
  type SymbolIndex,
} from '../source/index.ts'
import { cached, groupBy } from '../util/index.ts'

/** What depends on one file's text alone, by symbol. */
interface Layout {
  /** Positions in `facts.calls`. */
  readonly calls: Map<SymbolIndex, number[]>
  /** The closures directly inside a function, or the instance fields of a type. */
  readonly parts: Map<SymbolIndex, SymbolIndex[]>
}

type Test = (symbol: SourceSymbol) => boolean

export const layoutOf = cached(({ calls, symbols }: FileFacts): Layout => ({
  calls: groupBy(calls.keys(), (at) => calls[at].from),
  parts: groupBy(symbols.keys(), (at) => wholeOf(symbols[at], symbols)),
}))

/** The function that a closure stands in, or the type that an instance field belongs to. */
function wholeOf(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): SymbolIndex {
  if (!isCallable(symbol)) {
    return symbol.kind === 'field' && !symbol.static ? symbol.parent : NO_SYMBOL
  }

  let whole = symbol.parent
  const isValue = ({ kind, wrapsFunction }: SourceSymbol): boolean =>
    (kind === 'variable' || kind === 'field') && !wrapsFunction
  while (whole !== NO_SYMBOL && isValue(symbols[whole])) whole = symbols[whole].parent
  return whole !== NO_SYMBOL && isCallable(symbols[whole]) ? whole : NO_SYMBOL
}

/** A function and the closures inside it at any depth, but for those that `isApart` cuts off. */
export function nestOf(facts: FileFacts, outer: SymbolIndex, isApart?: Test): Set<SymbolIndex> {
  const nest = new Set([outer])
  for (const body of nest) {
    for (const part of layoutOf(facts).parts.get(body) ?? []) {
      if (!isApart?.(facts.symbols[part])) nest.add(part)
    }
  }
  return nest
}

/**
 * A function, and the closures that it hands on without calling them. One that is called is a
 * helper like any other, and one that a factory returns is charged to whoever calls it.
 */
export function bodiesOf(file: IndexedFile, outer: SymbolIndex, isAnchored: Test): SymbolIndex[] {
  const { facts } = file
  if (!layoutOf(facts).parts.has(outer)) return [outer]

  const nest = nestOf(facts, outer, (symbol) => symbol.returned === true || isAnchored(symbol))
  if (nest.size === 1) return [outer]

  const calledBy = (body: SymbolIndex): SymbolIndex[] =>
    calleesInFile(file, body).filter((callee) => callee !== outer && nest.has(callee))
  const covered = new Set<SymbolIndex>()

  function cover(start: SymbolIndex, nextOf: (body: SymbolIndex) => SymbolIndex[]): void {
    const pending = [start]
    for (const body of pending) {
      if (!covered.has(body)) pending.push(...nextOf(body))
      covered.add(body)
    }
  }

  const withInner = (body: SymbolIndex): SymbolIndex[] => [
    ...calledBy(body),
    ...(layoutOf(facts).parts.get(body) ?? []),
  ]
  for (const other of nestOf(facts, outer)) if (!nest.has(other)) cover(other, withInner)

  // The uncalled ones go first. Any that are left after those only call each other.
  const called = new Set([...nest].flatMap(calledBy))
  const bodies: SymbolIndex[] = []
  for (const body of [...[...nest].filter((one) => !called.has(one)), ...nest]) {
    if (covered.has(body)) continue
    bodies.push(body)
    cover(body, calledBy)
  }
  return bodies
}

function calleesInFile({ facts, links }: IndexedFile, body: SymbolIndex): SymbolIndex[] {
  return (layoutOf(facts).calls.get(body) ?? [])
    .flatMap((at) => (links.calls[at]?.status === 'resolved' ? links.calls[at].targets : []))
    .filter(({ file }) => file === facts.file)
    .map(({ index }) => index)
}
