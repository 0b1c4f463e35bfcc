import { callOf, type Frame, type TraceEvent } from '@unplugin-sage/core/observe'

type Rules = Frame['rules']

/**
 * The events of a run whose calls are numbered from 1. Calls are kept in columns, because to keep
 * an object for each would make the garbage collector the larger part of a check's cost.
 */
export class CallLog {
  /** A call's number for its entry, and the negative of it for its exit. */
  readonly #order: (number | TraceEvent)[] = []
  readonly #rules: Rules[] = []
  readonly #parents: (number | null)[] = []
  readonly #receivers: (string | undefined)[] = []
  /** Those that are open, and the few that the columns cannot describe. */
  readonly #frames: (Frame | undefined)[] = []

  enter(frame: Frame): void {
    this.#order.push(frame.id)
    this.#rules.push(frame.rules)
    this.#parents.push(frame.parent?.id ?? null)
    this.#receivers.push(undefined)
    this.#frames.push(frame)
  }

  /** Only now is it certain what the receiver was, and whether a cache answered. */
  exit({ id, receiver, isCached, origin }: Frame): void {
    this.#order.push(-id)
    this.#receivers[id - 1] = receiver
    if (!isCached && origin === 'request') this.#frames[id - 1] = undefined
  }

  add(event: TraceEvent): void {
    this.#order.push(event)
  }

  get called(): Set<Rules> {
    return new Set(this.#rules)
  }

  get openFrames(): Frame[] {
    return this.#frames.filter((frame): frame is Frame => frame?.isOpen === true)
  }

  get events(): TraceEvent[] {
    return this.#order.map((item) => {
      if (typeof item !== 'number') return item
      return item < 0 ? { exit: -item } : this.#entryOf(item)
    })
  }

  #entryOf(enter: number): TraceEvent {
    const at = enter - 1
    const frame = this.#frames[at]
    if (frame) {
      const { id: _id, ...details } = callOf(frame)
      return { enter, ...details }
    }

    const [parent, operation, receiver] = [
      this.#parents[at],
      this.#rules[at].id,
      this.#receivers[at],
    ]
    return { enter, parent, operation, ...(receiver !== undefined && { receiver }) }
  }
}
