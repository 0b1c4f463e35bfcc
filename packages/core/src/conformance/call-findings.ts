/** Words the faults and gaps among the written calls. */
import { errorAt, type RelatedPlace } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/calls.ts'
import { type Model, type Operation, placeOfClause } from '../model/index.ts'
import { type Arrival, chainOf } from './arrivals.ts'
import { type Breach, Breaches } from './breaches.ts'
import { type Finding, gapAt, placeIn } from './finding.ts'
import { type Call, nameOf, placeOfCall } from './flow.ts'
import { operationsRunBy, permittedGraph, writtenGraph } from './operation-graphs.ts'
import { suggestCreates, suggestInvokes } from './permission.ts'
import {
  type DoubtfulCall,
  mayCreate,
  type WrittenCall,
  type WrittenCalls,
  type WrittenCreation,
} from './written-calls.ts'

const { notes } = messages

export function judgeWrittenCalls(
  model: Model,
  { calls, creations, doubts }: WrittenCalls,
): Finding[] {
  const elsewhere = calls.filter(({ permit, sameReceiver }) => permit === 'self' && !sameReceiver)
  return [
    ...undeclaredCalls(model, calls),
    ...elsewhere.map((call) => otherReceiver(model, call)),
    ...creations.filter(({ caller, context }) => !mayCreate(caller, context)).map(uncreated),
    ...doubts.map(doubtfulCall),
  ]
}

/**
 * A prohibition is broken only by calls that the code makes. But the model must hold for every
 * call that it permits, so a clause is suggested only if it breaks none of those either.
 */
function undeclaredCalls(model: Model, calls: readonly WrittenCall[]): Finding[] {
  const undeclared = oncePerSite(calls.filter(({ permit }) => permit === 'none'))
  if (undeclared.length === 0) return []
  const inCode = new Breaches(writtenGraph(model, calls))
  const inModel = new Breaches(permittedGraph(model))

  return undeclared.flatMap((written) => {
    const { caller, callee } = written
    const { clause, depends, targets } = suggestInvokes(model, caller, callee, written)
    const breach = inCode.find(caller, operationsRunBy(model, callee))
    const obstacle = breach ?? inModel.find(caller, targets.operations)

    const advice = caller.abstract ? messages.abstractCaller : messages.addClause(clause, depends)
    const declared = undeclaredCall(
      written,
      obstacle ? messages.cannotBePermitted(...endsOf(obstacle)) : advice,
    )
    return breach ? [declared, forbiddenCall(written, breach)] : [declared]
  })
}

/** One call may reach the same operation along several chains, which lie side by side. */
function oncePerSite(calls: readonly WrittenCall[]): WrittenCall[] {
  let site: Call | undefined
  const callees = new Set<Operation>()
  return calls.filter(({ call, callee }) => {
    if (call !== site) callees.clear()
    site = call
    return !callees.has(callee) && callees.add(callee)
  })
}

function undeclaredCall({ caller, callee, call, arrival }: WrittenCall, help: string): Finding {
  const diagnostic = {
    ...errorAt(placeOfCall(call), messages.undeclared(caller.id, callee.id, help)),
    path: [caller.id, callee.id],
    related: [...helperSteps(arrival), envelopeOf(caller)],
  }
  return { diagnostic, subject: caller.id, target: callee.id }
}

function forbiddenCall({ caller, callee, call, arrival }: WrittenCall, breach: Breach): Finding {
  const { prohibition, path, before, after } = breach
  const related = [
    { ...placeOfClause(prohibition), message: notes.prohibition(prohibition.declaredBy.id) },
    ...before.map((hop) => hop.describe()),
    ...helperSteps(arrival),
    ...after.map((hop) => hop.describe()),
  ]
  const diagnostic = {
    ...errorAt(placeOfCall(call), messages.forbidden(...endsOf(breach))),
    path,
    related,
  }
  return { diagnostic, subject: caller.id, target: callee.id }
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

function uncreated({ caller, context, call, arrival }: WrittenCreation): Finding {
  const { clause, depends } = suggestCreates(caller, context)
  const fault = messages.uncreated(caller.id, context.id, messages.addClause(clause, depends))
  const related = [...helperSteps(arrival), envelopeOf(caller)]
  return {
    diagnostic: { ...errorAt(placeOfCall(call), fault), related },
    subject: caller.id,
    target: context.id,
  }
}

function doubtfulCall({ caller, call, breaking }: DoubtfulCall): Finding {
  const ids = breaking.map(({ id }) => id)
  const candidates = breaking.map(({ id, arrival: { routine } }) => ({
    ...placeIn(routine.file.facts.file, routine.symbol),
    message: notes.candidate(id),
  }))
  const diagnostic = {
    // {anchor}`rules.guess_is_never_an_error`
    ...gapAt(placeOfCall(call), messages.mayBeUndeclared(call.site.name, caller.id, ids)),
    related: [...helperSteps(breaking[0].arrival), ...candidates],
  }
  return { diagnostic, subject: caller.id, target: call.site.name }
}

/** The calls inside helpers. The chain's first call is the diagnostic's own place. */
function helperSteps(arrival: Arrival): RelatedPlace[] {
  return chainOf(arrival)
    .slice(1)
    .map(({ call, routine }) => ({
      ...placeOfCall(call),
      message: (call.certain ? notes.calls : notes.mayCall)(nameOf(call.caller), nameOf(routine)),
    }))
}

function envelopeOf({ module, node }: Operation): RelatedPlace {
  return { ...module.source.place(node.name), message: notes.envelope }
}

function endsOf({ path }: Breach): [string, string] {
  return [path[0], path[path.length - 1]]
}
