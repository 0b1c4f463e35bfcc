/**
 * Value flow: which functions reach each call, found by running the project's code on sets of
 * values. It adds to the linker's edges, and narrows them where it knows every callee.
 */
import type { CodeGraph } from '../../source/index.ts'
import { groupBy, memoize } from '../../util/index.ts'
import { type Pausable, runAtOnce } from '../../util/pausable.ts'
import { timed } from '../../util/timing.ts'
import { type Definition, definitionIn, holds } from '../definitions.ts'
import type { Call } from '../edge.ts'
import { Context, contextOfFile, NOTHING_CHARGED } from './contexts.ts'
import { withPlausibleIn } from './guesses.ts'
import { Escapes } from './escapes.ts'
import { bySite, type Code, type Enter, type FlowedUse, flowedUses, refine } from './refine.ts'
import { anonymousDefinition } from './sites.ts'
import { flowOf, type Frame, type Routine, type Thing, type Unit } from './state.ts'
import { LIBRARIES } from './libraries/index.ts'
import { Machine } from './machine.ts'

/**
 * A call that may run more frames of a function, with more instructions in all, is taken to run
 * every frame that it has. A small wrapper, such as that of `memoize`, would lose most by that.
 */
const MOST_FRAMES = 16
const MOST_INSTRUCTIONS = 2000

/** A definition as it runs in some frames. */
interface Variant {
  readonly context: () => Context
  /** If it has no name. */
  readonly routine?: Routine
  readonly isCharged?: boolean
}

/** What the call graph asks of value flow. */
export type FlowEdges = Pick<
  ValueFlow,
  'inFile' | 'handedIn' | 'ofStoredClosuresIn' | 'usesFrom' | 'isCharged' | 'from' | 'within'
>

export class ValueFlow {
  readonly graph: CodeGraph
  /** The linker's edges of a file. */
  readonly linkedIn: (file: string) => readonly Call[]
  readonly #plausibleIn: (file: string) => readonly Call[]
  /** By language. Each is solved when a file of its language is first asked about. */
  readonly #machines = new Map<string, Machine | undefined>()
  /** By language, where solving was given up. The linker's edges are then all there is. */
  readonly stopped = new Map<string, Definition>()
  readonly #escapes: Escapes
  readonly #variants = new Map<Definition, Variant>()
  readonly #entries = memoize((_definition: Definition) => new Map<unknown, Definition>())
  readonly #byHolder = memoize((edges: readonly Call[]) => groupBy(edges, ({ from }) => from.index))
  readonly #contextOf = memoize(contextOfFile)
  readonly #plainFrames = memoize((unit: Unit) =>
    groupBy(this.#contextOf(unit).frames, ({ routine }) => routine),
  )

  constructor(graph: CodeGraph, linkedIn: (file: string) => readonly Call[]) {
    this.graph = graph
    this.linkedIn = linkedIn
    this.#escapes = new Escapes(
      graph,
      ({ file }) => this.#machineOf(file.facts.language)!,
      this.#enter,
    )
    this.#plausibleIn = memoize((file: string) => {
      const unit = this.#unitOf(file)
      const names = unit && this.#machineOf(unit.file.facts.language)!.library.commonNames
      return names ? withPlausibleIn(unit, linkedIn(file), names) : linkedIn(file)
    })
  }

  /** The languages that have been needed so far. */
  get languages(): string[] {
    return [...this.#machines.keys()]
  }

  isSolvedFor(file: string): boolean {
    const indexed = this.graph.files.get(file)
    return indexed !== undefined && this.#machines.has(indexed.facts.language)
  }

  /** Solves them before they are asked about. */
  *solveAhead(languages: readonly string[]): Pausable {
    for (const language of languages) {
      if (!this.#machines.has(language)) yield* this.#solve(language)
    }
  }

  /** With opaque arguments: a function that is handed in is charged to whoever hands it. */
  readonly inFile = memoize((file: string): readonly Call[] => {
    const unit = this.#unitOf(file)
    return unit ? this.#edgesIn(unit, this.#contextOf(unit)) : this.#plausibleIn(file)
  })

  /** What any caller's arguments add to that. */
  handedIn(file: string): readonly Call[] {
    const unit = this.#unitOf(file)
    if (!unit) return []
    const context = new Context(
      unit.routines.flatMap(({ frames }) => frames),
      undefined,
      true,
    )
    return this.#edgesIn(unit, context, (definition) => definition)
  }

  /** The calls of the functions without a name that other code than their own may run. */
  ofStoredClosuresIn(file: string): readonly Call[] {
    const unit = this.#unitOf(file)
    const stored = unit?.routines.filter(
      ({ facts, isRunElsewhere }) => isRunElsewhere && facts.symbol === undefined,
    )
    return (stored ?? []).flatMap((routine) => {
      const context = once(() => new Context(routine.frames))
      return this.from(
        this.#variantOf(anonymousDefinition(routine), 'all', () => ({ context, routine })),
      )
    })
  }

  readonly usesFrom = memoize((definition: Definition): readonly FlowedUse[] => {
    const unit = this.#unitOf(definition.file)
    if (!unit) return []
    const context = this.#variants.get(definition)?.context() ?? this.#contextOf(unit)
    return flowedUses(context.executions.get(definition.index) ?? []).filter(({ site }) =>
      holds(definition, site),
    )
  })

  /** Whether a caller is charged with the calls that the variant shares with its original. */
  isCharged(variant: Definition): boolean {
    return this.#variants.get(variant)!.isCharged === true
  }

  readonly from = memoize((variant: Definition): readonly Call[] => {
    const { context: contextOf, routine } = this.#variants.get(variant)!
    const context = contextOf()
    const { file, index, original } = variant
    let linked = this.#byHolder(this.#plausibleIn(file)).get(index) ?? []
    const executions = context.executions.get(index) ?? []
    if (routine) {
      linked = linked.filter(isInside(routine)).map((edge) => ({ ...edge, from: original! }))
    }

    const code: Code = { from: original!, linked, executions, routine }
    const calls = this.#escapes.addTo(this.#unitOf(file)!, code, refine(code, context, this.#enter))
    return routine?.facts.timing ? calls.map(atOnceIn(routine, linked)) : calls
  })

  /** A closure or a field of a variant, as it runs there. */
  within(variant: Definition, part: Definition): Definition {
    const { context, isCharged } = this.#variants.get(variant)!
    return this.#variantOf(part, context, () => ({ context, isCharged }))
  }

  #machineOf(language: string): Machine | undefined {
    if (!this.#machines.has(language)) {
      timed(`value flow in ${language}`, () => runAtOnce(this.#solve(language)))
    }
    return this.#machines.get(language)
  }

  *#solve(language: string): Pausable {
    const library = LIBRARIES.find((one) => one.language === language)
    const machine = library && new Machine(this.graph, library)
    if (machine) yield* machine.solve()
    // A question that came during a pause has solved it already.
    if (this.#machines.has(language)) return
    const stoppedIn = machine?.stoppedIn
    if (stoppedIn) this.stopped.set(language, anonymousDefinition(stoppedIn))
    this.#machines.set(language, stoppedIn ? undefined : machine)
  }

  #unitOf(file: string): Unit | undefined {
    const indexed = this.graph.files.get(file)!
    return flowOf(indexed) && this.#machineOf(indexed.facts.language)?.program.units.get(file)
  }

  #edgesIn(unit: Unit, context: Context, enter = this.#enter): Call[] {
    const { facts } = unit.file
    const byHolder = this.#byHolder(this.#plausibleIn(facts.file))
    const holders = new Set([
      ...byHolder.keys(),
      ...context.executions.keys(),
      ...this.#escapes.openCallsIn(unit).keys(),
    ])
    return [...holders]
      .flatMap((index) => {
        const linked = byHolder.get(index) ?? []
        const executions = context.executions.get(index) ?? []
        const code = { from: definitionIn(facts, index), linked, executions }
        return this.#escapes.addTo(unit, code, refine(code, context, enter))
      })
      .sort(bySite)
  }

  readonly #enter: Enter = (definition, verdicts) => {
    const [{ routine }] = verdicts
    const isNamed = routine.facts.symbol !== undefined
    let frames =
      verdicts.length > 1 ? new Set(verdicts.flatMap((one) => [...one.frames])) : verdicts[0].frames
    if (isNamed && this.#arePlain(frames, routine)) return definition

    const given = verdicts.flatMap((one) => [...one.charged])
    const charged = given.length > 0 ? new Set(given) : NOTHING_CHARGED
    const isCharged = verdicts.every((one) => one.isCharged)
    const areMany = frames.size > MOST_FRAMES && frames.size * routine.size > MOST_INSTRUCTIONS
    if (areMany) frames = new Set(routine.frames)
    const key = `${areMany ? 'all' : idsOf(frames)} ${idsOf(charged)} ${isCharged}`

    return this.#variantOf(definition, key, () => ({
      context: once(() => new Context(frames, charged)),
      routine: isNamed ? undefined : routine,
      isCharged,
    }))
  }

  #arePlain(frames: ReadonlySet<Frame>, routine: Routine): boolean {
    if (routine.frames.length === 1) return true
    const plain = this.#plainFrames(routine.unit).get(routine) ?? []
    return plain.length === frames.size && plain.every((frame) => frames.has(frame))
  }

  #variantOf(original: Definition, key: unknown, create: () => Variant): Definition {
    const known = this.#entries(original)
    if (!known.has(key)) {
      // A spread would give each of these many objects a second store for its fields.
      const { file, index, symbol, name, facts, endColumn } = original
      const variant = { file, index, symbol, name, facts, endColumn, original }
      known.set(key, variant)
      this.#variants.set(variant, create())
    }
    return known.get(key)!
  }
}

function once(create: () => Context): () => Context {
  let context: Context | undefined
  return () => (context ??= create())
}

function idsOf(all: Iterable<Frame | Thing>): string {
  return Array.from(all, ({ id }) => id)
    .sort((a, b) => a - b)
    .join()
}

const isInside =
  (routine: Routine) =>
  ({ site }: Call): boolean =>
    holds(anonymousDefinition(routine), site)

/** A callback's own calls are for later where it is written, but at once where it is called. */
function atOnceIn(routine: Routine, linked: readonly Call[]): (call: Call) => Call {
  const written = new Set(linked.map(({ site }) => site))
  const later = routine.unit.routines.filter((one) => one.parent === routine && one.facts.timing)
  return (call) => {
    const { site } = call
    if (
      !written.has(site) ||
      site.kind === 'reference' ||
      later.some((one) => isInside(one)(call))
    ) {
      return call
    }
    return { ...call, site: { ...site, timing: undefined } }
  }
}
