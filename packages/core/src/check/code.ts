import type { Finding } from '../diagnostics/index.ts'
import { definitionAt, indexCalls } from '../graph/index.ts'
import { hasProhibitions, type Model, type Operation } from '../model/index.ts'
import { type CodeGraph, isExecutable } from '../source/index.ts'
import { AnchoredGraph } from './anchored-graph.ts'
import { CallChains } from './call-chains.ts'
import { findCallGaps } from './call-gaps.ts'
import { Correspondence } from './correspondence.ts'
import type { CrateOf } from './crates.ts'
import { findHiddenCalls } from './hidden-calls.ts'
import { LastSteps } from './last-steps.ts'
import { findReach, findUnanchoredCalls, type Reach } from './reach.ts'
import { findWrittenCalls, type WrittenCalls } from './written-calls.ts'

/** How much of the model the code was held to. */
export interface Coverage {
  /** The methods that have an envelope. */
  readonly methods: number
  /** Those of them that have any anchor, a marker included. */
  readonly anchored: number
  /** Those of them that are anchored to a function with a body, and so were checked. */
  readonly executable: number
  /** Calls from one operation to another that were decided. */
  readonly checkedCalls: number
  /** Calls that may break an envelope. Each is a gap. */
  readonly undecidedCalls: number
  /** Calls within an operation's reach whose target is unknown, as with a callback. */
  readonly unresolvedCalls: number
  /** Calls of operations from code that no anchored function reaches, tests aside. */
  readonly unanchoredCalls: number
}

/** What the annotated code of a valid model does. The checks and the explorer read it. */
export interface CodeAnalysis {
  readonly graph: CodeGraph
  readonly correspondence: Correspondence
  readonly anchored: AnchoredGraph
  readonly written: WrittenCalls
  readonly lastSteps: LastSteps
  readonly reach: Reach
  readonly coverage: Coverage
  /** These two are counted in `coverage`, also where their rules are off. */
  readonly gaps: readonly Finding[]
  readonly unanchored: readonly Finding[]
}

/** @sage crate::check::Checks::analyze */
export function analyzeCode(model: Model, graph: CodeGraph, crateOf: CrateOf): CodeAnalysis {
  const correspondence = new Correspondence(model, graph, crateOf)
  const anchored = new AnchoredGraph(indexCalls(graph), correspondence)
  const implementations = correspondence.anchors
    .filter(({ symbol }) => symbol && isExecutable(symbol))
    .map((anchor) => definitionAt(graph, anchor))
    .flatMap((definition) =>
      anchored.operationsAt(definition).map((operation) => ({ operation, definition })),
    )

  const chains = new CallChains(anchored)
  const written = findWrittenCalls(model, implementations, anchored, chains)
  const hidden = hasProhibitions(model)
    ? findHiddenCalls(model, written.calls, anchored, chains)
    : []
  const lastSteps = new LastSteps(model, anchored, chains, written.calls)
  const gaps = findCallGaps(model, written, hidden, anchored, lastSteps)
  const reach = findReach(implementations, anchored)
  const unanchored =
    correspondence.anchors.length > 0 ? findUnanchoredCalls(graph, anchored, reach) : []

  const concrete = model.operations.filter(({ abstract }) => !abstract)
  const executable = new Set<Operation>(written.implementations.map(({ operation }) => operation))
  const onOtherReceiver = written.calls.filter(
    (call) => call.permit === 'self' && !call.sameReceiver,
  )
  return {
    graph,
    correspondence,
    anchored,
    written,
    lastSteps,
    reach,
    gaps,
    unanchored,
    coverage: {
      methods: concrete.length,
      anchored: concrete.filter((one) => correspondence.anchorsOf(one).length > 0).length,
      executable: concrete.filter((one) => executable.has(one)).length,
      checkedCalls: written.calls.length - onOtherReceiver.length,
      undecidedCalls: gaps.length,
      unresolvedCalls: reach.unresolved,
      unanchoredCalls: unanchored.length,
    },
  }
}
