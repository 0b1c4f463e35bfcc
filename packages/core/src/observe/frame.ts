import type { ActiveProhibitions } from './active-prohibitions.ts'
import type { IndexedContract } from './policy.ts'
import { type Receivers, withReceiver } from './receivers.ts'

/** Why a call has, or needs, no permission from a caller. */
export type Origin = 'request' | 'revalidation' | 'unknown'

/** One call. */
export class Frame {
  readonly id: number
  readonly contract: IndexedContract
  readonly parent: Frame | undefined
  readonly origin: Origin
  /** The length of its path. */
  readonly depth: number
  /** What it and its ancestors forbid. */
  readonly prohibitions: ActiveProhibitions
  /** The receivers of the calls in its stack that forbid something on `self`. */
  guardedReceivers: Receivers
  receiver: string | undefined
  /** How many calls of its stack began after their caller had ended. */
  readonly lateCalls: number
  isOpen = true
  /** How many of its own calls are open, where a recorder counts them. */
  openCalls = 0
  isCached = false
  /** Its operation is unknown, and so is its envelope. */
  isOpaque = false

  constructor(
    id: number,
    contract: IndexedContract,
    parent: Frame | undefined,
    receiver: string | undefined,
    origin: Origin,
    noProhibitions: ActiveProhibitions,
  ) {
    this.id = id
    this.contract = contract
    this.parent = parent
    this.origin = origin
    this.depth = (parent?.depth ?? 0) + 1
    this.prohibitions = (parent?.prohibitions ?? noProhibitions).with(contract)
    this.lateCalls = parent ? parent.lateCalls + Number(!parent.isOpen) : 0
    this.receive(receiver)
  }

  /** A constructor learns its receiver only after `super()`. */
  receive(receiver: string | undefined): void {
    const inherited = this.parent?.guardedReceivers
    this.receiver = receiver
    this.guardedReceivers = this.contract.forbidsOnSelf
      ? withReceiver(inherited, receiver)
      : inherited
  }
}

/** The frame and its ancestors, outermost first. */
export function stackOf(frame: Frame | undefined): Frame[] {
  const stack: Frame[] = []
  for (let next = frame; next; next = next.parent) stack.push(next)
  return stack.reverse()
}

export function pathOf(frame: Frame | undefined): string[] {
  return stackOf(frame).map(({ contract }) => contract.id)
}

/**
 * A copy of a stack with only the latest call of each operation. An operation that schedules
 * itself, as an animation does, would otherwise keep every one of its turns alive.
 */
export function shortened(frame: Frame, noProhibitions: ActiveProhibitions): Frame {
  let copy: Frame | undefined
  for (const each of latestCalls(frame)) {
    copy = new Frame(each.id, each.contract, copy, each.receiver, each.origin, noProhibitions)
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
  const latest = new Map(known.map((each) => [each.contract, each]))
  for (const each of unseen.reverse()) {
    latest.delete(each.contract)
    latest.set(each.contract, each)
    if (each.depth % LEVELS_BETWEEN_ANSWERS === 0) knownLatestCalls.set(each, [...latest.values()])
  }
  return latest.values()
}
