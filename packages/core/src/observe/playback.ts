import type { Fault } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/observed.ts'
import { repeatedCall, unknownParent } from '../diagnostics/messages/trace.ts'
import type { Checker } from './checker.ts'
import type { Frame, Origin } from './frame.ts'
import type { CreateEvent, EnterEvent, SourcePosition, TraceEvent } from './trace.ts'

/** The operation at a source position, or why there is none. */
export type Locate = (position: SourcePosition) => { operation: string } | { reason: string }

const NO_SOURCE: Locate = () => ({ reason: 'the source is not at hand here' })

/** Gives a checker the events of a trace, and keeps track of how they nest. */
export class Playback {
  /** Every call so far, by its number. An ended one may still be named as a parent. */
  readonly frames = new Map<number, Frame>()
  readonly #checker: Checker
  readonly #locate: Locate
  /** In the order of entry. It may hold ended calls, but never as its last. */
  readonly #stack: Frame[] = []
  /** By a call's number, its one open child that was entered without a `parent` key. */
  readonly #nested = new Map<number, Frame>()

  constructor(checker: Checker, locate = NO_SOURCE) {
    this.#checker = checker
    this.#locate = locate
  }

  get openFrames(): Frame[] {
    return this.#stack.filter(({ isOpen }) => isOpen)
  }

  /** Gives a fault if the event cannot stand here, and has then changed nothing. */
  play(event: TraceEvent): Fault | undefined {
    const { enter, exit, create, gap, parent } = event as Partial<AnyEvent>
    if (parent != null && !this.frames.has(parent)) return unknownParent(parent)
    if (enter != null && this.frames.has(enter)) return repeatedCall(enter)

    if (enter != null) this.#enter(event as EnterEvent)
    else if (exit != null) this.#exit(exit)
    else if (create != null) this.#checker.create(create, this.#callerOf(event as CreateEvent))
    else this.#checker.report('gap', messages.reportedGap(gap!), this.#stack.at(-1))
    return undefined
  }

  #callerOf({ parent }: EnterEvent | CreateEvent): Frame | undefined {
    if (parent === undefined) return this.#stack.at(-1)
    return parent === null ? undefined : this.frames.get(parent)
  }

  #enter(event: EnterEvent): void {
    const caller = this.#callerOf(event)
    const frame = this.#frameOf(event, caller)
    frame.isCached = event.cached === true
    this.frames.set(frame.id, frame)
    this.#stack.push(frame)

    if (caller && event.parent === undefined) this.#nested.set(caller.id, frame)
  }

  #frameOf(event: EnterEvent, caller: Frame | undefined): Frame {
    const { enter, operation, source, receiver } = event
    const found = source ? this.#locate(source) : { operation: operation! }
    if ('operation' in found) {
      const origin = originOf(event)
      return this.#checker.enter(enter, found.operation, caller, receiver ?? undefined, origin)
    }

    const { file, line } = source!
    const why = messages.unmapped(file, line, found.reason)
    return this.#checker.enterOpaque(enter, `${file}:${line}`, caller, why)
  }

  #exit(call: number): void {
    const frame = this.frames.get(call)
    const stack = this.#stack
    if (!frame?.isOpen) return this.#checker.report('error', messages.notOpen(call), stack.at(-1))

    const inner = this.#nested.get(call)
    if (inner) {
      const fault = messages.endedEarly(frame.contract.id, inner.contract.id)
      return this.#checker.report('error', fault, this.#innermostIn(inner))
    }

    frame.isOpen = false
    const { parent } = frame
    if (parent && this.#nested.get(parent.id) === frame) this.#nested.delete(parent.id)
    while (stack.at(-1)?.isOpen === false) stack.pop()
  }

  #innermostIn(frame: Frame): Frame {
    let innermost = frame
    for (let inner: Frame | undefined = frame; inner; inner = this.#nested.get(inner.id)) {
      innermost = inner
      if (!this.#checker.reportsAt(inner)) break
    }
    return innermost
  }
}

type AnyEvent = EnterEvent & CreateEvent & { exit: number; gap: string }

function originOf({ revalidation, unknownCaller }: EnterEvent): Origin {
  if (unknownCaller) return 'unknown'
  return revalidation ? 'revalidation' : 'request'
}
