import { messages, type Origin, type Policy } from '@unplugin-sage/core/observe'
import { Activation, stack } from './activation.ts'
import {
  type CallbackKind,
  contextOfCallback,
  contextOfRender,
  contextOfOrphan,
  currentContext,
} from './attribution.ts'
import { effectiveCaller, handOn, received } from './handovers.ts'
import type { LiveRecorder } from './live-recorder.ts'
import { type Context, contextOf, unaskedIn } from './recorder.ts'
import { shared } from './shared.ts'
import { state } from './state.ts'

/** An inline function that is anchored to an operation, as in `computed(() => …)`. */
export interface InlineOperation {
  readonly hooks: Hooks
  readonly operation: string
  readonly receiver: unknown
}

export const inlineOperations: WeakMap<object, InlineOperation> = shared(
  'inline',
  () => new WeakMap(),
)

/** What instrumented code calls. There is one for each model. */
export class Hooks {
  /** Absent while the model is invalid. */
  policy: Policy | undefined
  /** Why there is no policy. */
  obstacle = ''
  /** In the dev server, it takes the calls that no observation does. */
  live: LiveRecorder | undefined
  /** No array has this key, so a default value under it is always evaluated. */
  readonly absent = Symbol('absent')
  readonly handOn = handOn
  readonly received = received
  readonly #contexts = new WeakMap<object, string>()

  /** An operation begins. */
  enter(operation: string, receiver: unknown): Activation {
    return this.#begin(this.#open(operation, receiver, currentContext()))
  }

  /** A generator begins only when it is first asked, but its caller is who made it. */
  enterFrom(caller: Context | undefined, operation: string, receiver: unknown): Activation {
    const known = caller?.recorder.isActive ? caller : currentContext()
    return this.#begin(this.#open(operation, receiver, known))
  }

  /** A component or a reactive computation begins. Its framework, and no caller, chose when. */
  enterUnasked(operation: string, receiver: unknown): Activation {
    const running = this.#callerOf(operation, currentContext())
    return this.#begin(running && this.#open(operation, receiver, contextOfRender(running)))
  }

  /** A component's script begins. It has no `finally`, so one that throws is ended afterwards. */
  enterScript(operation: string): Activation {
    const activation = this.enterUnasked(operation, undefined)
    void Promise.resolve().then(() => activation.abandon())
    return activation
  }

  detectRenders(isRendering: () => unknown): void {
    state.isRendering = isRendering
  }

  /** A module of a workspace's package has loaded: instrumented, or else from `builtFile`. */
  loaded(crate: string, builtFile?: string): void {
    if (!builtFile || !state.builtFiles.has(crate)) state.builtFiles.set(crate, builtFile)
  }

  enterConstructor(operation: string, receiver: unknown, target: unknown): Activation {
    const activation = this.enter(operation, receiver)
    activation.constructs = target
    return activation
  }

  /** Gives the instance at first, and the activation when the constructor is called once more. */
  enterDerived(
    operation: string,
    target: Class,
    isOwnClass: (one: object) => boolean,
    args: ArrayLike<unknown>,
    defaults: Record<number, unknown>,
  ): Activation | { made: unknown } {
    const { current } = stack
    if (current?.awaitsBody && current.constructs === target) {
      current.awaitsBody = false
      return current
    }

    // Only `Reflect.construct` can name a target that does not descend from the class.
    const own = lineageOf(target).find(isOwnClass)
    if (!own) return new Activation(currentContext())

    const activation = this.enterConstructor(operation, undefined, target)
    activation.awaitsBody = true
    try {
      return { made: Reflect.construct(own, Object.assign(Array.from(args), defaults), target) }
    } finally {
      activation.exit()
    }
  }

  /** An inline operation begins, perhaps because a signal library runs it. */
  compute(operation: string, receiver: unknown): Activation {
    const { computation } = state
    if (computation?.operation !== operation) return this.enter(operation, receiver)

    state.computation = undefined
    const { request } = computation
    if (!request) return this.#begin(this.#open(operation, receiver, currentContext(), true))
    if (request.context?.frame) request.context.frame.isCached = false
    return started(new Activation(request.context, true))
  }

  /** Lets a signal library's adapter tell which operation an inline function is. */
  product<Fn extends object>(operation: string, receiver: unknown, fn: Fn): Fn {
    inlineOperations.set(fn, { hooks: this, operation, receiver })
    return fn
  }

  /** A parameter's default runs before the body. Its calls are the operation's all the same. */
  early<Value>(operation: string, receiver: unknown, evaluate: () => Value): Value {
    const caller = currentContext()
    let call: Context | undefined
    const activation = new Activation(undefined, true)
    activation.deferred = () => (call ??= this.#open(operation, receiver, caller))
    try {
      return activation.run(evaluate)
    } finally {
      call?.recorder.exit(call.frame!)
    }
  }

  /** The context for the callbacks that a function defines. */
  here(): Context | undefined {
    return currentContext() ?? this.#liveContext()
  }

  /** A function that is no operation begins. `definer` is the context that defined a callback. */
  follow(definer?: Context, kind: CallbackKind = 'plain'): Activation {
    const context = contextOfCallback(definer, kind) ?? this.#liveContext()
    return started(new Activation(context, stack.current?.isDirect))
  }

  /** A class is anchored to a context. */
  context(id: string, target: object): void {
    this.#contexts.set(target, id)
  }

  /** A context is being constructed: by a factory, or else as `instance`. */
  create(id: string, instance?: object): void {
    const target =
      instance && (Object.getPrototypeOf(instance) as { constructor: Class }).constructor
    if (!this.policy || (target && this.#contextOfClass(target) !== id)) return

    let activation = stack.current
    while (target && activation?.constructs === target) activation = activation.outer
    const context = activation === stack.current ? currentContext() : activation?.context
    if (!context?.recorder.isActive || context.isUnasked) return

    if (context.isUnknown) context.recorder.gap(messages.unknownCreator(id))
    else context.recorder.create(this.policy, id, context.frame)
  }

  /** Gives a function that had to be declared under another name its own. */
  named<Fn>(fn: Fn, name: string): Fn {
    return Object.defineProperty(fn, 'name', { value: name })
  }

  /** The arguments that a rest parameter would hold. */
  rest(args: ArrayLike<unknown>, start: number): unknown[] {
    return Array.from(args).slice(start)
  }

  #open(
    operation: string,
    receiver: unknown,
    known: Context | undefined,
    isRevalidation = false,
  ): Context | undefined {
    const { policy } = this
    const running = this.#callerOf(operation, known)
    if (!policy || !running) return undefined

    const caller = effectiveCaller(operation, running, policy)
    const { recorder, frame, isUnknown, isUnasked } = caller
    let origin: Origin = isRevalidation || isUnasked ? 'revalidation' : 'request'
    if (isUnknown) origin = 'unknown'
    return contextOf(recorder, recorder.enter(policy, operation, frame, receiver, origin))
  }

  #callerOf(operation: string, known: Context | undefined): Context | undefined {
    if (!this.policy) return undefined
    const running = known ?? contextOfOrphan(operation) ?? this.live?.outermostContext()
    return running && !running.frame && state.isRendering?.() ? unaskedIn(running) : running
  }

  #begin(call: Context | undefined): Activation {
    return started(new Activation(call, call !== undefined, call !== undefined))
  }

  #liveContext(): Context | undefined {
    return state.observations.size === 0 ? this.live?.outermostContext() : undefined
  }

  /** The nearest, since the constructor of a derived context also runs that of its base. */
  #contextOfClass(target: Class): string | undefined {
    return lineageOf(target)
      .map((one) => this.#contexts.get(one))
      .find(Boolean)
  }
}

type Class = new (...args: unknown[]) => unknown

/** A class and its bases. It goes by their prototypes, which a proxy of the class shares. */
function lineageOf(target: Class): Class[] {
  const lineage: Class[] = []
  for (
    let next = target.prototype as object | null;
    next;
    next = Object.getPrototypeOf(next) as object
  ) {
    if (typeof next.constructor === 'function') lineage.push(next.constructor as Class)
  }
  return lineage
}

function started(activation: Activation): Activation {
  activation.resume()
  return activation
}
