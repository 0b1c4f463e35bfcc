/** What the ancestors of a call forbid, in a form that is asked without walking them. */
import { isTarget, type Policy, type Rules } from './policy.ts'

/** On which receivers some ancestor forbids an operation. */
export type Ban = 'any' | 'same' | 'none'

/** Beyond this many remembered answers, all are forgotten, so that memory stays bounded. */
const MOST_REMEMBERED = 200_000

/** A search that only improves a hint may stop early. */
const MOST_SEARCHED = 1000

interface Memory {
  size: number
  readonly holders: Set<Bans>
}

/**
 * A set of forbidding operations. Stacks that add the same ones in the same order share one
 * object, and so share its answers.
 */
export class Bans {
  readonly #memory: Memory
  readonly #outer: Bans | undefined
  readonly #added: Rules | undefined
  readonly #wider = new Map<Rules, Bans>()
  readonly #answers = new Map<Rules, Ban>()
  readonly #reached = new Map<Rules, string | undefined>()

  constructor(outer?: Bans, added?: Rules) {
    this.#memory = outer ? outer.#memory : { size: 0, holders: new Set() }
    this.#outer = outer
    this.#added = added
  }

  with(rules: Rules): Bans {
    if (rules.envelope.forbids.length === 0) return this
    const known = this.#wider.get(rules)
    if (known) return known

    const wider = this.#members().includes(rules) ? this : new Bans(this, rules)
    return this.#remember(this.#wider, rules, wider)
  }

  on(callee: Rules): Ban {
    if (!this.#added) return 'none'
    return this.#answers.get(callee) ?? this.#remember(this.#answers, callee, this.#find(callee))
  }

  /** The id of the callee if it is banned, else of a banned operation that it may lead to. */
  reachedFrom(callee: Rules, policy: Policy): string | undefined {
    if (!this.#added) return undefined
    if (this.#reached.has(callee)) return this.#reached.get(callee)
    return this.#remember(this.#reached, callee, this.#search(callee, policy))
  }

  #search(callee: Rules, policy: Policy): string | undefined {
    const queue = new Set([callee])
    for (const next of queue) {
      if (this.on(next) === 'any') return next.id
      if (queue.size > MOST_SEARCHED) continue
      for (const { targets } of next.envelope.invokes) {
        for (const id of targets) queue.add(policy.rulesOf(id))
      }
    }
    return undefined
  }

  #find({ id }: Rules): Ban {
    const clauses = this.#members()
      .flatMap(({ envelope }) => envelope.forbids)
      .filter((clause) => isTarget(clause, id))
    if (clauses.length === 0) return 'none'
    return clauses.every(({ sameReceiver }) => sameReceiver) ? 'same' : 'any'
  }

  #members(): Rules[] {
    const members = this.#added ? [this.#added] : []
    for (let outer = this.#outer; outer && outer.#added; outer = outer.#outer) {
      members.push(outer.#added)
    }
    return members
  }

  #remember<Answer>(answers: Map<Rules, Answer>, rules: Rules, answer: Answer): Answer {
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
    answers.set(rules, answer)
    return answer
  }
}
