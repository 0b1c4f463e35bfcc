/** What a component or a hook can hand a function to. */
export type Consumer = 'hook' | 'event'

/** Who last handed each operation to a hook, or made it an event's handler, in one run. */
export class Givers<Giver> {
  readonly #byConsumer = { hook: new Map<string, Giver>(), event: new Map<string, Giver>() }

  add(operation: string, consumer: Consumer, giver: Giver): void {
    this.#byConsumer[consumer].set(operation, giver)
  }

  /**
   * A hook's function may run inside any operation, as a selector does inside the action that
   * changed its store. An event's handler runs inside none.
   */
  find(operation: string, isInOperation: boolean): Giver | undefined {
    const { hook, event } = this.#byConsumer
    if (hook.size + event.size === 0) return undefined
    return hook.get(operation) ?? (isInOperation ? undefined : event.get(operation))
  }
}
