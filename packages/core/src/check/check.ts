import type { Model, Operation } from '../model/index.ts'
import type { CodeGraph } from '../source/index.ts'
import { findCallFaults } from './call-faults.ts'
import { findCallGaps } from './call-gaps.ts'
import { Correspondence } from './correspondence.ts'
import type { CrateOf } from './crates.ts'
import type { Finding } from './finding.ts'
import { Flow } from './flow.ts'
import { checkImports } from './imports.ts'
import { findReach, findUnanchoredCalls } from './reach.ts'
import { checkReads } from './reads.ts'
import { findProjectFaults, findUnparsedFiles } from './unparsed.ts'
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

/** A valid model beside its code. */
export interface CodeCheck {
  readonly graph: CodeGraph
  readonly correspondence: Correspondence
  readonly written: WrittenCalls
  readonly coverage: Coverage
  /** By the result that they bear on, before the `rules` setting and the baseline. */
  readonly findings: { readonly correspondence: Finding[]; readonly calls: Finding[] }
}

/** @sage crate::conformance::Conformance::check */
export function checkCode(model: Model, graph: CodeGraph, crateOf: CrateOf): CodeCheck {
  const correspondence = new Correspondence(model, graph, crateOf)
  const flow = new Flow(graph, correspondence)
  const written = findWrittenCalls(model, correspondence, flow)
  const gaps = findCallGaps(model, written)
  const reach = findReach(written.implementations, flow)
  const unparsed = findUnparsedFiles(graph, reach)
  const unanchored =
    correspondence.anchors.length > 0 ? findUnanchoredCalls(graph, flow, reach) : []

  const concrete = model.operations.filter(({ abstract }) => !abstract)
  const executable = new Set<Operation>(written.implementations.map(({ operation }) => operation))
  const onOtherReceiver = written.calls.filter(
    (call) => call.permit === 'self' && !call.sameReceiver,
  )
  return {
    graph,
    correspondence,
    written,
    coverage: {
      methods: concrete.length,
      anchored: concrete.filter((one) => correspondence.anchorsOf(one).length > 0).length,
      executable: concrete.filter((one) => executable.has(one)).length,
      checkedCalls: written.calls.length - onOtherReceiver.length,
      undecidedCalls: gaps.length,
      unresolvedCalls: reach.unresolved,
      unanchoredCalls: unanchored.length,
    },
    findings: {
      correspondence: [...correspondence.findings, ...unparsed.annotated],
      calls: [
        ...findCallFaults(model, written),
        ...gaps,
        ...checkReads(written.implementations, flow),
        ...unanchored,
        ...unparsed.imported,
        ...findProjectFaults(graph, reach),
        ...checkImports(model, graph, crateOf),
      ],
    },
  }
}
