/** The places along a chain of calls, as diagnostics show them. */
import type { RelatedPlace } from '../diagnostics/index.ts'
import { notes } from '../diagnostics/messages/calls.ts'
import { placeOfClause } from '../model/index.ts'
import { type Arrival, chainOf } from './arrivals.ts'
import type { Breach } from './breaches.ts'
import { nameOf, placeOfCall } from './flow.ts'

/** The calls inside helpers. The chain's first call is the diagnostic's own place. */
export function helperSteps(arrival: Arrival): RelatedPlace[] {
  return chainOf(arrival)
    .slice(1)
    .map(({ call, routine }) => ({
      ...placeOfCall(call),
      message: (call.certain ? notes.calls : notes.mayCall)(nameOf(call.caller), nameOf(routine)),
    }))
}

/** The prohibition, then its path. `steps` are those of the call that is at fault. */
export function breachSteps(
  { prohibition, before, after }: Breach,
  steps: readonly RelatedPlace[],
): RelatedPlace[] {
  return [
    { ...placeOfClause(prohibition), message: notes.prohibition(prohibition.declaredBy.id) },
    ...before.map((hop) => hop.describe()),
    ...steps,
    ...after.map((hop) => hop.describe()),
  ]
}

export function endsOf({ path }: Breach): [forbidder: string, target: string] {
  return [path[0], path[path.length - 1]]
}
