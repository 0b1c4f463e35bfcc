/** The places along a chain of calls, as diagnostics show them. */
import type { RelatedPlace } from '../diagnostics/index.ts'
import { notes } from '../diagnostics/messages/calls.ts'
import { placeOfCall } from '../graph/index.ts'
import { type Breach, type PathStep, placeOfClause } from '../model/index.ts'
import { type CallChain, stepsOf } from './call-chains.ts'

/**
 * The calls inside helpers. The chain's first call is the diagnostic's own place, and is listed
 * only if it is not written as a call.
 */
export function helperSteps(chain: CallChain): RelatedPlace[] {
  return stepsOf(chain).flatMap(({ call, callee, previous, isUnavoidable }) => {
    const caller = (previous?.callee ?? call.from).name
    const isCertain = call.status === 'resolved'
    if (isUnavoidable && !isCertain) {
      return { ...placeOfCall(call), message: notes.everyCandidate(call.site.name, callee.name) }
    }
    const message = call.site.action
      ? notes.does(caller, call.site.action, callee.name, isCertain)
      : (isCertain ? notes.calls : notes.mayCall)(caller, callee.name)
    const store = call.stores?.get(callee.symbol)
    return [
      ...(previous || call.site.action ? [{ ...placeOfCall(call), message }] : []),
      ...(store ? [{ ...store, message: notes.stored(callee.name) }] : []),
    ]
  })
}

/** The prohibition, then its path. `steps` are those of the call that is at fault. */
export function breachSteps(
  { prohibition, before, after }: Breach,
  steps: readonly RelatedPlace[],
): RelatedPlace[] {
  const describe = ({ hop, operation }: PathStep): RelatedPlace | [] =>
    hop?.describe(operation) ?? []
  return [
    { ...placeOfClause(prohibition), message: notes.prohibition(prohibition.declaredBy.id) },
    ...before.flatMap(describe),
    ...steps,
    ...after.flatMap(describe),
  ]
}

export function endsOf({ path }: Breach): [forbidder: string, target: string] {
  return [path[0], path[path.length - 1]]
}
