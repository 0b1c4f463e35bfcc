/** Which prohibitions one more call would break, given the calls around it. */
import type { RelatedPlace } from '../diagnostics/index.ts'
import { breadthFirst, reachable, trailOf, type Visit } from '../util/index.ts'
import { indexProhibitions } from './clause-index.ts'
import type { CallClause, Model, Operation } from './entities.ts'
import { permittedCallers } from './paths.ts'
import { describeStep } from './prohibitions.ts'
import { type Callees, OperationSet } from './target-set.ts'

/** A call out of an operation: one that the model permits, or one that the code makes. */
export interface Hop {
  readonly callees: Callees
  describe(callee: Operation): RelatedPlace
}

export type HopsOf = (caller: Operation) => readonly Hop[]

export const permittedHops: HopsOf = ({ invokes }) =>
  invokes.map((clause) => ({
    callees: clause.targets,
    describe: (callee) => describeStep({ clause, callee }),
  }))

export interface PathStep {
  readonly operation: Operation
  /** The call that leads to it. Absent for the first step on either side. */
  readonly hop?: Hop
  /** For a step of `before`, the prohibition that binds it. */
  readonly prohibition?: CallClause
}

export interface Breach {
  readonly prohibition: CallClause
  /** From the operation that the prohibition binds to the caller. */
  readonly before: readonly PathStep[]
  /** From the callee to the forbidden target. */
  readonly after: readonly PathStep[]
  /** The ids of both. */
  readonly path: readonly string[]
}

interface Search {
  /** Those that forbid one of the callees, or something that they lead to. */
  readonly prohibitions: readonly CallClause[]
  /** The operations that one of them binds, and all that those lead to. */
  readonly barred: ReadonlyMap<Operation, Visit<PathStep>>
}

/** A search may hold the whole model, so only the latest few are kept. */
const MOST_REMEMBERED = 64

export function hasProhibitions({ operations }: Model): boolean {
  return operations.some(({ forbids }) => forbids.length > 0)
}

export class Breaches {
  readonly #model: Model
  readonly #hopsOf: HopsOf
  /** Operations that are known to lead to no forbidden target. */
  readonly #harmless = new OperationSet()
  readonly #searches = new Map<Callees, Search>()

  constructor(model: Model, hopsOf = permittedHops) {
    this.#model = model
    this.#hopsOf = hopsOf
  }

  /** The breach with the shortest path, if `caller` calls any of `callees`. */
  find(caller: Operation, callees: Callees): Breach | undefined {
    const visit = this.#remembered(callees).barred.get(caller)
    if (!visit) return undefined

    const steps = trailOf(visit)
    const before = steps.filter(({ prohibition }) => prohibition)
    const after = steps.filter(({ prohibition }) => !prohibition)
    const path = [...before, ...after].map(({ operation }) => operation.id)
    return { prohibition: visit.node.prohibition!, before, after, path }
  }

  /** Those that forbid one of `callees` or something that they lead to, whomever they bind. */
  prohibitionsBelow(callees: Callees): readonly CallClause[] {
    return this.#remembered(callees).prohibitions
  }

  #remembered(callees: Callees): Search {
    if (!this.#searches.has(callees)) {
      const [oldest] = this.#searches.keys()
      if (this.#searches.size === MOST_REMEMBERED) this.#searches.delete(oldest)
      this.#searches.set(callees, this.#search(callees))
    }
    return this.#searches.get(callees)!
  }

  /** Every prohibition that `caller` would break if it were permitted to call `callees` too. */
  static all(model: Model, caller: Operation, callees: Callees): CallClause[] {
    const above = [...permittedCallers(model, caller)].map(({ node }) => node)
    // An override is bound by the prohibitions of the methods that it overrides.
    const bound = reachable(above, ({ overrides }) => (overrides ? [overrides] : []))
    const { prohibitions } = new Breaches(model).#search(callees)
    return prohibitions.filter(({ declaredBy }) => bound.has(declaredBy))
  }

  /**
   * Answers for every caller at once. It follows the calls below `callees`, jumps from each
   * forbidden target to the operations that its prohibition binds, and follows their calls.
   */
  #search(callees: Callees): Search {
    const [model, hopsOf] = [this.#model, this.#hopsOf]
    const covering = indexProhibitions(model).search()
    const below = new OperationSet(this.#harmless)
    const bound = new OperationSet()
    const prohibitions: CallClause[] = []

    function* next({ operation, prohibition }: PathStep): Iterable<PathStep> {
      for (const clause of prohibition ? [] : covering(operation)) {
        prohibitions.push(clause)
        const { owner, name } = clause.declaredBy
        for (const one of bound.add(model.targetsOf(owner, name)!)) {
          yield { operation: one, prohibition: clause }
        }
      }
      for (const hop of hopsOf(operation)) {
        for (const callee of (prohibition ? bound : below).add(hop.callees)) {
          yield { operation: callee, hop, prohibition }
        }
      }
    }

    const starts = below.add(callees).map((operation) => ({ operation }))
    const barred = new Map<Operation, Visit<PathStep>>()
    for (const visit of breadthFirst<PathStep>(starts, next, () => true)) {
      if (visit.node.prohibition) barred.set(visit.node.operation, visit)
    }
    if (barred.size === 0) below.mergeIntoBase()
    return { prohibitions, barred }
  }
}
