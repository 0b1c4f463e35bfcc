/** The code graph as the check of written calls sees it: functions, and what each one runs. */
import { cached, groupBy } from '../collections/index.ts'
import type { Place } from '../diagnostics/index.ts'
import { type Class, isOperation, type Operation } from '../model/index.ts'
import {
  type CallSite,
  type CodeGraph,
  type FileFacts,
  type IndexedFile,
  NO_SYMBOL,
  type SourceSymbol,
  type SymbolIndex,
  type SymbolLink,
  type SymbolRef,
} from '../source/index.ts'
import type { Correspondence } from './correspondence.ts'
import { placeIn } from './finding.ts'
import { isCallable } from './fit.ts'

/** A function, or a type, which runs the initialisers of its fields when it is constructed. */
export interface Routine {
  readonly file: IndexedFile
  readonly index: SymbolIndex
  readonly symbol: SourceSymbol
  /** Those that it is anchored to. With none, it is a helper. */
  readonly operations: readonly Operation[]
  /** The context that calling or constructing it creates. */
  readonly context: Class | undefined
}

export interface Call {
  readonly caller: Routine
  readonly site: CallSite
  /** If false, `callees` are only candidates. */
  readonly certain: boolean
  /** The candidates share nothing with the call but its name. */
  readonly byName: boolean
  /** Empty for a call that is unresolved. */
  readonly callees: readonly Routine[]
  /** Where the callee is an anchored member without a body: the code behind that member. */
  readonly implementations?: readonly SymbolRef[]
}

/** What depends on one file's text alone, by symbol. */
interface Layout {
  /** Positions in `facts.calls`. */
  readonly calls: Map<SymbolIndex, number[]>
  /** The closures directly inside a function, or the instance fields of a type. */
  readonly parts: Map<SymbolIndex, SymbolIndex[]>
}

export class Flow {
  readonly #graph: CodeGraph
  readonly #correspondence: Correspondence
  readonly #routines = new Map<SourceSymbol, Routine>()
  readonly #calls = new Map<Routine, readonly Call[]>()
  /** Long lists of candidates are shared among sites, and stay shared here. */
  readonly #candidates = new Map<readonly SymbolRef[], readonly Routine[]>()

  constructor(graph: CodeGraph, correspondence: Correspondence) {
    this.#graph = graph
    this.#correspondence = correspondence
  }

  routineAt({ file: path, index }: SymbolRef): Routine {
    const file = this.#graph.files.get(path)!
    const symbol = file.facts.symbols[index]
    let routine = this.#routines.get(symbol)
    if (!routine) {
      const units = this.#correspondence.anchorsAt(symbol).map(({ unit }) => unit)
      const context = units.find((unit): unit is Class => unit.kind === 'context')
      routine = { file, index, symbol, operations: units.filter(isOperation), context }
      this.#routines.set(symbol, routine)
    }
    return routine
  }

  /** The calls written in a routine, and in the closures that it hands on without calling them. */
  callsOf(routine: Routine): readonly Call[] {
    let calls = this.#calls.get(routine)
    if (!calls) this.#calls.set(routine, (calls = this.#collectCalls(routine)))
    return calls
  }

  /** The routine, and every unanchored closure inside it. */
  withClosures(routine: Routine): Routine[] {
    const found = [routine]
    for (const next of found) found.push(...this.#partsOf(next))
    return found
  }

  /** What a call runs, or may run. `undefined` for code outside the project. */
  calleesOf(
    link: SymbolLink | null,
  ): Pick<Call, 'certain' | 'callees' | 'implementations'> | undefined {
    if (!link || link.status === 'external') return undefined
    const declared = link.declaration && this.routineAt(link.declaration)
    if (declared?.operations.length) {
      return { certain: true, callees: [declared], implementations: link.targets }
    }

    let callees = this.#candidates.get(link.targets)
    if (!callees) {
      callees = link.targets.map((target) => this.routineAt(target))
      this.#candidates.set(link.targets, callees)
    }
    if (link.initializer) callees = [...callees, this.routineAt(link.initializer)]
    return { certain: link.status === 'resolved', callees }
  }

  #collectCalls(routine: Routine): Call[] {
    const { facts, links } = routine.file
    const calls: Call[] = []
    for (const body of this.#bodiesOf(routine)) {
      for (const at of layoutOf(facts).calls.get(body.index) ?? []) {
        const run = this.calleesOf(links.calls[at])
        if (!run) continue
        const { certain, callees, implementations } = run
        const byName = !certain && links.calls[at]?.byName === true
        const site = facts.calls[at]
        calls.push({ caller: routine, site, certain, byName, callees, implementations })
      }
    }
    return calls
  }

  /** A closure that the others call is a helper like any other. The rest are handed on. */
  #bodiesOf(routine: Routine): Routine[] {
    if (!layoutOf(routine.file.facts).parts.has(routine.index)) return [routine]

    const nest = new Set([routine])
    for (const body of nest) {
      // A factory's closures run when whoever got them calls them, and are charged to that caller.
      if (!body.symbol.factory) for (const part of this.#partsOf(body)) nest.add(part)
    }
    if (nest.size === 1) return [routine]

    const { facts, links } = routine.file
    const closuresCalledBy = (body: Routine): Routine[] =>
      (layoutOf(facts).calls.get(body.index) ?? [])
        .flatMap((at) => (links.calls[at]?.status === 'resolved' ? links.calls[at].targets : []))
        .map((target) => this.routineAt(target))
        .filter((callee) => nest.has(callee))

    // The uncalled ones go first. Any that are left after those only call each other.
    const called = new Set([...nest].flatMap(closuresCalledBy))
    const covered = new Set<Routine>()
    const uncalled = [...nest].filter((body) => !called.has(body))
    return [routine, ...uncalled, ...nest].filter((body) => {
      if (covered.has(body)) return false
      const pending = [body]
      for (let next = pending.pop(); next; next = pending.pop()) {
        if (!covered.has(next)) pending.push(...closuresCalledBy(next))
        covered.add(next)
      }
      return true
    })
  }

  #partsOf({ file: { facts }, index }: Routine): Routine[] {
    const parts = layoutOf(facts).parts.get(index) ?? []
    return parts
      .map((part) => this.routineAt({ file: facts.file, index: part }))
      .filter(({ symbol }) => this.#correspondence.anchorsAt(symbol).length === 0)
  }
}

const layoutOf = cached(({ calls, symbols }: FileFacts): Layout => ({
  calls: groupBy(calls.keys(), (at) => calls[at].from),
  parts: groupBy(symbols.keys(), (at) => wholeOf(symbols[at], symbols)),
}))

/** The function that a closure stands in, or the type that an instance field belongs to. */
function wholeOf(symbol: SourceSymbol, symbols: readonly SourceSymbol[]): SymbolIndex {
  if (!isCallable(symbol))
    return symbol.kind === 'field' && !symbol.static ? symbol.parent : NO_SYMBOL

  let whole = symbol.parent
  const isValue = ({ kind, wrapsFunction }: SourceSymbol): boolean =>
    (kind === 'variable' || kind === 'field') && !wrapsFunction
  while (whole !== NO_SYMBOL && isValue(symbols[whole])) whole = symbols[whole].parent
  return whole !== NO_SYMBOL && isCallable(symbols[whole]) ? whole : NO_SYMBOL
}

export function placeOfCall({ caller, site }: Call): Place {
  return placeIn(caller.file.facts.file, site)
}

/** `Owner::name` */
export function nameOf({ symbol: { owner, name } }: Routine): string {
  return owner ? `${owner}::${name}` : name
}
