/** What the ancestors of a call forbid, indexed so that a check need not walk the stack. */
import { isTarget, type Policy, type IndexedContract } from './policy.ts'

/** On which receivers some ancestor forbids an operation. */
export type ForbiddenOn = 'any' | 'same' | 'none'

/** Beyond this many remembered answers, all are forgotten, so that memory stays bounded. */
const MOST_REMEMBERED = 200_000

/** `reachedFrom` only improves a message's help, so its search may stop early. */
const MOST_SEARCHED = 1000

interface Memory {
  size: number
  readonly holders: Set<ActiveProhibitions>
}

/**
 * A set of forbidding operations. Stacks that add the same ones in the same order share one
 * object, and so share its answers.
 */
export class ActiveProhibitions {
  readonly #memory: Memory
  readonly #outer: ActiveProhibitions | undefined
  readonly #added: IndexedContract | undefined
  readonly #wider = new Map<IndexedContract, ActiveProhibitions>()
  readonly #answers = new Map<IndexedContract, ForbiddenOn>()
  readonly #reached = new Map<IndexedContract, string | undefined>()

  constructor(outer?: ActiveProhibitions, added?: IndexedContract) {
    this.#memory = outer ? outer.#memory : { size: 0, holders: new Set() }
    this.#outer = outer
    this.#added = added
  }

  with(contract: IndexedContract): ActiveProhibitions {
    if (contract.envelope.forbids.length === 0) return this
    const known = this.#wider.get(contract)
    if (known) return known

    const wider = this.#members().includes(contract) ? this : new ActiveProhibitions(this, contract)
    return this.#remember(this.#wider, contract, wider)
  }

  on(callee: IndexedContract): ForbiddenOn {
    if (!this.#added) return 'none'
    return this.#answers.get(callee) ?? this.#remember(this.#answers, callee, this.#find(callee))
  }

  /** The id of the callee if it is forbidden, else of a forbidden operation that it may lead to. */
  reachedFrom(callee: IndexedContract, policy: Policy): string | undefined {
    if (!this.#added) return undefined
    if (this.#reached.has(callee)) return this.#reached.get(callee)
    return this.#remember(this.#reached, callee, this.#search(callee, policy))
  }

  #search(callee: IndexedContract, policy: Policy): string | undefined {
    const queue = new Set([callee])
    for (const next of queue) {
      if (this.on(next) === 'any') return next.id
      if (queue.size > MOST_SEARCHED) continue
      for (const { targets } of next.envelope.invokes) {
        for (const id of targets) queue.add(policy.contractOf(id))
      }
    }
    return undefined
  }

  #find({ id }: IndexedContract): ForbiddenOn {
    const clauses = this.#members()
      .flatMap(({ envelope }) => envelope.forbids)
      .filter((clause) => isTarget(clause, id))
    if (clauses.length === 0) return 'none'
    return clauses.every(({ sameReceiver }) => sameReceiver) ? 'same' : 'any'
  }

  #members(): IndexedContract[] {
    const members = this.#added ? [this.#added] : []
    for (let outer = this.#outer; outer && outer.#added; outer = outer.#outer) {
      members.push(outer.#added)
    }
    return members
  }

  #remember<Answer>(
    answers: Map<IndexedContract, Answer>,
    contract: IndexedContract,
    answer: Answer,
  ): Answer {
    const memory = this.#memory
    if (++memory.size > MOST_REMEMBERED) {
      for (const holder of memory.holders) {
        holder.#wider.clear()
        holder.#answers.clear()
        holder.#reached.clear()
      }
      memory.holders.clear()
      memory.size = 0
    }
    memory.holders.add(this)
    answers.set(contract, answer)
    return answer
  }
}
