/** What could not be decided about the written calls. */
import {
  type Diagnostic,
  type Fault,
  type Finding,
  gapAt,
  placeIn,
  type RelatedPlace,
} from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/calls.ts'
import { type Call, type Definition, placeOfCall } from '../graph/index.ts'
import {
  type Breach,
  Breaches,
  hasProhibitions,
  type Model,
  suggestInvokes,
} from '../model/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import { type CallChain, stepsOf } from './call-chains.ts'
import { breachSteps, endsOf, helperSteps } from './call-steps.ts'
import type { HiddenCall } from './hidden-calls.ts'
import type { LastSteps } from './last-steps.ts'
import type { AmbiguousCall, WrittenCall, WrittenCalls } from './written-calls.ts'
import { calleesOf, hopOf, writtenHops } from './written-hops.ts'

export function findCallGaps(
  model: Model,
  { calls, ambiguous }: WrittenCalls,
  hidden: readonly HiddenCall[],
  graph: AnchoredGraph,
  steps: LastSteps,
): Finding[] {
  const elsewhere = calls.filter(({ permit, sameReceiver }) => permit === 'self' && !sameReceiver)
  const mayBreach = ambiguous.length + hidden.length > 0 && hasProhibitions(model)
  const breaches = mayBreach
    ? new Breaches(model, writtenHops([...calls.map((call) => hopOf(model, call)), ...hidden]))
    : undefined

  const withSteps = (finding: Finding, { call, callee }: WrittenCall): Finding => ({
    ...finding,
    lastSteps: () => steps.to(call, callee),
  })

  return [
    ...elsewhere.map((call) => withSteps(otherReceiver(model, call), call)),
    ...ambiguous.map((call) => ({
      ...((breaches && ambiguousBreach(model, graph, call, breaches)) ?? ambiguousCall(call)),
      lastSteps: () => steps.undecided(call),
    })),
    ...hidden.flatMap((call) => {
      const finding = breaches && hiddenBreach(call, breaches)
      return finding ? withSteps(finding, call) : []
    }),
  ]
}

function otherReceiver(model: Model, { caller, callee, call, chain }: WrittenCall): Finding {
  const { clause } = suggestInvokes(model, caller, callee)
  const fault = messages.mayBeOtherReceiver(caller.id, callee.id, clause)
  const diagnostic = {
    ...gapAt(placeOfCall(call), fault),
    path: [caller.id, callee.id],
    related: helperSteps(chain),
  }
  return { diagnostic, subject: caller.id, target: callee.id }
}

function ambiguousCall({ caller, call, breaking }: AmbiguousCall): Finding {
  const [{ chain }] = breaking
  const ids = breaking.map(({ id }) => id)
  const fault = messages.mayBeUndeclared(call.site.name, caller.id, ids, opennessOf(chain))
  const candidates = breaking.map((one) => candidateAt(one.chain.callee, one.id))
  const diagnostic = {
    // {anchor}`rules.guess_is_never_an_error`
    ...gapAt(placeOfCall(call), fault),
    related: [...helperSteps(chain), ...candidates],
  }
  return { diagnostic, subject: caller.id, target: call.site.name }
}

function ambiguousBreach(
  model: Model,
  graph: AnchoredGraph,
  { caller, call, breaking }: AmbiguousCall,
  breaches: Breaches,
): Finding | undefined {
  for (const { id, chain } of breaking) {
    const breach = graph
      .operationsAt(chain.callee)
      .map((callee) => breaches.find(caller, calleesOf(model, callee)))
      .find(Boolean)
    if (!breach) continue

    const fault = messages.mayBeForbidden(call.site.name, ...endsOf(breach), opennessOf(chain))
    const steps = [...helperSteps(chain), candidateAt(chain.callee, id)]
    const diagnostic = possibleBreach(call, fault, breach, steps)
    return { diagnostic, subject: caller.id, target: call.site.name }
  }
  return undefined
}

function hiddenBreach(hidden: HiddenCall, breaches: Breaches): Finding | undefined {
  const { caller, callee, call, chain, callees, implementations } = hidden
  const breach = breaches.find(caller, callees)
  if (!breach) return undefined

  const implementation = implementations.get(breach.after[0].operation)!
  const { name } = implementation
  const fault = messages.unlistedImplementation(name, callee.id, ...endsOf(breach))
  const steps = [...helperSteps(chain), candidateAt(implementation, name)]
  const diagnostic = possibleBreach(call, fault, breach, steps)
  return { diagnostic, subject: caller.id, target: callee.id }
}

function opennessOf(chain: CallChain): messages.Openness {
  const open = stepsOf(chain).find(({ call }) => call.status !== 'resolved')
  if (open?.call.site.action) return 'implicit'
  return chain.guessed ? 'name' : 'candidates'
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

function candidateAt({ file, symbol }: Definition, name: string): RelatedPlace {
  return { ...placeIn(file, symbol), message: messages.notes.candidate(name) }
}
