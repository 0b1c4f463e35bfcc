/** Passes a share of the best members' scores to their callers and callees. */
import { type CodeGraph, isCallable } from '../../source/index.ts'
import { calleesWithin, callersOf, type Neighbour } from './calls.ts'
import { type Member, memberAtLine, membersHolding } from './members.ts'
import type { Question } from './question.ts'
import { standingOf } from './relevance.ts'
import type { Scores } from './scores.ts'

const CALLS_AWAY = 2
/** The shares of a seed's score that each relation gives. */
const CALLEE = 0.45
const CALLER = 0.3
const AMBIGUOUS = 0.6
/** With more neighbours than this, each says less. */
const FEW_NEIGHBOURS = 3

export function spreadAlongCalls(graph: CodeGraph, scores: Scores, question: Question): void {
  const used = new Set<Member>()

  for (let round = 0; round < CALLS_AWAY; round++) {
    const gains = new Map<Member, number>()
    for (const [seed, score] of scores.seeds(used)) {
      used.add(seed)
      offer(gains, seed, calleesWithin(graph, seed), score * CALLEE)
      offer(gains, seed, callersOf(graph, seed.definition), score * CALLER)
    }

    // Nearness closes a share of the distance to the top, so it never beats the best match.
    for (const [member, gain] of gains) {
      const score = scores.of(member)
      scores.set(member, score + gain * (1 - score))
    }
  }

  /** Of all that a member is offered, it keeps the most. */
  function offer(
    gains: Map<Member, number>,
    seed: Member,
    neighbours: readonly Neighbour[],
    amount: number,
  ): void {
    const count = new Set(neighbours.map(({ definition }) => definition)).size
    const each = amount * Math.min(1, Math.sqrt(FEW_NEIGHBOURS / count))

    for (const neighbour of neighbours) {
      const certainty = neighbour.status === 'resolved' ? 1 : AMBIGUOUS
      for (const member of membersOfNeighbour(graph, neighbour)) {
        if (member === seed) continue
        const share = standingOf(graph, member, question) * certainty
        gains.set(member, Math.max(gains.get(member) ?? 0, each * share))
      }
    }
  }
}

/** A callee runs as a whole, but of a caller only the part with the call is of interest. */
function membersOfNeighbour(graph: CodeGraph, { definition, line }: Neighbour): Member[] {
  if (line === undefined && isCallable(definition.symbol)) return membersHolding(graph, definition)
  const member = memberAtLine(graph, definition, line)
  return member ? [member] : []
}
