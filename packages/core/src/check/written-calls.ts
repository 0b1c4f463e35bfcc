/** Lists what each anchored function does that the model speaks of. It judges nothing. */
import type { Class, Model, Operation } from '../model/index.ts'
import { isExecutable } from '../source/index.ts'
import { type Arrival, Arrivals, hasNoReceiver } from './arrivals.ts'
import { hasProhibitions } from './breaches.ts'
import type { Correspondence } from './correspondence.ts'
import type { Call, Flow, Routine } from './flow.ts'
import { findHiddenCalls, type HiddenCall } from './hidden-calls.ts'
import { type Permit, permitOf } from './permission.ts'

/** A function with a body that is anchored to an operation. */
export interface Implementation {
  readonly operation: Operation
  readonly routine: Routine
}

interface Written {
  readonly caller: Operation
  /** The call in the anchored function. */
  readonly call: Call
}

/** A certain call of an operation, through any number of helpers. */
export interface WrittenCall extends Written {
  readonly callee: Operation
  readonly arrival: Arrival
  readonly permit: Permit
  readonly sameReceiver: boolean
}

export interface WrittenCreation extends Written {
  readonly context: Class
  readonly arrival: Arrival
}

/** A call that is, or leads through, an ambiguous one. */
export interface DoubtfulCall extends Written {
  /** The first few candidates that the envelope does not allow. */
  readonly breaking: readonly { readonly id: string; readonly arrival: Arrival }[]
}

export interface WrittenCalls {
  readonly implementations: readonly Implementation[]
  readonly calls: readonly WrittenCall[]
  readonly creations: readonly WrittenCreation[]
  readonly doubts: readonly DoubtfulCall[]
  /** They matter to prohibitions alone, and are not looked for in a model that has none. */
  readonly hidden: readonly HiddenCall[]
}

const MOST_CANDIDATES = 5
const RANKS: Record<Permit, number> = { none: 0, self: 1, any: 2 }

export function findWrittenCalls(
  model: Model,
  correspondence: Correspondence,
  flow: Flow,
): WrittenCalls {
  const arrivals = new Arrivals(flow)
  const implementations = implementationsOf(correspondence, flow)
  const calls: WrittenCall[] = []
  const creations: WrittenCreation[] = []
  const doubts: DoubtfulCall[] = []

  for (const { operation: caller, routine } of implementations) {
    for (const call of flow.callsOf(routine)) {
      const reached = new Set<Routine>()
      const certain = arrivals.certainFrom(call)
      for (const arrival of certain.arrivals) {
        const { context, operations } = arrival.routine
        if (context && !reached.has(arrival.routine)) {
          creations.push({ caller, call, context, arrival })
        }
        if (operations.length > 0) {
          const { callee, permit, sameReceiver } = judge(model, caller, arrival)
          calls.push({ caller, call, arrival, callee, permit, sameReceiver })
        }
        reached.add(arrival.routine)
      }
      if (certain.isComplete) continue

      const breaking = new Map<string, Arrival>()
      for (const arrival of arrivals.possibleFrom(call)) {
        const id = reached.has(arrival.routine) ? undefined : disallowedBy(model, caller, arrival)
        if (id && !breaking.has(id)) breaking.set(id, arrival)
        if (breaking.size === MOST_CANDIDATES) break
      }
      if (breaking.size === 0) continue
      doubts.push({
        caller,
        call,
        breaking: [...breaking].map(([id, arrival]) => ({ id, arrival })),
      })
    }
  }
  const hidden = hasProhibitions(model) ? findHiddenCalls(model, calls, flow, arrivals) : []
  return { implementations, calls, creations, doubts, hidden }
}

export function mayCreate(creator: Operation, context: Class): boolean {
  return creator.creates.some((clause) => clause.context === context)
}

function implementationsOf({ anchors }: Correspondence, flow: Flow): Implementation[] {
  return anchors.flatMap(({ symbol, ...ref }) => {
    if (!symbol || !isExecutable(symbol)) return []
    const routine = flow.routineAt(ref)
    return routine.operations.map((operation) => ({ operation, routine }))
  })
}

/** A bodiless member may stand for several operations, and the call is fine if any is. */
function judge(
  model: Model,
  caller: Operation,
  { routine, sameReceiver }: Arrival,
): Pick<WrittenCall, 'callee' | 'permit' | 'sameReceiver'> {
  let [callee] = routine.operations
  let permit: Permit = 'none'
  for (const option of routine.operations) {
    const given = permitOf(model, caller, option)
    if (RANKS[given] <= RANKS[permit]) continue
    callee = option
    permit = given
  }
  return { callee, permit, sameReceiver: sameReceiver || hasNoReceiver(routine) }
}

/** The id of what a candidate would do against the envelope, if anything. */
function disallowedBy(model: Model, caller: Operation, arrival: Arrival): string | undefined {
  const { context } = arrival.routine
  if (context) return mayCreate(caller, context) ? undefined : context.id
  const { callee, permit, sameReceiver } = judge(model, caller, arrival)
  return permit === 'any' || (permit === 'self' && sameReceiver) ? undefined : callee.id
}
