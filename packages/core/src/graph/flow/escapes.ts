/**
 * Where the flow has lost sight of an object, a call of its member may run any function that some
 * object has been given under that name.
 */
import type {
  CallInstruction,
  CodeGraph,
  Instruction,
  Register,
  SymbolLink,
} from '../../source/index.ts'
import { groupBy, memoize } from '../../util/index.ts'
import { ancestorsOf, childrenOf, type Definition, definitionAt, holds } from '../definitions.ts'
import type { Call } from '../edge.ts'
import { ClosuresByFile } from './guesses.ts'
import { type Heap, isCrowded } from './heap.ts'
import type { Program } from './program.ts'
import { bySite, type Code, definitionsOf, type Enter } from './refine.ts'
import type { Runtime } from './runtime.ts'
import { holderOf, siteOf, timingIn } from './sites.ts'
import { genericFrame, type Routine, type Thing, type Unit } from './state.ts'

/** Variables may be defined by one another. */
const MOST_STEPS = 16

export class Escapes {
  readonly #graph: CodeGraph
  readonly #runtimeOf: (unit: Unit) => Runtime
  readonly #enter: Enter

  constructor(graph: CodeGraph, runtimeOf: (unit: Unit) => Runtime, enter: Enter) {
    this.#graph = graph
    this.#runtimeOf = runtimeOf
    this.#enter = enter
  }

  /** The calls that only a member's name speaks for, by the symbol that holds them. */
  readonly openCallsIn = memoize((unit: Unit) => {
    const { heap, library, program } = this.#runtimeOf(unit)
    const all = this.#namedIn(heap)
    const fitting = memoize((member: Definition) => this.#fittingIn(heap)(member)(unit))
    const calls = unit.routines.flatMap((routine) =>
      routine.facts.code.flatMap((call) => {
        const overrides = call.op === 'call' && this.#crowdedOverrides(program, call, unit)
        if (overrides) return { call, routine, closures: overrides, isOverride: true }

        const name = call.op === 'call' ? openMemberOf(call, routine) : undefined
        if (name === undefined || !heap.named.has(name) || library.commonNames?.has(name)) return []
        const stated = unit.file.links.calls[(call as CallInstruction).site!]?.declaration
        const closures = stated ? fitting(definitionAt(this.#graph, stated)) : all(name)
        return closures.size > 0 ? { call, routine, closures, isOverride: false } : []
      }),
    )
    return groupBy(calls, ({ call, routine }) => holderOf(call, routine))
  })

  /** For a call of a method whose class has too large a family to go through. */
  #crowdedOverrides(
    program: Program,
    { site }: CallInstruction,
    unit: Unit,
  ): ReadonlySet<Thing> | undefined {
    const link = site === undefined ? undefined : unit.file.links.calls[site]
    if (link?.status !== 'resolved') return undefined
    const home = program.routineAt(link.targets[0])?.closures.values[0]?.thing.home?.[0]?.thing
    if (!home || !isCrowded(home)) return undefined
    return this.#overridesIn(program).get(unit.file.facts.calls[site!].name)
  }

  /** The methods of all subclasses, by name. */
  readonly #overridesIn = memoize(({ units }: Program) => {
    const methods = [...units.values()].flatMap(({ file: { facts, links }, routines }) => {
      const subtypes = new Set(links.inheritance.map(({ subtypeName }) => subtypeName))
      return routines.flatMap(({ facts: { symbol }, closures }) => {
        const { kind, name, owner } = facts.symbols[symbol!] ?? {}
        return kind === 'method' && subtypes.has(owner!)
          ? closures.values.map(({ thing }) => ({ name, thing }))
          : []
      })
    })
    const groups = [...groupBy(methods, ({ name }) => name)]
    return new Map(groups.map(([name, own]) => [name, new Set(own.map(({ thing }) => thing))]))
  })

  readonly #namedIn = memoize((heap: Heap) =>
    memoize((name: string) => new Set(heap.named.get(name)!.keys())),
  )

  /** For a call through a type's member: the closures that may implement it, as each file sees them. */
  readonly #fittingIn = memoize((heap: Heap) => {
    const byFileOf = memoize(
      (name: string) => new ClosuresByFile(heap.named.get(name)?.keys() ?? []),
    )
    return memoize((member: Definition) => {
      const { name } = member.symbol
      const holders = heap.named.get(name)
      const fits = (closure: Thing): boolean => mayImplement(holders!.get(closure)!, member)
      return byFileOf(name).finder(name, fits)
    })
  })

  /** Calls of one name share their candidates. */
  readonly #guessesAmong = memoize((closures: ReadonlySet<Thing>) => {
    const byRoutine = [...groupBy(closures, ({ routine }) => routine!)]
    const targets = byRoutine.map(([routine]) => definitionsOf(routine)[0])
    const entries = byRoutine.map(([routine, own], at) =>
      this.#enter(targets[at], [
        { routine, frames: new Set(own.map(genericFrame)), charged: new Set(), isCharged: false },
      ]),
    )
    const link: SymbolLink = { status: 'ambiguous', targets, byName: true }
    return {
      link,
      status: 'ambiguous',
      targets,
      entries,
      declaration: undefined,
      stores: new Map(),
    } as const
  })

  /** The edges, with one more for each open call that has such candidates. */
  addTo(
    unit: Unit,
    { from, executions, routine: outer }: Code,
    edges: readonly Call[],
  ): readonly Call[] {
    const open = this.openCallsIn(unit).get(from.index) ?? []
    if (open.length === 0) return edges
    const closed = new Set(
      executions.filter(({ isClosed }) => isClosed).map(({ instruction }) => instruction),
    )
    const guesses = open
      .filter(({ call }) => !closed.has(call))
      .map(({ call, routine, closures, isOverride }) => ({
        ...this.#guessesAmong(closures),
        // A stated class speaks for an override, so it is more than a guess.
        ...(isOverride && { link: { ...this.#guessesAmong(closures).link, byName: undefined } }),
        from,
        site: siteOf(call, routine, false, timingIn(routine, outer)),
      }))
      .filter(({ site }) => holds(from, site))
    return [...edges, ...guesses].sort(bySite)
  }
}

/** The name of the member that a call runs, unless the linker or a caller answers for it. */
function openMemberOf(call: CallInstruction, routine: Routine): string | undefined {
  const { unit } = routine
  const link = call.site === undefined ? undefined : unit.file.links.calls[call.site]
  if (call.kind === 'implicit' || link?.status === 'external' || link?.origin) return undefined
  if (link?.status === 'resolved' && !link.declaration) return undefined

  const [owner, source] = call.key === undefined ? sourceOf(routine, call.callee) : [routine, call]
  if (source?.op !== 'get' && source !== call) return undefined
  const { key } = source as CallInstruction
  const [holder, object] = sourceOf(owner, source.op === 'get' ? source.object : call.callee)

  // Whoever passes an object of callbacks, or props, is charged with them.
  const isHanded = object?.op === 'parameter' && holder.facts.symbol !== undefined
  const isProp = object?.op === 'get' && unit.textOf(object.key) === 'props'
  return isHanded || isProp ? undefined : unit.textOf(key)
}

/** Whether the object can have all that the member's type requires. */
function mayImplement({ members, others, parents }: Thing, member: Definition): boolean {
  const [type] = ancestorsOf(member)
  if (!type || others || parents) return true
  return childrenOf(type).every(
    ({ symbol }) => symbol.optional || members!.get(symbol.name)?.isEmpty === false,
  )
}

/** The instruction that gives a register its value, past variables, types and defaults. */
function sourceOf(start: Routine, first: Register): [Routine, Instruction | undefined] {
  let routine = start
  let one = routine.facts.code[first] as Instruction | undefined
  for (let steps = 0; one && steps < MOST_STEPS; steps++) {
    if (one.op === 'read') routine = routine.outer(one.up)
    const next = aliasIn(one)
    if (next === undefined) break
    one = routine.facts.code[next]
  }
  return [routine, one]
}

function aliasIn(one: Instruction): Register | undefined {
  if (one.op === 'read') return one.register
  if (one.op === 'typed' || one.op === 'default') return one.value
  return one.op === 'either' ? one.values[0] : undefined
}
