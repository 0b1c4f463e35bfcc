/** Which TypeScript interfaces become abstract classes, with their implementers below them. */
import { isClass } from '../../model/index.ts'
import type { CodeGraph, SourceSymbol } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { Candidate } from './types.ts'
import type { Outline } from './outline.ts'
import { type Supertype, supertypesIn } from './supertypes.ts'

export const isInterface = ({ site }: Candidate): boolean => site.symbol?.kind === 'interface'

/**
 * Once an interface is anchored, a call through it reaches only its overrides in the model. So it
 * is drafted only if every class that implements it can extend it there.
 */
export function draftableInterfaces(
  candidates: readonly Candidate[],
  graph: CodeGraph,
  outline: Outline,
): Set<Candidate> {
  const bySymbol = new Map(candidates.map((candidate) => [candidate.site.symbol, candidate]))
  const supertypes = [...supertypesIn(graph)].filter(({ inTests }) => !inTests)
  const bySubtype = groupBy(supertypes, ({ subtype }) => subtype)
  const byBase = groupBy(supertypes, ({ base }) => base)

  function canExtend({ subtype, base }: Supertype): boolean {
    const implementer = bySymbol.get(subtype)
    if (!implementer || isInterface(implementer) || bySubtype.get(subtype)!.length > 1) return false

    const known = outline.entryAt(subtype)
    if (known?.unit && (!known.base || known.base !== outline.entryAt(base))) return false
    const methods = new Set(implementer.members.map(({ symbol }) => symbol.name))
    return bySymbol.get(base)!.members.every(({ symbol }) => methods.has(symbol.name))
  }

  function isDraftable(symbol: SourceSymbol): boolean {
    const implementers = byBase.get(symbol) ?? []
    const unit = outline.entryAt(symbol)?.unit
    const modelled = unit && isClass(unit) ? unit.subclasses.length : 0
    const anchored = implementers.filter(({ subtype }) => outline.entryAt(subtype)?.unit).length
    return (
      implementers.length > 0 &&
      modelled === anchored &&
      !bySubtype.has(symbol) &&
      implementers.every(canExtend)
    )
  }

  return new Set(candidates.filter((one) => isInterface(one) && isDraftable(one.site.symbol!)))
}
