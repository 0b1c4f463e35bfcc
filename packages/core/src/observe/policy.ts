import type { Contract, Permission } from '../model/index.ts'
import { cached } from '../util/index.ts'

/** The part of a contract that a run is held to. */
export type Envelope = Pick<Contract, 'reads' | 'creates' | 'invokes' | 'forbids' | 'dispatches'>

/** By operation id. `contractsOf` and `virtual:sage` give it. */
export type Envelopes = Readonly<Record<string, Envelope>>

/** On which receivers a call is permitted. */
export type Permit = 'any' | 'same' | 'none'

const NO_ENVELOPE: Envelope = { reads: [], creates: [], invokes: [], forbids: [], dispatches: [] }

/** Cached by list, since many clauses share one list of targets. */
const setOf = cached((targets: readonly string[]) => new Set(targets))

export function isTarget({ targets }: Permission, id: string): boolean {
  return setOf(targets).has(id)
}

/** One operation's envelope, with the answer for each callee cached on first use. */
export class IndexedContract {
  readonly id: string
  readonly isKnown: boolean
  readonly envelope: Envelope
  readonly forbidsOnSelf: boolean
  readonly #permits = new Map<IndexedContract, Permit>()

  constructor(id: string, envelope: Envelope | undefined) {
    this.id = id
    this.isKnown = envelope !== undefined
    this.envelope = envelope ?? NO_ENVELOPE
    this.forbidsOnSelf = this.envelope.forbids.some(({ sameReceiver }) => sameReceiver)
  }

  permitFor(callee: IndexedContract): Permit {
    let permit = this.#permits.get(callee)
    if (!permit) this.#permits.set(callee, (permit = this.#findPermit(callee.id)))
    return permit
  }

  #findPermit(id: string): Permit {
    const clauses = this.envelope.invokes.filter((clause) => isTarget(clause, id))
    if (clauses.some(({ sameReceiver }) => !sameReceiver)) return 'any'
    return clauses.length > 0 || this.envelope.dispatches.includes(id) ? 'same' : 'none'
  }
}

/** Reads the checker's resolved contracts. It works out no inheritance or dispatch itself. */
export class Policy {
  readonly #envelopes: Envelopes
  readonly #contracts = new Map<string, IndexedContract>()

  constructor(envelopes: Envelopes) {
    this.#envelopes = envelopes
  }

  get ids(): string[] {
    return Object.keys(this.#envelopes)
  }

  knows(id: string): boolean {
    return Object.hasOwn(this.#envelopes, id)
  }

  contractOf(id: string): IndexedContract {
    let contract = this.#contracts.get(id)
    if (!contract) {
      contract = new IndexedContract(id, this.knows(id) ? this.#envelopes[id] : undefined)
      this.#contracts.set(id, contract)
    }
    return contract
  }
}
