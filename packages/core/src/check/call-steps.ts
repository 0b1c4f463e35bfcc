/** The places along a chain of calls, as diagnostics show them. */
import type { RelatedPlace } from '../diagnostics/index.ts'
import { notes } from '../diagnostics/messages/calls.ts'
import { placeOfCall } from '../graph/index.ts'
import { type Breach, type PathStep, placeOfClause } from '../model/index.ts'
import { type CallChain, stepsOf } from './call-chains.ts'

/** The calls inside helpers. The chain's first call is the diagnostic's own place. */
export function helperSteps(chain: CallChain): RelatedPlace[] {
  return stepsOf(chain)
    .slice(1)
    .map(({ call, callee, previous }) => {
      const describe = call.status === 'resolved' ? notes.calls : notes.mayCall
      return { ...placeOfCall(call), message: describe(previous!.callee.name, callee.name) }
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
