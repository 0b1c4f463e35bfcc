import { countAtMost } from '../diagnostics/index.ts'
import type { Class } from './entities.ts'

interface Member {
  readonly name: string
  readonly owner: Class
}

/** Which declaration of one name each range of ranks sees. */
interface Timeline<M> {
  readonly ranks: number[]
  readonly visible: (M | undefined)[]
  /** The declarations whose descendants are still being added, outermost first. */
  readonly open: M[]
}

/**
 * Finds what a class declares or inherits by a binary search over ranks. Copying members down,
 * or walking up through the bases, would take quadratic time on a deep hierarchy.
 */
export class MemberTable<M extends Member> {
  readonly #timelines = new Map<string, Timeline<M>>()

  /** Members come in the order of their owners' ranks. Returns the inherited one that it hides. */
  add(member: M): M | undefined {
    let timeline = this.#timelines.get(member.name)
    if (!timeline) {
      timeline = { ranks: [], visible: [], open: [] }
      this.#timelines.set(member.name, timeline)
    }
    closeBefore(member.owner.rank, timeline)
    const hidden = timeline.open.at(-1)
    timeline.open.push(member)
    timeline.ranks.push(member.owner.rank)
    timeline.visible.push(member)
    return hidden
  }

  /** Only once every member is added. */
  find(owner: Class, name: string): M | undefined {
    const timeline = this.#timelines.get(name)
    if (!timeline) return undefined
    closeBefore(Infinity, timeline)
    return timeline.visible[countAtMost(timeline.ranks, owner.rank) - 1]
  }
}

function closeBefore<M extends Member>(rank: number, { open, ranks, visible }: Timeline<M>): void {
  while (open.length > 0 && open.at(-1)!.owner.lastDescendant < rank) {
    ranks.push(open.pop()!.owner.lastDescendant + 1)
    visible.push(open.at(-1))
  }
}
