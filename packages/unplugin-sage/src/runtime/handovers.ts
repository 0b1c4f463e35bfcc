/** Functions that pass between a component or a hook and its framework. */
import type { Policy } from '@unplugin-sage/core/observe'
import { Activation } from './activation.ts'
import { currentContext } from './attribution.ts'
import { type Context, unaskedIn } from './state.ts'

type Taker = 'hook' | 'event'

/** A component or a hook gives its framework something that may be an operation. */
export function handOn<Value>(value: Value, taker: Taker): Value {
  const giver = typeof value === 'function' ? currentContext() : undefined
  if (giver?.frame) giver.recorder.handovers.add(value as object, taker, giver)
  return value
}

/** A component or a hook is about to call what it was given. */
export function received(callee: unknown, receiver?: unknown): unknown {
  if (typeof callee !== 'function') return callee
  return (...args: unknown[]): unknown => {
    const here = currentContext()
    const activation = new Activation(here?.frame ? unaskedIn(here) : here)
    return activation.run(() => Reflect.apply(callee, receiver, args))
  }
}

/** A function cannot carry a mark that the program would not see, but its text has our call. */
const ENTRY = /\.(?:enter|compute)\(["'`]([^"'`]+::[^"'`]+)/

const operations = new WeakMap<object, string | undefined>()

function operationOf(fn: object): string | undefined {
  if (!operations.has(fn)) {
    operations.set(fn, ENTRY.exec(Function.prototype.toString.call(fn))?.[1])
  }
  return operations.get(fn)
}

/** Who last handed on each operation by name, in one run. */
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
