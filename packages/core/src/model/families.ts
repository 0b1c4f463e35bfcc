/** A method that overrides none is a family with all its overrides. A target set is a range of it. */
import { compareText, countAtMost } from '../diagnostics/index.ts'
import { cached, reachable } from '../util/index.ts'
import type { Operation, TargetSet } from './entities.ts'
import { SHORT_LIST } from './inheritance.ts'
import { inherited } from './inherited.ts'

const rootOf = inherited<Operation, Operation>(
  ({ overrides }) => overrides,
  (operation, root) => root ?? operation,
)

const familyOf = cached((root: Operation) => {
  const members = [...reachable([root], ({ overriders }) => overriders)]
  members.sort((a, b) => a.owner.rank - b.owner.rank)
  return { ids: members.map(({ id }) => id), ranks: members.map(({ owner }) => owner.rank) }
})

/** The ids in `family` from `start` up to `end`, and `declaration` if there is one. */
export interface IdRange {
  readonly family: readonly string[]
  readonly start: number
  readonly end: number
  readonly declaration?: string
}

/** The overrides in the set, without the declaration that they override. */
export function overridesIn({ owner, declaration }: TargetSet): IdRange {
  if (declaration.overriders.length === 0) return { family: [], start: 0, end: 0 }
  const { ids, ranks } = familyOf(rootOf(declaration))
  const [start, end] = [owner.rank, owner.lastDescendant].map((rank) => countAtMost(ranks, rank))
  return { family: ids, start, end }
}

export function rangeOf(targets: TargetSet): IdRange {
  return { ...overridesIn(targets), declaration: targets.declaration.id }
}

export const isLong = ({ start, end }: IdRange): boolean => end - start > SHORT_LIST

/** Sorted, in a new array. */
export function idsIn({ family, start, end, declaration }: IdRange): string[] {
  const ids = family.slice(start, end)
  if (declaration !== undefined) ids.push(declaration)
  return ids.sort(compareText)
}
