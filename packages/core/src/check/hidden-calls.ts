/**
 * A call through an anchored interface is a call of that operation and its overrides. The code
 * may have implementations that the model does not list, and a prohibition must not end there.
 */
import type { Model, Operation } from '../model/index.ts'
import { isTestCode } from '../source/index.ts'
import type { Arrivals } from './arrivals.ts'
import type { Flow, Routine } from './flow.ts'
import { operationsRunBy } from './operation-graphs.ts'
import type { WrittenCall } from './written-calls.ts'

export interface HiddenCall {
  readonly written: WrittenCall
  /** It is no override in the model. */
  readonly implementation: Routine
  /** The operation that it is, or that it calls. */
  readonly callee: Operation
}

export function findHiddenCalls(
  model: Model,
  calls: readonly WrittenCall[],
  flow: Flow,
  arrivals: Arrivals,
): HiddenCall[] {
  return calls.flatMap((written) => {
    const { call } = written.arrival
    if (written.permit === 'none' || !call.implementations) return []

    const listed = operationsRunBy(model, written.callee)
    const unlisted = call.implementations
      .map((ref) => flow.routineAt(ref))
      .filter(({ file, index }) => !isTestCode(file.facts, index))
      .filter(({ operations }) => !operations.some((operation) => listed.includes(operation)))

    return unlisted.flatMap((implementation) =>
      arrivals
        .certainFrom({ ...call, callees: [implementation] })
        .arrivals.flatMap(({ routine }) => routine.operations)
        .map((callee) => ({ written, implementation, callee })),
    )
  })
}
