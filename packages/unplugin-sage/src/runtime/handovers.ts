/** Operations that a component or a hook has handed to its framework by name. */
import type { Policy } from '@unplugin-sage/core/observe'
import type { Context } from './state.ts'

export type Taker = 'hook' | 'event'

/** A function cannot carry a mark that the program would not see, but its text has our call. */
const ENTRY = /\.(?:enter|compute)\(["'`]([^"'`]+::[^"'`]+)/

const operations = new WeakMap<object, string | undefined>()

function operationOf(fn: object): string | undefined {
  if (!operations.has(fn)) {
    operations.set(fn, ENTRY.exec(Function.prototype.toString.call(fn))?.[1])
  }
  return operations.get(fn)
}

export class Handovers {
  readonly #givers = { hook: new Map<string, Context>(), event: new Map<string, Context>() }

  add(fn: object, taker: Taker, giver: Context): void {
    const operation = operationOf(fn)
    if (operation) this.#givers[taker].set(operation, giver)
  }

  /**
   * Who a call is made for. A hook's function may run under anyone, as a selector does under the
   * action that changed its store. An event's handler runs under no one.
   */
  callerOf(operation: string, running: Context, policy: Policy): Context {
    const { hook, event } = this.#givers
    if (hook.size + event.size === 0) return running

    const giver = hook.get(operation) ?? (running.frame ? undefined : event.get(operation))
    return giver && !mayCall(running, operation, policy) ? giver : running
  }
}

function mayCall({ recorder, frame, isUnknown }: Context, id: string, policy: Policy): boolean {
  if (frame) return frame.rules.leaveFor(policy.rulesOf(id)) !== 'none'
  return !isUnknown && recorder.checkerFor(policy).isRoot(id)
}
