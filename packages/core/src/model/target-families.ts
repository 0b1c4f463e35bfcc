/**
 * Answers for many target sets at once. Down a deep hierarchy the sets overlap, so listing each of
 * them would take quadratic time.
 */
import type { Operation, TargetSet } from './entities.ts'

const byRank = (a: Operation, b: Operation): number => a.owner.rank - b.owner.rank

/** Gives a function for the lowest `valueOf` among the members of a set. */
export function lowestAmongTargets(
  operations: readonly Operation[],
  valueOf: (operation: Operation) => number,
): (targets: TargetSet) => number {
  const inFamily = operations.map(valueOf)
  const overriders = operations.filter(({ overrides }) => overrides)
  for (const { index, overrides } of overriders.sort(byRank).reverse()) {
    inFamily[overrides!.index] = Math.min(inFamily[overrides!.index], inFamily[index])
  }

  return ({ declaration, branches }) =>
    branches.reduce((lowest, { index }) => Math.min(lowest, inFamily[index]), valueOf(declaration))
}

/** Visits the members of at most 32 sets, with a bit for each set. A member may come twice. */
export function visitTargets(
  sets: readonly TargetSet[],
  visit: (operation: Operation, bits: number) => void,
): void {
  const bitsFrom = new Map<Operation, number>()
  sets.forEach(({ declaration, branches }, bit) => {
    visit(declaration, 1 << bit)
    for (const branch of branches) bitsFrom.set(branch, (bitsFrom.get(branch) ?? 0) | (1 << bit))
  })

  // A walk from an upper branch takes over the branches below it.
  for (const top of [...bitsFrom.keys()].sort(byRank)) {
    if (!bitsFrom.has(top)) continue
    const pending = [{ operation: top, inherited: 0 }]
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { operation, inherited } = next
      const own = bitsFrom.get(operation)
      if (own !== undefined) bitsFrom.delete(operation)

      const bits = inherited | (own ?? 0)
      visit(operation, bits)
      for (const below of operation.overriders) pending.push({ operation: below, inherited: bits })
    }
  }
}
