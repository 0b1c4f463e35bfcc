/** Span what could not be decided about the written calls. */
import type { Diagnostic, Fault, RelatedPlace } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/calls.ts'
import type { Model } from '../model/index.ts'
import { groupBy } from '../util/index.ts'
import { type Breach, Breaches, hasProhibitions } from './breaches.ts'
import { breachSteps, endsOf, helperSteps } from './call-steps.ts'
import { type Finding, gapAt, placeIn } from './finding.ts'
import { type Call, nameOf, placeOfCall, type Routine } from './flow.ts'
import type { HiddenCall } from './hidden-calls.ts'
import { operationsRunBy, writtenGraph } from './operation-graphs.ts'
import { suggestInvokes } from './permission.ts'
import type { DoubtfulCall, WrittenCall, WrittenCalls } from './written-calls.ts'

export function findCallGaps(model: Model, { calls, doubts, hidden }: WrittenCalls): Finding[] {
  const elsewhere = calls.filter(({ permit, sameReceiver }) => permit === 'self' && !sameReceiver)
  const mayBreach = doubts.length + hidden.length > 0 && hasProhibitions(model)
  const behindInterfaces = hidden.map(({ written, callee }) => ({ ...written, callee }))
  const breaches = mayBreach
    ? new Breaches(writtenGraph(model, [...calls, ...behindInterfaces]))
    : undefined

  return [
    ...elsewhere.map((call) => otherReceiver(model, call)),
    ...doubts.map(
      (doubt) => (breaches && doubtfulBreach(model, doubt, breaches)) ?? doubtfulCall(doubt),
    ),
    ...[...groupBy(hidden, ({ written }) => written).values()].flatMap(
      (own) => (breaches && hiddenBreach(model, own, breaches)) ?? [],
    ),
  ]
}

function otherReceiver(model: Model, { caller, callee, call, arrival }: WrittenCall): Finding {
  const { clause } = suggestInvokes(model, caller, callee)
  const fault = messages.mayBeOtherReceiver(caller.id, callee.id, clause)
  const diagnostic = {
    ...gapAt(placeOfCall(call), fault),
    path: [caller.id, callee.id],
    related: helperSteps(arrival),
  }
  return { diagnostic, subject: caller.id, target: callee.id }
}

function doubtfulCall({ caller, call, breaking }: DoubtfulCall): Finding {
  const [{ arrival }] = breaking
  const ids = breaking.map(({ id }) => id)
  const fault = messages.mayBeUndeclared(call.site.name, caller.id, ids, arrival.guessed)
  const candidates = breaking.map((one) => candidateAt(one.arrival.routine, one.id))
  const diagnostic = {
    // {anchor}`rules.guess_is_never_an_error`
    ...gapAt(placeOfCall(call), fault),
    related: [...helperSteps(arrival), ...candidates],
  }
  return { diagnostic, subject: caller.id, target: call.site.name }
}

function doubtfulBreach(
  model: Model,
  { caller, call, breaking }: DoubtfulCall,
  breaches: Breaches,
): Finding | undefined {
  for (const { id, arrival } of breaking) {
    const callees = arrival.routine.operations.flatMap((callee) => operationsRunBy(model, callee))
    const breach = breaches.find(caller, callees)
    if (!breach) continue

    const fault = messages.mayBeForbidden(call.site.name, ...endsOf(breach), arrival.guessed)
    const steps = [...helperSteps(arrival), candidateAt(arrival.routine, id)]
    const diagnostic = possibleBreach(call, fault, breach, steps)
    return { diagnostic, subject: caller.id, target: call.site.name }
  }
  return undefined
}

/** `hidden` all stand behind one written call. */
function hiddenBreach(
  model: Model,
  hidden: readonly HiddenCall[],
  breaches: Breaches,
): Finding | undefined {
  for (const { written, implementation, callee } of hidden) {
    const { caller, call, arrival } = written
    const breach = breaches.find(caller, operationsRunBy(model, callee))
    if (!breach) continue

    const name = nameOf(implementation)
    const fault = messages.unlistedImplementation(name, written.callee.id, ...endsOf(breach))
    const steps = [...helperSteps(arrival), candidateAt(implementation, name)]
    const diagnostic = possibleBreach(call, fault, breach, steps)
    return { diagnostic, subject: caller.id, target: written.callee.id }
  }
  return undefined
}

function possibleBreach(
  call: Call,
  fault: Fault,
  breach: Breach,
  steps: readonly RelatedPlace[],
): Diagnostic {
  const gap = gapAt(placeOfCall(call), fault)
  return { ...gap, path: breach.path, related: breachSteps(breach, steps) }
}

function candidateAt({ file, symbol }: Routine, name: string): RelatedPlace {
  return { ...placeIn(file.facts.file, symbol), message: messages.notes.candidate(name) }
}
