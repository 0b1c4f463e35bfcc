import type { Bans } from './bans.ts'
import type { Rules } from './policy.ts'
import { type Receivers, withReceiver } from './receivers.ts'

/** Why a call has, or needs, no permission from a caller. */
export type Origin = 'request' | 'revalidation' | 'unknown'

/** One call. */
export class Frame {
  readonly id: number
  readonly rules: Rules
  readonly parent: Frame | undefined
  readonly origin: Origin
  /** The length of its path. */
  readonly depth: number
  /** What it and its ancestors forbid. */
  readonly bans: Bans
  /** The receivers of those of them that forbid something on `self`. */
  guarded: Receivers
  receiver: string | undefined
  /** How many calls of its stack began after their caller had ended. */
  readonly lateCalls: number
  isOpen = true
  /** How many of its own calls are open, where a recorder counts them. */
  openCalls = 0
  isCached = false
  /** Its operation could not be told, so its envelope cannot either. */
  isOpaque = false

  constructor(
    id: number,
    rules: Rules,
    parent: Frame | undefined,
    receiver: string | undefined,
    origin: Origin,
    noBans: Bans,
  ) {
    this.id = id
    this.rules = rules
    this.parent = parent
    this.origin = origin
    this.depth = (parent?.depth ?? 0) + 1
    this.bans = (parent?.bans ?? noBans).with(rules)
    this.lateCalls = parent ? parent.lateCalls + Number(!parent.isOpen) : 0
    this.receive(receiver)
  }

  /** A constructor learns its receiver only after `super()`. */
  receive(receiver: string | undefined): void {
    const inherited = this.parent?.guarded
    this.receiver = receiver
    this.guarded = this.rules.forbidsOnSelf ? withReceiver(inherited, receiver) : inherited
  }
}

/** The frame and its ancestors, outermost first. */
export function stackOf(frame: Frame | undefined): Frame[] {
  const stack: Frame[] = []
  for (let next = frame; next; next = next.parent) stack.push(next)
  return stack.reverse()
}

export function pathOf(frame: Frame | undefined): string[] {
  return stackOf(frame).map(({ rules }) => rules.id)
}

/**
 * A copy of a stack with only the latest call of each operation. An operation that schedules
 * itself, as an animation does, would otherwise keep every one of its turns alive.
 */
export function shortened(frame: Frame, noBans: Bans): Frame {
  let copy: Frame | undefined
  for (const each of latestCalls(frame)) {
    copy = new Frame(each.id, each.rules, copy, each.receiver, each.origin, noBans)
    copy.isOpaque = each.isOpaque
  }
  return copy!
}

/** Answers are kept at every so many levels, so that a deep stack is walked only once. */
const LEVELS_BETWEEN_ANSWERS = 1024
const knownLatestCalls = new WeakMap<Frame, readonly Frame[]>()

/** Of each operation in the frame's stack its latest call, outermost first. */
function latestCalls(frame: Frame): Iterable<Frame> {
  const unseen: Frame[] = []
  let seen: Frame | undefined = frame
  for (; seen && !knownLatestCalls.has(seen); seen = seen.parent) unseen.push(seen)

  const known = seen ? knownLatestCalls.get(seen)! : []
  const latest = new Map(known.map((each) => [each.rules, each]))
  for (const each of unseen.reverse()) {
    latest.delete(each.rules)
    latest.set(each.rules, each)
    if (each.depth % LEVELS_BETWEEN_ANSWERS === 0) knownLatestCalls.set(each, [...latest.values()])
  }
  return latest.values()
}
