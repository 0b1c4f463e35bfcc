/** The calls that the code makes, in the form that the search for breaches follows. */
import { notes } from '../diagnostics/messages/calls.ts'
import { type Call, placeOfCall } from '../graph/index.ts'
import {
  type Callees,
  type Hop,
  type HopsOf,
  type Model,
  type Operation,
  permittedHops,
} from '../model/index.ts'
import { addTo, cached } from '../util/index.ts'

export interface WrittenHop {
  readonly caller: Operation
  readonly call: Call
  readonly callees: Callees
}

type CallOfOperation = Omit<WrittenHop, 'callees'> & { readonly callee: Operation }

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

/**
 * The calls that a new clause is judged with. The model must hold for all that it permits, and the
 * code may make calls that it does not permit, as those in the baseline.
 */
export function permittedAndWrittenHops(model: Model, calls: readonly CallOfOperation[]): HopsOf {
  const written = writtenHops(calls.map((call) => hopOf(model, call)))
  return (caller) => [...permittedHops(caller), ...written(caller)]
}

export function hopOf(model: Model, written: CallOfOperation): WrittenHop {
  return { caller: written.caller, call: written.call, callees: calleesOf(model, written.callee) }
}
