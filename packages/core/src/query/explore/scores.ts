import { compareText } from '../../diagnostics/index.ts'
import type { Member } from './members.ts'

type Scored = [member: Member, score: number]

/** Seeds are the best members, from which the ranking looks further. */
export const MOST_SEEDS = 8
const WEAKEST_SEED = 0.4

/** The members' scores, from 0 to 1, while they are being ranked. */
export class Scores {
  readonly #scores: Map<Member, number>

  /** Takes the map over, and scales it so that the best has 1. */
  constructor(scores: Map<Member, number>) {
    let best = 0
    for (const score of scores.values()) best = Math.max(best, score)
    for (const [member, score] of scores) scores.set(member, score / best)
    this.#scores = scores
  }

  of(member: Member): number {
    return this.#scores.get(member) ?? 0
  }

  set(member: Member, score: number): void {
    this.#scores.set(member, score)
  }

  raise(member: Member, least: number): void {
    this.set(member, Math.max(least, this.of(member)))
  }

  entries(): Iterable<Scored> {
    return this.#scores
  }

  sorted(): Scored[] {
    return [...this.#scores].filter(([, score]) => score > 0).sort(bestFirst)
  }

  /** The best few, without sorting all: a common word may match most of a project. */
  seeds(except?: ReadonlySet<Member>): Scored[] {
    let seeds: Scored[] = []
    for (const scored of this.#scores) {
      const last = seeds[MOST_SEEDS - 1]
      const isBetter = scored[1] > WEAKEST_SEED && (!last || bestFirst(scored, last) < 0)
      if (isBetter && !except?.has(scored[0])) {
        seeds = [...seeds, scored].sort(bestFirst).slice(0, MOST_SEEDS)
      }
    }
    return seeds
  }
}

function bestFirst([a, x]: Scored, [b, y]: Scored): number {
  return y - x || compareText(a.definition.file, b.definition.file) || a.first - b.first
}
