/** The calls that the code makes, in the form that the search for breaches follows. */
import { notes } from '../diagnostics/messages/calls.ts'
import { type Call, placeOfCall } from '../graph/index.ts'
import type { Callees, Hop, HopsOf, Model, Operation } from '../model/index.ts'
import { addTo, cached } from '../util/index.ts'

export interface WrittenHop {
  readonly caller: Operation
  readonly call: Call
  readonly callees: Callees
}

export function writtenHops(written: readonly WrittenHop[]): HopsOf {
  const hops = new Map<Operation, Hop[]>()
  for (const { caller, call, callees } of written) {
    addTo(hops, caller, {
      callees,
      describe: ({ id }) => ({ ...placeOfCall(call), message: notes.calls(caller.id, id) }),
    })
  }
  return (caller) => hops.get(caller) ?? []
}

/** Searches are remembered by their callees, so each operation has one such list. */
const alone = cached((operation: Operation): Callees => [operation])

/** What a call of an operation runs. For an abstract one, that is any of its overrides. */
export function calleesOf(model: Model, callee: Operation): Callees {
  return callee.abstract ? model.targetsOf(callee.owner, callee.name)! : alone(callee)
}

export function hopOf(
  model: Model,
  written: Omit<WrittenHop, 'callees'> & { callee: Operation },
): WrittenHop {
  return { caller: written.caller, call: written.call, callees: calleesOf(model, written.callee) }
}
