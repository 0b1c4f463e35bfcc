import type { Contract, Permission } from '../model/index.ts'
import { cached } from '../util/index.ts'

/** The part of a contract that a run is held to. */
export type Envelope = Pick<Contract, 'reads' | 'creates' | 'invokes' | 'forbids' | 'dispatches'>

/** By operation id. `contractsOf` and `virtual:sage` give it. */
export type Envelopes = Readonly<Record<string, Envelope>>

/** On which receivers a call is permitted. */
export type Leave = 'any' | 'same' | 'none'

const NO_ENVELOPE: Envelope = { reads: [], creates: [], invokes: [], forbids: [], dispatches: [] }

/** Clauses share their lists of targets, so they share these too. */
const setOf = cached((targets: readonly string[]) => new Set(targets))

export function isTarget({ targets }: Permission, id: string): boolean {
  return setOf(targets).has(id)
}

/** One operation's envelope, indexed as its calls come. */
export class Rules {
  readonly id: string
  readonly isKnown: boolean
  readonly envelope: Envelope
  readonly forbidsOnSelf: boolean
  readonly #leaves = new Map<Rules, Leave>()

  constructor(id: string, envelope: Envelope | undefined) {
    this.id = id
    this.isKnown = envelope !== undefined
    this.envelope = envelope ?? NO_ENVELOPE
    this.forbidsOnSelf = this.envelope.forbids.some(({ sameReceiver }) => sameReceiver)
  }

  leaveFor(callee: Rules): Leave {
    let leave = this.#leaves.get(callee)
    if (!leave) this.#leaves.set(callee, (leave = this.#findLeave(callee.id)))
    return leave
  }

  #findLeave(id: string): Leave {
    const clauses = this.envelope.invokes.filter((clause) => isTarget(clause, id))
    if (clauses.some(({ sameReceiver }) => !sameReceiver)) return 'any'
    return clauses.length > 0 || this.envelope.dispatches.includes(id) ? 'same' : 'none'
  }
}

/** Reads the checker's resolved contracts. It works out no inheritance or dispatch itself. */
export class Policy {
  readonly #envelopes: Envelopes
  readonly #rules = new Map<string, Rules>()

  constructor(envelopes: Envelopes) {
    this.#envelopes = envelopes
  }

  get ids(): string[] {
    return Object.keys(this.#envelopes)
  }

  knows(id: string): boolean {
    return Object.hasOwn(this.#envelopes, id)
  }

  rulesOf(id: string): Rules {
    let rules = this.#rules.get(id)
    if (!rules) {
      rules = new Rules(id, this.knows(id) ? this.#envelopes[id] : undefined)
      this.#rules.set(id, rules)
    }
    return rules
  }
}
