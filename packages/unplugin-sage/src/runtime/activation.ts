import type { AsyncLocalStorage } from 'node:async_hooks'
import type { Context } from './recorder.ts'
import { shared } from './shared.ts'

interface Stack {
  /** The top of the JavaScript stack, as far as instrumented code goes. */
  current: Activation | undefined
  /** Carries a context through code that is not instrumented. Browsers have none. */
  readonly storage: AsyncLocalStorage<Context | undefined> | undefined
}

export const stack: Stack = shared('stack', () => ({
  current: undefined,
  storage: createStorage(),
}))

function createStorage(): Stack['storage'] {
  const asyncHooks = globalThis.process?.getBuiltinModule?.('node:async_hooks')
  const storage = asyncHooks && new asyncHooks.AsyncLocalStorage<Context | undefined>()
  try {
    storage?.enterWith(undefined)
    storage?.disable()
    return storage
  } catch {
    // Some edge runtimes have the class, and throw from these methods.
    return undefined
  }
}

type Method = (...args: unknown[]) => unknown
type Methods = Record<PropertyKey, Method | undefined>

const { asyncDispose = Symbol.for('Symbol.asyncDispose'), dispose = Symbol.for('Symbol.dispose') } =
  Symbol as { asyncDispose?: symbol; dispose?: symbol }

/**
 * One run of one function. It is current exactly while that function's code is on the stack, for
 * which generated code tells it of each `await` and `yield`. It makes no promise and waits for
 * none, so callbacks keep their order.
 */
export class Activation {
  /** Absent while nothing is being recorded. */
  readonly context: Context | undefined
  /** The operation's own code is on the stack, and not just a callback that runs on its behalf. */
  isDirect: boolean
  /** For a constructor, the class that `new` was given. */
  constructs: unknown
  /** A derived constructor is about to be called once more, to run its body. */
  awaitsBody = false
  /** Replaces `context` in a parameter's default, which records a call only if it makes one. */
  deferred: (() => Context | undefined) | undefined
  outer: Activation | undefined
  readonly #ownsCall: boolean
  #isRunning = false
  #outerStore: Context | undefined

  constructor(context: Context | undefined, isDirect = false, ownsCall = false) {
    this.context = context
    this.isDirect = isDirect
    this.#ownsCall = ownsCall
  }

  resume<Value>(value?: Value): Value {
    if (this.#isRunning) return value!
    const { storage } = stack
    if (storage) {
      this.#outerStore = storage.getStore()
      if (this.#outerStore !== this.context) storage.enterWith(this.context)
    }
    this.outer = stack.current
    stack.current = this
    this.#isRunning = true
    return value!
  }

  suspend<Value>(value?: Value): Value {
    if (!this.#isRunning) return value!
    this.#isRunning = false
    this.isDirect &&= this.#ownsCall
    stack.current = this.outer
    if (this.#outerStore !== this.context) stack.storage?.enterWith(this.#outerStore)
    this.outer = this.#outerStore = undefined
    return value!
  }

  exit(): void {
    this.suspend()
    if (this.#ownsCall) this.context!.recorder.exit(this.context!.frame!)
  }

  /** Ends it if it is still running, once the stack has unwound without telling it. */
  abandon(): void {
    if (!this.#isRunning) return
    this.outer = undefined
    this.exit()
  }

  run<Result>(work: () => Result): Result {
    if (this.#isRunning) return work()
    this.resume()
    try {
      return work()
    } finally {
      this.suspend()
    }
  }

  /** Before an `await`. */
  wait(value: unknown): unknown {
    return this.suspend(this.result(value))
  }

  /** What a plain function returns. */
  returns<Value>(value: Value): Value {
    if (value instanceof Promise && this.#ownsCall) this.context!.outlivesCall = true
    return value
  }

  /**
   * What is about to be awaited, or to resolve a promise. The engine calls a thenable's `then`
   * later and from nowhere, and a lazy one does its work only then.
   */
  result(value: unknown): unknown {
    if (!this.context) return value
    if (this.#ownsCall) this.context.outlivesCall = true
    if (!isLazyThenable(value)) return value

    const later = new Activation(this.context, this.#ownsCall)
    // oxlint-disable-next-line unicorn/no-thenable -- it stands in for one
    return { then: (...args: unknown[]) => later.run(() => (value as Methods).then!(...args)) }
  }

  /** After `super()`. */
  receive(receiver: unknown): void {
    if (!this.#ownsCall) return
    const { recorder, frame } = this.context!
    frame!.receive(recorder.labelOf(receiver, frame!.contract.id))
  }

  /** For `yield*` and `for await`, which suspend the function after each step of the iterator. */
  iterate(iterable: unknown, isAsync: boolean): unknown {
    const methods = iterable as Methods | undefined
    const openAsync = isAsync ? methods?.[Symbol.asyncIterator] : undefined
    const open = openAsync ?? methods?.[Symbol.iterator]
    if (typeof open !== 'function') return iterable

    const iterator = open.call(iterable) as Methods
    const step = (method: Method | undefined): unknown => this.#suspending(method, iterator)
    const close = (): unknown => {
      // Closing a plain iterator is awaited even if it has no method for that.
      if (isAsync && !openAsync) this.suspend()
      return step(iterator.return)
    }
    const steps = {
      next: step(iterator.next),
      get return() {
        return close()
      },
      get throw() {
        return step(iterator.throw)
      },
    }
    return { [openAsync ? Symbol.asyncIterator : Symbol.iterator]: () => steps }
  }

  /** For `await using`, which suspends the function after it has disposed of the resource. */
  resource(value: unknown): unknown {
    const methods = value as Methods | null | undefined
    if (methods == null) return { [asyncDispose]: () => this.suspend() }

    const key = methods[asyncDispose] == null ? dispose : asyncDispose
    return { [key]: this.#suspending(methods[key], methods) }
  }

  /** A resource whose disposal resumes the function, right after `resource` has suspended it. */
  resumption(): unknown {
    return { [dispose]: () => this.resume() }
  }

  #suspending(method: Method | undefined, receiver: unknown): unknown {
    if (typeof method !== 'function') return method
    return (...args: unknown[]) => {
      this.resume()
      try {
        return method.apply(receiver, args)
      } finally {
        this.suspend()
      }
    }
  }
}

/** A promise of any realm is left alone: a stand-in would take more turns than it does. */
function isLazyThenable(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Promise) return false
  if (!hasMethod(value, 'then')) return false
  return (value as Record<symbol, unknown>)[Symbol.toStringTag] !== 'Promise'
}

/** Runs no getter. */
function hasMethod(value: object, name: string): boolean {
  for (let owner: object | null = value; owner; owner = Object.getPrototypeOf(owner) as object) {
    const found = Object.getOwnPropertyDescriptor(owner, name)
    if (found) return typeof found.value === 'function'
  }
  return false
}
