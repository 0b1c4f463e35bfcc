/** Spends a number of characters on the ranked members. */
import { range } from '../lists.ts'
import type { CodeView } from '../describe.ts'
import { Excerpt } from './excerpt.ts'
import { layoutOf, type Member } from './members.ts'
import type { Ranked, Ranking } from './ranking.ts'

/** A member with a lower score gets only what the others leave. */
const STRONG = 0.4
const SMALL_FILE = 1200
/** Of the whole room: the most that the best member takes while others wait, and the least for any. */
const LARGEST_SHARE = 0.5
const SMALLEST_SHARE = 0.04

/**
 * The excerpts that hold something, by file, the best first. All files draw on one purse in the
 * order of their members' scores, so a file's share follows its scores and none is left unspent.
 */
export function allocate(view: CodeView, ranking: Ranking, room: number): Map<string, Excerpt> {
  const allocation = new Allocation(view, ranking.terms, room)
  const strong = ranking.members.filter(({ score }) => score >= STRONG)

  allocation.sendNamed(ranking.members.filter(({ isNamed }) => isNamed))
  allocation.sendWithinShares(strong)
  allocation.sendInOrder(ranking.members.map(({ member }) => member))
  allocation.widen()
  return allocation.filledExcerpts()
}

class Allocation {
  readonly #view: CodeView
  readonly #terms: Ranking['terms']
  readonly #excerpts = new Map<string, Excerpt>()
  readonly #whole: number
  #room: number

  constructor(view: CodeView, terms: Ranking['terms'], room: number) {
    this.#view = view
    this.#terms = terms
    this.#whole = this.#room = room
  }

  filledExcerpts(): Map<string, Excerpt> {
    return new Map([...this.#excerpts].filter(([, excerpt]) => !excerpt.isEmpty))
  }

  /** The smallest first, each within an even share of what is left: so if all fit, all are whole. */
  sendNamed(named: readonly Ranked[]): void {
    const bySize = named
      .map(({ member }) => ({ member, cost: this.#costOf(member) }))
      .sort((a, b) => a.cost - b.cost)

    for (const [at, { member }] of bySize.entries()) {
      const share = this.#room / (bySize.length - at)
      if (this.#sendWhole(member, share)) continue
      this.#sendWindow(member, Math.min(share, this.#whole * LARGEST_SHARE))
    }
  }

  sendWithinShares(strong: readonly Ranked[]): void {
    for (const { member, score } of strong) {
      if (this.#isSpent()) return
      const share = Math.min(this.#room, this.#whole * LARGEST_SHARE * score)
      const excerpt = this.#excerptOf(member)
      const isSent = this.#sendIfSmall(excerpt, share) || this.#sendWhole(member, share)
      if (!isSent && !excerpt.touches(member)) this.#sendWindow(member, share)
    }
  }

  /** A member that does not fit takes what is left, so that no lesser one comes in its place. */
  sendInOrder(members: Iterable<Member>): void {
    for (const member of members) {
      if (this.#isSpent()) return
      if (!this.#sendWhole(member, this.#room)) this.#sendWindow(member, this.#room)
    }
  }

  /** With room to spare, the rest of the files that were sent, long docs included. */
  widen(): void {
    for (const { layout } of this.filledExcerpts().values()) {
      if (this.#isSpent()) return
      this.sendInOrder(layout.members.map((one) => ({ ...one, lines: range(one.first, one.last) })))
    }
  }

  #isSpent(): boolean {
    return this.#room < this.#whole * SMALLEST_SHARE
  }

  #sendIfSmall(excerpt: Excerpt, room: number): boolean {
    const { text } = excerpt.layout
    const size = text.reduce((sum, line) => sum + line.length, 0)
    return size <= SMALL_FILE && this.#send(excerpt, range(1, text.length), room)
  }

  #sendWhole(member: Member, room: number): boolean {
    const excerpt = this.#excerptOf(member)
    return excerpt.has(member) || this.#send(excerpt, excerpt.linesFor(member), room)
  }

  #sendWindow(member: Member, room: number): void {
    const excerpt = this.#excerptOf(member)
    this.#send(excerpt, excerpt.windowOf(member, room, this.#terms), room)
  }

  /** The one place that spends, and it never spends what is not there. */
  #send(excerpt: Excerpt, lines: readonly number[], room: number): boolean {
    const cost = excerpt.costOf(lines)
    if (cost > Math.min(room, this.#room)) return false
    excerpt.add(lines)
    this.#room -= cost
    return true
  }

  #costOf(member: Member): number {
    const excerpt = this.#excerptOf(member)
    return excerpt.costOf(excerpt.linesFor(member))
  }

  #excerptOf({ definition: { file } }: Member): Excerpt {
    let excerpt = this.#excerpts.get(file)
    if (!excerpt) {
      excerpt = new Excerpt(layoutOf(this.#view.graph.files.get(file)!), this.#view.showPath(file))
      this.#excerpts.set(file, excerpt)
    }
    return excerpt
  }
}
