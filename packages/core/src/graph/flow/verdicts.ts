/** How sure it is that an instruction runs a function, over all the frames that ran it. */
import type { Timing } from '../../source/index.ts'
import { cached } from '../../util/index.ts'
import type { Context, Executions } from './contexts.ts'
import {
  CHOICE,
  type Doubt,
  EACH,
  type Frame,
  genericFrame,
  MAYBE,
  type Outcome,
  type Place,
  type Routine,
  type Run,
  type Thing,
} from './state.ts'

export interface Verdict {
  readonly routine: Routine
  readonly manner: Run['manner']
  readonly frames: Set<Frame>
  /** The functions that it is given, and that its caller is charged with. */
  readonly charged: Set<Thing>
  timing: Timing | undefined
  /** The least that any frame had. */
  doubt: Doubt
  /** It runs unless a branch says otherwise. */
  isSure: boolean
  /** It is one of the candidates, and one of those runs. */
  isAlternative: boolean
  /** A caller is charged with it, so only what these arguments add to it is news. */
  isCharged: boolean
  /** Where it was put for this instruction to find. */
  stored: Place | undefined
}

const MANNERS = ['called', 'implied', 'linked', 'handed'] as const

export function verdictsOn(executions: Executions, context: Context): Verdict[] {
  const { outcomes } = executions
  if (outcomes.every(({ runs }) => runs.length === 0)) return []
  return MANNERS.flatMap((manner) => verdictsOf(manner, executions, context))
}

function verdictsOf(manner: Run['manner'], executions: Executions, context: Context): Verdict[] {
  const verdicts = new Map<Routine, Verdict & { sureIn: number }>()
  const chooses = manner !== 'handed' && executions.instruction.op === 'call'
  let answering = 0
  let isWhole = chooses

  for (const outcome of executions.outcomes) {
    const runs = outcome.runs.filter((run) => run.manner === manner)
    if (runs.length === 0) continue
    answering++

    const doubts = leastDoubts(runs)
    const likely = [...doubts.values()].filter((doubt) => doubt < MAYBE).length
    const counted = new Set<Routine>()
    for (const run of runs) {
      const { frame, timing } = run
      const { routine, closure } = frame
      const doubt = doubts.get(routine)!
      if (run.doubt >= MAYBE && run.doubt > doubt) continue

      const isCharged = context.charged.has(closure!)
      if (context.isInline(run, executions) || (isCharged && frame === genericFrame(closure!))) {
        isWhole = false
        continue
      }

      let verdict = verdicts.get(routine)
      if (!verdict) {
        const stored = storeOf(closure!, outcome.frame)
        const sets = { frames: new Set<Frame>(), charged: new Set<Thing>() }
        verdict = {
          routine,
          manner,
          ...sets,
          timing,
          doubt,
          isCharged,
          stored,
          sureIn: 0,
          isSure: false,
          isAlternative: false,
        }
        verdicts.set(routine, verdict)
      }
      verdict.frames.add(frame)
      verdict.isCharged &&= isCharged
      verdict.doubt = Math.min(verdict.doubt, doubt) as Doubt
      if (!timing) verdict.timing = undefined
      if (manner !== 'handed') {
        for (const one of chargedAt(outcome, context)) verdict.charged.add(one)
      }

      const isOnly = likely === 1 && doubt <= (chooses ? CHOICE : EACH)
      const isSure =
        doubt === EACH ||
        isOnly ||
        ((manner === 'handed' || manner === 'implied') && doubt < CHOICE)
      if (isSure && counted.size < counted.add(routine).size) verdict.sureIn++
    }
  }

  const all = [...verdicts.values()]
  isWhole &&= all.every(({ doubt }) => doubt < MAYBE)
  for (const verdict of all) {
    verdict.isSure = verdict.sureIn === answering
    verdict.isAlternative = isWhole
  }
  return all
}

function leastDoubts(runs: readonly Run[]): Map<Routine, Doubt> {
  const doubts = new Map<Routine, Doubt>()
  for (const { frame, doubt } of runs) {
    const known = doubts.get(frame.routine)
    // A loop runs it, whatever else may.
    if (known === undefined || doubt === EACH || (doubt < known && known !== EACH)) {
      doubts.set(frame.routine, doubt)
    }
  }
  return doubts
}

function chargedAt({ passed, runs }: Outcome, { charged }: Context): Thing[] {
  if (!passed) return []
  const handed = new Set(runs.map(({ frame, manner }) => manner === 'handed' && frame.closure))
  return passed.filter((one) => charged.has(one) || handed.has(one))
}

/** A computed key reads every member of a table, and each candidate then asks for its own. */
const placesIn = cached(
  ({ stores }: Frame) => new Map([...stores!].flatMap(({ places }) => [...places!]).reverse()),
)

/** The member that the frame, or one around it, got the function from, or the call that gave it. */
function storeOf(closure: Thing, start: Frame): Place | undefined {
  for (let frame: Frame | undefined = start; frame; frame = frame.closure?.maker) {
    const stored = frame.stores && placesIn(frame).get(closure)
    if (stored) return stored
    const isArgument = frame.args?.some((values) => values.some(({ thing }) => thing === closure))
    if (isArgument && frame !== start && frame.routine.facts.symbol !== undefined) {
      return frame.place
    }
  }
  return undefined
}
