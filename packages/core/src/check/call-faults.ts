/** What is certainly wrong among the written calls. */
import { errorAt, type Finding, type RelatedPlace } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/calls.ts'
import { placeKeyOf, placeOfCall } from '../graph/index.ts'
import {
  type Breach,
  Breaches,
  mayCreate,
  type Model,
  type Operation,
  suggestCreates,
  suggestInvokes,
} from '../model/index.ts'
import { groupBy } from '../util/index.ts'
import { stepsOf } from './call-chains.ts'
import { breachSteps, endsOf, helperSteps } from './call-steps.ts'
import type { LastSteps } from './last-steps.ts'
import type { WrittenCall, WrittenCalls, WrittenCreation } from './written-calls.ts'
import { calleesOf, hopOf, permittedAndWrittenHops, writtenHops } from './written-hops.ts'

export function findCallFaults(
  model: Model,
  { calls, creations }: WrittenCalls,
  steps: LastSteps,
): Finding[] {
  return [
    ...undeclaredCalls(model, calls, steps),
    ...creations
      .filter(({ caller, context }) => !mayCreate(caller, context))
      .map((creation) => ({
        ...uncreated(creation),
        lastSteps: () => steps.to(creation.call, creation.context),
      })),
  ]
}

/**
 * A prohibition is broken only by calls that the code makes. But the model must hold for every
 * call that it permits, so a clause is suggested only if it breaks none of those either.
 */
function undeclaredCalls(model: Model, calls: readonly WrittenCall[], steps: LastSteps): Finding[] {
  const undeclared = oncePerSite(calls.filter(({ permit }) => permit === 'none'))
  if (undeclared.length === 0) return []
  const inCode = new Breaches(model, writtenHops(calls.map((call) => hopOf(model, call))))
  const inEither = new Breaches(model, permittedAndWrittenHops(model, calls))

  const breachOf = ({ caller, callee }: WrittenCall): Breach | undefined =>
    inCode.find(caller, calleesOf(model, callee))
  // Candidates that each break the envelope are one fault. It is forbidden only if each of them is.
  const choices = groupBy(
    undeclared.filter(({ chain }) => chain.isUnavoidable),
    ({ caller, call, chain }) => {
      const choice =
        stepsOf(chain).find((step) => step.call.status !== 'resolved')?.call ?? chain.call
      return [
        caller.id,
        call.from.file,
        placeKeyOf(call),
        choice.from.file,
        placeKeyOf(choice),
      ].join()
    },
  )
  const shown = new Set(
    Array.from(choices.values(), (all) => all.find((one) => !breachOf(one)) ?? all[0]),
  )

  return undeclared.flatMap((written) => {
    const { caller, callee, chain } = written
    if (chain.isUnavoidable && !shown.has(written)) return []
    const { clause, depends, targets } = suggestInvokes(model, caller, callee, written)
    const breach = breachOf(written)
    const obstacle = breach ?? inEither.find(caller, targets)

    const advice = caller.abstract ? messages.abstractCaller : messages.addClause(clause, depends)
    const help = obstacle ? messages.cannotBePermitted(...endsOf(obstacle)) : advice
    const declared = {
      ...undeclaredCall(written, help),
      lastSteps: () => steps.to(written.call, callee),
    }
    if (!breach) return [declared]
    return [
      declared,
      { ...forbiddenCall(written, breach), lastSteps: () => steps.ofBreach(written, inCode) },
    ]
  })
}

/** One call may reach the same operation along several chains, which lie side by side. */
function oncePerSite(calls: readonly WrittenCall[]): WrittenCall[] {
  let last: WrittenCall | undefined
  const callees = new Set<Operation>()
  return calls.filter((written) => {
    const { call, caller, from, callee } = written
    const isSame =
      last?.caller === caller && last.from === from && placeKeyOf(last.call) === placeKeyOf(call)
    if (!isSame) callees.clear()
    last = written
    return !callees.has(callee) && callees.add(callee)
  })
}

function undeclaredCall({ caller, callee, call, chain }: WrittenCall, help: string): Finding {
  const diagnostic = {
    ...errorAt(placeOfCall(call), messages.undeclared(caller.id, callee.id, help)),
    path: [caller.id, callee.id],
    related: [...helperSteps(chain), envelopeOf(caller)],
  }
  return { diagnostic, subject: caller.id, target: callee.id }
}

function forbiddenCall({ caller, callee, call, chain }: WrittenCall, breach: Breach): Finding {
  const diagnostic = {
    ...errorAt(placeOfCall(call), messages.forbidden(...endsOf(breach))),
    path: breach.path,
    related: breachSteps(breach, helperSteps(chain)),
  }
  return { diagnostic, subject: caller.id, target: callee.id }
}

function uncreated({ caller, context, call, chain }: WrittenCreation): Finding {
  const { clause, depends } = suggestCreates(caller, context)
  const fault = messages.uncreated(caller.id, context.id, messages.addClause(clause, depends))
  const related = [...helperSteps(chain), envelopeOf(caller)]
  return {
    diagnostic: { ...errorAt(placeOfCall(call), fault), related },
    subject: caller.id,
    target: context.id,
  }
}

function envelopeOf({ module, node }: Operation): RelatedPlace {
  return { ...module.source.place(node.name), message: messages.notes.envelope }
}
