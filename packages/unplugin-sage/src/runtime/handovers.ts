/** Functions that pass between a component or a hook and its framework. */
import type { Policy } from '@unplugin-sage/core/observe'
import { Activation } from './activation.ts'
import { currentContext } from './attribution.ts'
import type { Consumer } from './givers.ts'
import { type Context, unaskedIn } from './recorder.ts'

/** A component or a hook gives its framework something that may be an operation. */
export function handOn<Value>(value: Value, consumer: Consumer): Value {
  const giver = typeof value === 'function' ? currentContext() : undefined
  const operation = giver?.frame && operationOf(value as object)
  if (operation) giver.recorder.givers.add(operation, consumer, giver)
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

/** Finds an operation's id in its instrumented source, since the program could see a property. */
const ENTRY = /\.(?:enter|compute)\(["'`]([^"'`]+::[^"'`]+)/

const operations = new WeakMap<object, string | undefined>()

function operationOf(fn: object): string | undefined {
  if (!operations.has(fn)) {
    operations.set(fn, ENTRY.exec(Function.prototype.toString.call(fn))?.[1])
  }
  return operations.get(fn)
}

/** Who a call is made for: the running code, or else whoever handed the operation to a framework. */
export function effectiveCaller(operation: string, running: Context, policy: Policy): Context {
  const giver = running.recorder.givers.find(operation, running.frame !== undefined)
  return giver && !mayCall(running, operation, policy) ? giver : running
}

function mayCall({ recorder, frame, isUnknown }: Context, id: string, policy: Policy): boolean {
  if (frame) return frame.contract.permitFor(policy.contractOf(id)) !== 'none'
  return !isUnknown && recorder.checkerFor(policy).isRoot(id)
}
