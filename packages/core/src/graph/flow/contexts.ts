/** The frames that count as one piece of code, and what their instructions did. */
import type { Instruction, SymbolIndex } from '../../source/index.ts'
import { addTo } from '../../util/index.ts'
import { holderOf, holderOfRoutine, timingIn } from './sites.ts'
import {
  type Frame,
  genericFrame,
  type Outcome,
  type Routine,
  type Run,
  type Thing,
  type Unit,
} from './state.ts'

/** One instruction, in each frame that has run it. */
export interface Executions {
  readonly instruction: Instruction
  readonly routine: Routine
  /** A frame in which the callee is opaque and nothing happens has none. */
  readonly outcomes: Outcome[]
  /** The flow knows every callee in every frame. */
  isClosed: boolean
}

export const NOTHING_CHARGED: ReadonlySet<Thing> = new Set()

/** Some frames, with those of the closures that they make. */
export class Context {
  readonly frames: Set<Frame>
  /** The functions that a caller has handed down, and is charged with already. */
  readonly charged: ReadonlySet<Thing>
  /** By the symbol that holds the instruction. */
  readonly executions = new Map<SymbolIndex, Executions[]>()
  /** It has every frame of a file, and is there to show each call as it is written. */
  readonly #isWhole: boolean

  constructor(roots: Iterable<Frame>, charged = NOTHING_CHARGED, isWhole = false) {
    this.#isWhole = isWhole
    this.frames = new Set(roots)
    this.charged = charged
    const byInstruction = new Map<Instruction, Executions>()
    const counts = new Map<Routine, number>()

    // This set grows while it is read.
    for (const frame of this.frames) {
      const { routine } = frame
      counts.set(routine, (counts.get(routine) ?? 0) + 1)
      let covered: Set<Thing> | undefined
      for (const outcome of frame.outcomes?.values() ?? []) {
        const instruction = routine.facts.code[outcome.register]
        let executions = byInstruction.get(instruction)
        if (executions) executions.outcomes.push(outcome)
        else {
          executions = { instruction, routine, outcomes: [outcome], isClosed: false }
          byInstruction.set(instruction, executions)
          addTo(this.executions, holderOf(instruction, routine), executions)
        }

        for (const run of outcome.runs) {
          if (isWhole || !this.isInline(run, executions)) continue
          this.frames.add(run.frame)
          ;(covered ??= new Set()).add(run.frame.closure!)
        }
      }
      for (const closure of frame.closures) {
        if (!covered?.has(closure)) this.frames.add(genericFrame(closure))
      }
    }

    for (const executions of byInstruction.values()) {
      const { routine, outcomes } = executions
      executions.isClosed =
        outcomes.length === counts.get(routine) && !outcomes.some(({ isOpen }) => isOpen)
    }
  }

  /** Whether it runs a callback whose calls are those of the code around it anyway. */
  isInline({ frame, manner, timing }: Run, { instruction, routine }: Executions): boolean {
    if (this.#isWhole) return manner === 'handed'
    const { facts, unit } = frame.routine
    if (unit !== routine.unit || !this.frames.has(frame.closure?.maker ?? frame)) return false
    // Where it is written, its calls pass for later ones.
    const isEarly = timing !== 'later' && facts.timing === 'later'
    if (isEarly && facts.symbol === undefined && timingIn(routine) !== 'later') return false
    const isWrapped = unit.file.facts.symbols[facts.symbol!]?.wrapsFunction
    if (facts.symbol !== undefined && !(isWrapped && frame.routine.parent === routine)) return false
    return holderOfRoutine(frame.routine) === holderOf(instruction, routine)
  }
}

/**
 * A file's code with opaque arguments. A closure that a factory returns is there with all that
 * any call has given the factory, as a method is with all that its instances hold.
 */
export function contextOfFile(unit: Unit): Context {
  const { symbols, annotations } = unit.file.facts
  const annotated = new Set(annotations.map(({ symbol }) => symbol))
  const isKept = ({ facts: { symbol } }: Routine): boolean =>
    symbol !== undefined && (symbols[symbol].returned === true || annotated.has(symbol))
  const kept = unit.routines
    .filter(isKept)
    .flatMap(({ closures }) => closures.values.map(({ thing }) => genericFrame(thing)))
  return new Context([unit.module!.maker!, ...kept])
}
