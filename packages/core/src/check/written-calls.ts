/** Lists what each anchored function does that the model speaks of. It reports nothing. */
import { type Call, type Definition, placeKeyOf } from '../graph/index.ts'
import {
  type Class,
  mayCreate,
  type Model,
  type Operation,
  type Permit,
  permitOf,
} from '../model/index.ts'
import { groupBy } from '../util/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import { type CallChain, type CallChains, hasNoReceiver } from './call-chains.ts'

/** A function with a body that is anchored to an operation. */
export interface Implementation {
  readonly operation: Operation
  readonly definition: Definition
}

interface Written {
  readonly caller: Operation
  /** The call in the anchored function. */
  readonly call: Call
}

/** A resolved call of an operation, through any number of helpers. */
export interface WrittenCall extends Written {
  /** The function that is anchored to the caller. */
  readonly from: Definition
  readonly callee: Operation
  readonly chain: CallChain
  readonly permit: Permit
  readonly sameReceiver: boolean
}

export interface WrittenCreation extends Written {
  readonly context: Class
  readonly chain: CallChain
}

/** A call that is, or leads through, an ambiguous one. */
export interface AmbiguousCall extends Written {
  /** The first few candidates that the envelope does not allow. */
  readonly breaking: readonly { readonly id: string; readonly chain: CallChain }[]
}

export interface WrittenCalls {
  readonly implementations: readonly Implementation[]
  readonly calls: readonly WrittenCall[]
  readonly creations: readonly WrittenCreation[]
  readonly ambiguous: readonly AmbiguousCall[]
}

const MOST_CANDIDATES = 5
const RANKS: Record<Permit, number> = { none: 0, self: 1, any: 2 }

export function findWrittenCalls(
  model: Model,
  implementations: readonly Implementation[],
  graph: AnchoredGraph,
  chains: CallChains,
): WrittenCalls {
  const calls: WrittenCall[] = []
  const creations: WrittenCreation[] = []
  const ambiguous: AmbiguousCall[] = []

  for (const { operation: caller, definition: from } of implementations) {
    // Value flow may give one place several edges. What one of them proves, no other puts in doubt.
    for (const edges of groupBy(graph.callsOf(from), placeKeyOf).values()) {
      const reached = new Set<Definition>()
      const record = (call: Call, chain: CallChain): void => {
        const context = graph.contextAt(chain.callee)
        if (context && !reached.has(chain.callee)) creations.push({ caller, call, context, chain })
        const permission = permissionFor(model, graph, caller, chain)
        if (permission) calls.push({ caller, call, from, chain, ...permission })
        reached.add(chain.callee)
      }
      const newsOf = (chain: CallChain): string | undefined =>
        reached.has(chain.callee) ? undefined : disallowedBy(model, graph, caller, chain)
      const open = edges.filter((call) => {
        const resolved = chains.resolvedFrom(call)
        for (const chain of resolved.chains) record(call, chain)
        return !resolved.isComplete
      })

      for (const call of open) {
        const candidates = candidatesIn(chains.possibleFrom(call), newsOf)
        if (candidates.size === 0) continue

        // A search finds one unavoidable call, and the helpers may make several.
        let known
        do {
          known = reached.size
          chains.unavoidableFrom(call, (one) => !!newsOf(one)).forEach((one) => record(call, one))
        } while (reached.size > known)
        const breaking = [...candidates]
          .filter(([, chain]) => !reached.has(chain.callee))
          .map(([id, chain]) => ({ id, chain }))
        if (breaking.length > 0) ambiguous.push({ caller, call, breaking })
        for (const { chain } of breaking) reached.add(chain.callee)
      }
    }
  }
  return { implementations, calls, creations, ambiguous }
}

function candidatesIn(
  chains: Iterable<CallChain>,
  idOf: (chain: CallChain) => string | undefined,
): Map<string, CallChain> {
  const candidates = new Map<string, CallChain>()
  for (const chain of chains) {
    const id = idOf(chain)
    if (id && !candidates.has(id)) candidates.set(id, chain)
    if (candidates.size === MOST_CANDIDATES) break
  }
  return candidates
}

/** A bodiless member may stand for several operations, and the call is fine if any is. */
function permissionFor(
  model: Model,
  graph: AnchoredGraph,
  caller: Operation,
  chain: CallChain,
): Pick<WrittenCall, 'callee' | 'permit' | 'sameReceiver'> | undefined {
  let best: Pick<WrittenCall, 'callee' | 'permit'> | undefined
  for (const callee of graph.operationsAt(chain.callee)) {
    const permit = permitOf(model, caller, callee)
    if (!best || RANKS[permit] > RANKS[best.permit]) best = { callee, permit }
  }
  return best && { ...best, sameReceiver: chain.sameReceiver || hasNoReceiver(chain.callee) }
}

/** The id of what a candidate would do against the envelope, if anything. */
export function disallowedBy(
  model: Model,
  graph: AnchoredGraph,
  caller: Operation,
  chain: CallChain,
): string | undefined {
  const context = graph.contextAt(chain.callee)
  if (context) return mayCreate(caller, context) ? undefined : context.id
  const { callee, permit, sameReceiver } = permissionFor(model, graph, caller, chain)!
  return permit === 'any' || (permit === 'self' && sameReceiver) ? undefined : callee.id
}
