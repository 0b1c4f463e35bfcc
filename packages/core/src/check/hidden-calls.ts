/**
 * A call through an anchored interface is a call of that operation and its overrides. The code
 * may have implementations that the model does not list, and a prohibition must not end there.
 */
import { type Definition, isInTest } from '../graph/index.ts'
import { type Model, type Operation, OperationSet } from '../model/index.ts'
import { cached } from '../util/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import type { CallChains } from './call-chains.ts'
import type { WrittenCall } from './written-calls.ts'
import { calleesOf } from './written-hops.ts'

interface Unlisted {
  /** The operations that the unlisted implementations are, or call. */
  readonly callees: readonly Operation[]
  /** For each of those, the first implementation that leads to it. */
  readonly implementations: ReadonlyMap<Operation, Definition>
}

export type HiddenCall = WrittenCall & Unlisted

export function findHiddenCalls(
  model: Model,
  calls: readonly WrittenCall[],
  graph: AnchoredGraph,
  chains: CallChains,
): HiddenCall[] {
  function findUnlisted({ callee, chain: { call } }: WrittenCall): Unlisted {
    const family = model.targetsOf(callee.owner, callee.name)!
    const isListed = (one: Operation): boolean =>
      callee.abstract ? family.has(one) : one === callee
    const found = new OperationSet()
    const implementations = new Map<Operation, Definition>()

    for (const implementation of call.implementations!) {
      if (isInTest(implementation) || graph.operationsAt(implementation).some(isListed)) continue
      const reached = chains
        .resolvedFrom({ ...call, targets: [implementation], entries: undefined })
        .chains.flatMap((chain) => graph.operationsAt(chain.callee))
        .flatMap((operation) => found.add(calleesOf(model, operation)))
      for (const operation of reached) implementations.set(operation, implementation)
    }
    return { callees: [...implementations.keys()], implementations }
  }

  // All calls through one member share its list of implementations.
  const knownFor = cached((_list: readonly Definition[]) => new Map<Operation, Unlisted>())
  return calls.flatMap((written) => {
    const { implementations } = written.chain.call
    if (written.permit === 'none' || !implementations) return []

    const known = knownFor(implementations)
    if (!known.has(written.callee)) known.set(written.callee, findUnlisted(written))
    const unlisted = known.get(written.callee)!
    return unlisted.callees.length > 0 ? { ...written, ...unlisted } : []
  })
}
