/** What the ancestors of a call forbid, in a form that is asked without walking them. */
import { isTarget, type Rules } from './policy.ts'

/** On which receivers some ancestor forbids an operation. */
export type Ban = 'any' | 'same' | 'none'

/** Beyond this many remembered answers, all are forgotten, so that memory stays bounded. */
const MOST_REMEMBERED = 200_000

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
      }
      memory.holders.clear()
      memory.size = 0
    }
    memory.holders.add(this)
    answers.set(rules, answer)
    return answer
  }
}

/** An immutable set of receivers, as a trie of their hashes. It may hold more than was added. */
export type Receivers =
  | { readonly hash: number; readonly branches: readonly Receivers[] }
  | undefined

const BITS = 2
const MASK = (1 << BITS) - 1

export function withReceiver(set: Receivers, receiver: string | undefined): Receivers {
  return insert(set, hashOf(receiver), 0)
}

export function mayHoldReceiver(set: Receivers, receiver: string | undefined): boolean {
  const hash = hashOf(receiver)
  let node = set
  for (let rest = hash; node && node.hash !== hash; rest >>>= BITS)
    node = node.branches[rest & MASK]
  return node !== undefined
}

function insert(node: Receivers, hash: number, shift: number): Receivers {
  if (!node) return { hash, branches: [] }
  if (node.hash === hash) return node

  const branches = [...node.branches]
  const at = (hash >>> shift) & MASK
  branches[at] = insert(branches[at], hash, shift + BITS)
  return { hash: node.hash, branches }
}

/** FNV-1a, cut to the 30 bits that engines keep unboxed. */
function hashOf(text = ''): number {
  let hash = 0x81_1c_9d_c5
  for (let at = 0; at < text.length; at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x1_00_01_93)
  return (hash ^ (hash >>> 15)) & 0x3f_ff_ff_ff
}
