import { callOf, type Frame, type TraceEvent } from '@unplugin-sage/core/observe'
import { Column } from './column.ts'

type IndexedContract = Frame['contract']

/**
 * The events of a run whose calls are numbered from 1. Calls are kept in columns, because to keep
 * an object for each would make the garbage collector the larger part of a check's cost.
 */
export class CallLog {
  /** A call's number for its entry, and the negative of it for its exit. */
  readonly #order = new Column<number | TraceEvent>()
  readonly #contracts = new Column<IndexedContract>()
  readonly #parents = new Column<number | null>()
  readonly #receivers = new Column<string | undefined>()
  /** Those that are open, and the few that the columns cannot describe. */
  readonly #frames = new Column<Frame | undefined>()
  #eventCount = 0

  /** Columns go by the call's number, since a stack overflow may keep some call from coming here. */
  enter(frame: Frame): void {
    const { id, contract, parent } = frame
    this.#contracts.set(id, contract)
    this.#parents.set(id, parent?.id ?? null)
    this.#frames.set(id, frame)
    this.add(id)
  }

  /** Only on exit is it certain what the receiver was, and whether a cache answered. */
  exit({ id, receiver, isCached, origin }: Frame): void {
    this.#receivers.set(id, receiver)
    if (!isCached && origin === 'request') this.#frames.set(id, undefined)
    this.add(-id)
  }

  add(event: number | TraceEvent): void {
    this.#order.set(this.#eventCount++, event)
  }

  get called(): Set<IndexedContract> {
    const called = new Set<IndexedContract>()
    this.#contracts.forEach((contract) => called.add(contract))
    return called
  }

  get openFrames(): Frame[] {
    const open: Frame[] = []
    this.#frames.forEach((frame) => {
      if (frame?.isOpen) open.push(frame)
    })
    return open
  }

  get events(): TraceEvent[] {
    const events: TraceEvent[] = []
    this.#order.forEach((item) => events.push(this.#eventOf(item)))
    return events
  }

  #eventOf(item: number | TraceEvent): TraceEvent {
    if (typeof item !== 'number') return item
    return item < 0 ? { exit: -item } : this.#entryOf(item)
  }

  #entryOf(enter: number): TraceEvent {
    const frame = this.#frames.get(enter)
    if (frame) {
      const { id: _id, ...details } = callOf(frame)
      return { enter, ...details }
    }

    const parent = this.#parents.get(enter)
    const operation = this.#contracts.get(enter).id
    const receiver = this.#receivers.get(enter)
    return { enter, parent, operation, ...(receiver !== undefined && { receiver }) }
  }
}
