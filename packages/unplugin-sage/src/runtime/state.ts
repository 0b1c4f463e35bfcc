import type { AsyncLocalStorage } from 'node:async_hooks'
import type { Frame } from '@unplugin-sage/core/observe'
import type { Activation } from './activation.ts'
import type { Hooks } from './hooks.ts'
import type { Observation } from './observation.ts'
import type { Recorder } from './recorder.ts'

/** On whose behalf some code runs. */
export interface Context {
  readonly recorder: Recorder
  /** Absent outside every operation, and where the caller is unknown. */
  readonly frame: Frame | undefined
  readonly isUnknown: boolean
  /** The frame's code did not choose what runs here, so its calls need no permission from it. */
  readonly isUnasked: boolean
  /** The call gave a promise, so its work may well go on after it has ended. */
  outlivesCall: boolean
}

/** An inline function that is anchored to an operation and handed to an engine. */
export interface Product {
  readonly hooks: Hooks
  readonly operation: string
  readonly receiver: unknown
}

/** An engine may be about to run this product: for a read that was entered, or unasked. */
export interface Computation {
  readonly operation: string
  readonly request: Activation | undefined
}

interface State {
  /** The top of the JavaScript stack, as far as instrumented code goes. */
  current: Activation | undefined
  /** Carries a context through code that is not instrumented. Browsers have none. */
  readonly storage: AsyncLocalStorage<Context | undefined> | undefined
  readonly observations: Set<Observation>
  readonly installed: Map<string, Hooks>
  latest: Hooks | undefined
  readonly products: WeakMap<object, Product>
  computation: Computation | undefined
  /** Whether a framework is rendering a template, which is not instrumented. */
  isRendering: (() => unknown) | undefined
  /** By crate, a built file that it was loaded from, unless some module of it is instrumented. */
  readonly builtFiles: Map<string, string | undefined>
}

function createState(): State {
  const asyncHooks = globalThis.process?.getBuiltinModule?.('node:async_hooks')
  const storage = asyncHooks && new asyncHooks.AsyncLocalStorage<Context | undefined>()
  return {
    current: undefined,
    storage: canEnter(storage) ? storage : undefined,
    observations: new Set(),
    installed: new Map(),
    latest: undefined,
    products: new WeakMap(),
    computation: undefined,
    isRendering: undefined,
    builtFiles: new Map(),
  }
}

/** Some edge runtimes have the class, and throw from this method. */
function canEnter(storage: State['storage']): boolean {
  try {
    storage?.enterWith(undefined)
    storage?.disable()
    return true
  } catch {
    return false
  }
}

/** A program may load this file several times: bundled, optimised and external. All are one. */
const KEY = Symbol.for('unplugin-sage.runtime.1')

export const state: State = ((globalThis as { [KEY]?: State })[KEY] ??= createState())

export function contextOf(recorder: Recorder, frame?: Frame, isUnknown = false): Context {
  return { recorder, frame, isUnknown, isUnasked: false, outlivesCall: false }
}

export function unaskedIn({ recorder, frame }: Context): Context {
  return { recorder, frame, isUnknown: false, isUnasked: true, outlivesCall: false }
}
