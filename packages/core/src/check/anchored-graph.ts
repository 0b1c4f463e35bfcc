/** The call graph as the envelopes see it. A function without an annotation is a helper. */
import {
  bodiesOf,
  type Call,
  type CallGraph,
  type Definition,
  loadsFrom,
  withClosures,
} from '../graph/index.ts'
import { type Class, isOperation, type Operation } from '../model/index.ts'
import { cached } from '../util/index.ts'
import type { Correspondence } from './correspondence.ts'

export interface AnchoredCall extends Call {
  /** Where the target is an anchored member without a body: the code behind that member. */
  readonly implementations?: readonly Definition[]
}

export class AnchoredGraph {
  readonly #calls: CallGraph
  readonly #correspondence: Correspondence
  readonly #isAnchored = ({ symbol }: Definition): boolean =>
    this.#correspondence.anchorsAt(symbol).length > 0

  constructor(calls: CallGraph, correspondence: Correspondence) {
    this.#calls = calls
    this.#correspondence = correspondence
  }

  operationsAt({ symbol }: Definition): Operation[] {
    const anchors = this.#correspondence.anchorsAt(symbol)
    return anchors.map(({ unit }) => unit).filter(isOperation)
  }

  /** The context that calling or constructing it creates. */
  contextAt({ symbol }: Definition): Class | undefined {
    const anchors = this.#correspondence.anchorsAt(symbol)
    return anchors.find(({ unit }) => unit.kind === 'context')?.unit as Class | undefined
  }

  /** Those of a function and of the closures that it hands on, or those of a type's fields. */
  readonly callsOf = cached((definition: Definition): readonly AnchoredCall[] =>
    bodiesOf(this.#calls, definition, this.#isAnchored)
      .flatMap((body) => [...this.#calls.from(body), ...loadsFrom(this.#calls.graph, body)])
      .map((call) => this.anchor(call)),
  )

  /** A call through an anchored member, as of an interface, is a resolved call of that member. */
  anchor(call: Call): AnchoredCall {
    const { declaration, targets, link } = call
    // A name is no reason to doubt a receiver that is known to be the standard library's.
    if (link.byName && link.origin?.kind === 'standard') {
      return { ...call, targets: [], entries: undefined }
    }
    if (!declaration || this.operationsAt(declaration).length === 0) return call
    return {
      ...call,
      status: 'resolved',
      targets: [declaration],
      entries: undefined,
      implementations: targets,
    }
  }

  /** A function, and every unanchored closure inside it. */
  withClosures(definition: Definition): Set<Definition> {
    return withClosures(definition, this.#isAnchored)
  }
}
