/** Lists what each anchored function does that the model speaks of. It judges nothing. */
import type { Class, Model, Operation } from '../model/index.ts'
import { type Arrival, Arrivals, hasNoReceiver } from './arrivals.ts'
import type { Correspondence } from './correspondence.ts'
import { isExecutable } from './fit.ts'
import type { Call, Flow, Routine } from './flow.ts'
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
}

const MOST_CANDIDATES = 5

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
      for (const arrival of arrivals.from(call, { certain: true })) {
        const { context, operations } = arrival.routine
        if (context && !reached.has(arrival.routine))
          creations.push({ caller, call, context, arrival })
        if (operations.length > 0)
          calls.push({ caller, call, arrival, ...judge(model, caller, arrival) })
        reached.add(arrival.routine)
      }

      const breaking = new Map<string, Arrival>()
      for (const arrival of arrivals.from(call, { certain: false })) {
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
  return { implementations, calls, creations, doubts }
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
  const options = routine.operations.map((callee) => ({
    callee,
    permit: permitOf(model, caller, callee),
  }))
  const best =
    options.find(({ permit }) => permit === 'any') ??
    options.find(({ permit }) => permit === 'self') ??
    options[0]
  return { ...best, sameReceiver: sameReceiver || hasNoReceiver(routine) }
}

/** The id of what a candidate would do against the envelope, if anything. */
function disallowedBy(model: Model, caller: Operation, arrival: Arrival): string | undefined {
  const { context } = arrival.routine
  if (context) return mayCreate(caller, context) ? undefined : context.id
  const { callee, permit, sameReceiver } = judge(model, caller, arrival)
  return permit === 'any' || (permit === 'self' && sameReceiver) ? undefined : callee.id
}
