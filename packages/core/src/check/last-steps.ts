/** What a baseline holds of an envelope's findings, so that an old one cannot hide a new one. */
import { type Call, placeOfCall } from '../graph/index.ts'
import type { Breaches, CallClause, Class, Model, Operation } from '../model/index.ts'
import { cached, groupBy, reachable } from '../util/index.ts'
import type { AnchoredGraph } from './anchored-graph.ts'
import type { CallChains, ChainEnds } from './call-chains.ts'
import { type AmbiguousCall, disallowedBy, type WrittenCall } from './written-calls.ts'
import { calleesOf } from './written-hops.ts'

type Step = [site: object, name: string]

const stepAt = (call: Call, name: string): Step => [
  call.site,
  `${placeOfCall(call).file} → ${name}`,
]

/** An operation, and the methods that it overrides. */
const withOverridden = (operation: Operation): Operation[] => [
  ...reachable([operation], ({ overrides }) => (overrides ? [overrides] : [])),
]

export class LastSteps {
  readonly #model: Model
  readonly #graph: AnchoredGraph
  readonly #chains: CallChains
  readonly #calls: readonly WrittenCall[]
  #callsTo: Map<Operation, WrittenCall[]> | undefined

  constructor(
    model: Model,
    graph: AnchoredGraph,
    chains: CallChains,
    calls: readonly WrittenCall[],
  ) {
    this.#model = model
    this.#graph = graph
    this.#chains = chains
    this.#calls = calls
  }

  /** Every call of `target` that `first` is, or that a helper behind it makes. */
  to(first: Call, target: Operation | Class): Map<object, string> {
    const calls = this.#endsByUnit(this.#chains.endsFrom(first).resolved).get(target) ?? []
    return new Map(calls.map(({ call }) => stepAt(call, target.name)))
  }

  readonly #endsByUnit = cached((ends: ChainEnds['resolved']) => {
    const pairs = [...ends].flatMap(([callee, calls]) =>
      [...this.#graph.operationsAt(callee), this.#graph.contextAt(callee)].flatMap((unit) =>
        unit ? calls.map((call) => ({ unit, call })) : [],
      ),
    )
    return groupBy(pairs, ({ unit }) => unit)
  })

  /** Every ambiguous call that it is, or that a helper behind it makes, which may be disallowed. */
  undecided({ caller, call: first }: AmbiguousCall): Map<object, string> {
    const mayBreak = (call: Call): boolean => {
      for (const chain of this.#chains.possibleFrom(call)) {
        if (disallowedBy(this.#model, this.#graph, caller, chain)) return true
      }
      return false
    }
    const calls = this.#chains.endsFrom(first).ambiguous.filter(mayBreak)
    return new Map(calls.map((call) => stepAt(call, call.site.name)))
  }

  /**
   * A breach is reported at the undeclared call, whoever forbids it. So its steps also hold each
   * prohibition that it breaks, and each call by which an operation so bound leads to it.
   */
  ofBreach({ caller, callee, call }: WrittenCall, breaches: Breaches): Map<object, string> {
    const steps = this.to(call, callee)
    const broken = new Set(breaches.prohibitionsBelow(calleesOf(this.#model, callee)))

    for (const { prohibition, entry } of this.#prohibitionsAbove(caller)) {
      if (!broken.has(prohibition)) continue
      const { declaredBy, targets } = prohibition
      steps.set(prohibition, `${declaredBy.id} forbids ${targets.declaration.id}`)
      if (entry) steps.set(entry, `${entry.caller.id} → ${entry.callee.id}`)
    }
    return steps
  }

  /** Those that bind `operation`, or the caller of a written call, `entry`, that leads to it. */
  readonly #prohibitionsAbove = cached(
    (operation: Operation): { prohibition: CallClause; entry?: WrittenCall }[] => {
      const above = reachable([operation], (one) => this.#into(one).map(({ caller }) => caller))
      const entries = new Set([...above].flatMap((one) => this.#into(one)))
      return [undefined, ...entries].flatMap((entry) =>
        withOverridden(entry?.caller ?? operation)
          .flatMap(({ forbids }) => forbids)
          .map((prohibition) => ({ prohibition, entry })),
      )
    },
  )

  /** The written calls that may run an operation. */
  #into(operation: Operation): WrittenCall[] {
    const callsTo = (this.#callsTo ??= groupBy(this.#calls, ({ callee }) => callee))
    return withOverridden(operation)
      .filter((one) => one === operation || one.abstract)
      .flatMap((one) => callsTo.get(one) ?? [])
  }
}
