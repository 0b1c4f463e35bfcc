import type { Checker, Frame, Origin, Policy } from '@unplugin-sage/core/observe'
import { Givers } from './givers.ts'

/** On whose behalf some code runs. */
export interface Context {
  readonly recorder: Recorder
  /** Absent outside every operation, and where the caller is unknown. */
  readonly frame: Frame | undefined
  readonly isUnknown: boolean
  /** A framework chose what runs here, as in a render, so the frame need not permit the calls. */
  readonly isUnasked: boolean
  /** The call returned a promise, so its work may well go on after it has ended. */
  outlivesCall: boolean
}

export function contextOf(recorder: Recorder, frame?: Frame, isUnknown = false): Context {
  return { recorder, frame, isUnknown, isUnasked: false, outlivesCall: false }
}

export function unaskedIn({ recorder, frame }: Context): Context {
  return { recorder, frame, isUnknown: false, isUnasked: true, outlivesCall: false }
}

/** Takes the calls of instrumented code. Its subclasses decide what is kept. */
export abstract class Recorder {
  isActive = true
  calls = 0
  openCalls = 0
  readonly givers = new Givers<Context>()
  readonly #receivers = new WeakMap<object, string>()
  #receiverCount = 0

  abstract checkerFor(policy: Policy): Checker
  abstract gap(reason: string): void
  protected abstract entered(frame: Frame): void
  protected abstract exited(frame: Frame): void

  enter(
    policy: Policy,
    operation: string,
    caller: Frame | undefined,
    receiver: unknown,
    origin: Origin,
  ): Frame {
    const label = this.labelOf(receiver, operation)
    const frame = this.checkerFor(policy).enter(++this.calls, operation, caller, label, origin)
    this.openCalls++
    if (frame.parent) frame.parent.openCalls++
    this.entered(frame)
    return frame
  }

  exit(frame: Frame): void {
    frame.isOpen = false
    this.openCalls--
    if (frame.parent) frame.parent.openCalls--
    if (this.isActive) this.exited(frame)
  }

  create(policy: Policy, context: string, creator: Frame | undefined): void {
    this.checkerFor(policy).create(context, creator)
  }

  /** Named after the operation's class, since asking the object could run the program's code. */
  labelOf(receiver: unknown, operation: string): string | undefined {
    const isObject =
      typeof receiver === 'object' ? receiver !== null : typeof receiver === 'function'
    if (!isObject) return undefined

    let label = this.#receivers.get(receiver as object)
    if (label === undefined) {
      label = `${operation.split('::').at(-2)}#${++this.#receiverCount}`
      this.#receivers.set(receiver as object, label)
    }
    return label
  }
}
