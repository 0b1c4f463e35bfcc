/** Which of the closures inside a function count as its own code. */
import {
  type FileFacts,
  isCallable,
  isType,
  NO_SYMBOL,
  type SourceSymbol,
} from '../source/index.ts'
import { breadthFirst, cached, firstTime, groupBy, reachable } from '../util/index.ts'
import { type Definition, definitionIn, definitionsIn, holds } from './definitions.ts'
import type { CallGraph } from './edges.ts'

type Test = (definition: Definition) => boolean

const indexParts = cached((facts: FileFacts) =>
  groupBy(definitionsIn(facts), ({ symbol }) => containerOf(symbol, facts.symbols)),
)

/** The closures directly inside a function, or the instance fields of a type. */
function partsOf({ facts, index }: Definition): readonly Definition[] {
  return (index !== NO_SYMBOL && indexParts(facts).get(index)) || []
}

function containerOf(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): number {
  if (!isCallable(symbol)) {
    return symbol.kind === 'field' && !symbol.static ? symbol.parent : NO_SYMBOL
  }

  let outer = symbol.parent
  const isValue = ({ kind, wrapsFunction }: SourceSymbol): boolean =>
    (kind === 'variable' || kind === 'field') && !wrapsFunction
  while (outer !== NO_SYMBOL && isValue(symbols[outer])) outer = symbols[outer].parent
  return outer !== NO_SYMBOL && isCallable(symbols[outer]) ? outer : NO_SYMBOL
}

/** A function and the closures inside it at any depth, but for those that `isApart` cuts off. */
export function withClosures(outer: Definition, isApart?: Test): Set<Definition> {
  return reachable([outer], (body) => partsOf(body).filter((part) => !isApart?.(part)))
}

/**
 * A function, and the closures that it hands on without calling them. One that it calls is a
 * callee like any other, and one that a factory returns belongs to whoever calls it. The top level
 * of a file has its variables.
 */
export function bodiesOf(calls: CallGraph, outer: Definition, isApart: Test): Definition[] {
  const { original, facts, index } = outer
  // The body of a Python class runs once, where it is written, and not for each instance.
  if (facts.language === 'python' && isType(outer.symbol)) return []
  if (index === NO_SYMBOL && !original?.endColumn) {
    const parts = initializersIn(facts).filter((one) => !isApart(one))
    return [outer, ...parts.flatMap((part) => bodiesOf(calls, part, isApart))]
  }
  if (partsOf(outer).length === 0) return [outer]
  if (original) {
    const bodies = bodiesOf(calls, definitionIn(facts, index), isApart).slice(1)
    const own = bodies.filter(({ symbol }) => holds(original, symbol))
    return [outer, ...own.map((body) => calls.within(outer, body))]
  }

  const own = withClosures(outer, (part) => part.symbol.returned === true || isApart(part))
  if (own.size === 1) return [outer]

  const calledBy = (body: Definition): Definition[] =>
    calls
      .from(body)
      .flatMap(({ status, targets }) => (status === 'resolved' ? targets : []))
      .filter((callee) => callee !== outer && own.has(callee))
  const isUncovered = firstTime<Definition>()
  /** Says whether any start was not covered before. */
  const cover = (starts: Definition[], next: (body: Definition) => Definition[]): boolean =>
    [...breadthFirst(starts, next, isUncovered)].length > 0

  const apart = [...withClosures(outer)].filter((one) => !own.has(one))
  cover(apart, (body) => [...calledBy(body), ...partsOf(body)])

  // The uncalled ones go first. Any that are left after those only call each other.
  const called = new Set([...own].flatMap(calledBy))
  const uncalled = [...own].filter((one) => !called.has(one))
  return [...uncalled, ...own].filter((body) => cover([body], calledBy))
}

/** The variables, classes and static fields whose code runs when their file loads. */
const initializersIn = cached((facts: FileFacts): Definition[] => {
  const isLoaded = new Set([NO_SYMBOL])
  return definitionsIn(facts).filter(({ symbol, index }) => {
    if (
      !isLoaded.has(symbol.parent) ||
      isCallable(symbol) ||
      (symbol.kind === 'field' && !symbol.static)
    ) {
      return false
    }
    isLoaded.add(index)
    // Following a type means constructing it.
    return symbol.kind === 'variable' || symbol.kind === 'field' || symbol.kind === 'namespace'
  })
})
