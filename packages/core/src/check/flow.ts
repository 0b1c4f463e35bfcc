/** The code graph as the check of written calls sees it: functions, and what each one runs. */
import type { Place } from '../diagnostics/index.ts'
import { type Class, isOperation, type Operation } from '../model/index.ts'
import type {
  CallSite,
  CodeGraph,
  IndexedFile,
  SourceSymbol,
  SymbolIndex,
  SymbolLink,
  SymbolRef,
} from '../source/index.ts'
import { bodiesOf, layoutOf, nestOf } from './closures.ts'
import type { Correspondence } from './correspondence.ts'
import { placeIn } from './finding.ts'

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

export class Flow {
  readonly #graph: CodeGraph
  readonly #correspondence: Correspondence
  readonly #routines = new Map<SourceSymbol, Routine>()
  readonly #calls = new Map<Routine, readonly Call[]>()
  /** Long lists of candidates are shared among sites, and stay shared here. */
  readonly #candidates = new Map<readonly SymbolRef[], readonly Routine[]>()
  readonly #isAnchored = (symbol: SourceSymbol): boolean =>
    this.#correspondence.anchorsAt(symbol).length > 0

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
  withClosures({ file, index }: Routine): Set<SymbolIndex> {
    return nestOf(file.facts, index, this.#isAnchored)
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
    for (const body of bodiesOf(routine.file, routine.index, this.#isAnchored)) {
      for (const at of layoutOf(facts).calls.get(body) ?? []) {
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
}

export function placeOfCall({ caller, site }: Call): Place {
  return placeIn(caller.file.facts.file, site)
}

/** `Owner::name` */
export function nameOf({ symbol: { owner, name } }: Routine): string {
  return owner ? `${owner}::${name}` : name
}
