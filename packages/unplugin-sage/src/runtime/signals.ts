/** The adapter for `@preact/signals-core`. */
import { Activation } from './activation.ts'
import { currentContext } from './attribution.ts'
import { type Computation, type Context, type Product, state } from './state.ts'

/** The module's namespace, as `import * as signals` gives it. */
interface Signals {
  readonly Computed: { readonly prototype: object }
  readonly Effect: { readonly prototype: object }
}

type Method = (this: object) => unknown

/** The short names that the library's builds give `_refresh` and `_callback` for its bindings. */
const REFRESH = 'h'
const RUN_EFFECT = 'c'

const ADAPTED = Symbol.for('unplugin-sage.signals.1')

/**
 * Makes each read of an annotated `computed` a call, cached or not, and each run of one or of an
 * annotated `effect` that nobody asked for a revalidation. Returns a function that undoes it.
 */
export function observeSignals(signals: Signals): () => void {
  const computed = signals?.Computed?.prototype as { [ADAPTED]?: () => void } | undefined
  if (computed?.[ADAPTED]) return computed[ADAPTED]

  const effect = signals?.Effect?.prototype
  const value = computed && Object.getOwnPropertyDescriptor(computed, 'value')
  const refresh = computed && Object.getOwnPropertyDescriptor(computed, REFRESH)
  const runEffect = effect && Object.getOwnPropertyDescriptor(effect, RUN_EFFECT)
  if (!value || !refresh || !runEffect) {
    throw new TypeError("observeSignals needs `import * as signals from '@preact/signals-core'`")
  }

  const undo = (): void => {
    Object.defineProperties(computed, { value, [REFRESH]: refresh })
    Object.defineProperty(effect, RUN_EFFECT, runEffect)
    delete computed[ADAPTED]
  }
  Object.defineProperties(computed, {
    value: { get: reading((value as { get: Method }).get) },
    [REFRESH]: { value: refreshing(refresh.value as Method) },
    [ADAPTED]: { value: undo, configurable: true },
  })
  Object.defineProperty(effect, RUN_EFFECT, { value: runningEffect(runEffect.value as Method) })
  return undo
}

const products = new WeakMap<object, Product | undefined>()
/** Who last asked for a computation. One that is no operation works for them. */
const requesters = new WeakMap<object, Context | undefined>()
/** The read whose refresh comes next. */
let pending: { node: object; request: Activation | undefined } | undefined

function productOf(node: object): Product | undefined {
  if (!products.has(node)) {
    const found = Object.values(node).map((field) => state.products.get(field as object))
    products.set(node, found.find(Boolean))
  }
  return products.get(node)
}

function reading(read: Method): Method {
  return function () {
    const product = productOf(this)
    const request = product?.hooks.enter(product.operation, product.receiver)
    if (request?.context?.frame) request.context.frame.isCached = true
    if (!product) requesters.set(this, currentContext())

    pending = { node: this, request }
    try {
      return read.call(this)
    } finally {
      pending = undefined
      request?.exit()
    }
  }
}

function refreshing(refresh: Method): Method {
  return function () {
    const read = pending?.node === this ? pending : undefined
    if (read) pending = undefined

    const product = productOf(this)
    if (!product) return read ? refresh.call(this) : forRequester(this, refresh)
    return during({ operation: product.operation, request: read?.request }, this, refresh)
  }
}

function runningEffect(run: Method): Method {
  return function () {
    if (!requesters.has(this)) {
      requesters.set(this, currentContext())
      return run.call(this)
    }

    const product = productOf(this)
    if (!product) return forRequester(this, run)
    return during({ operation: product.operation, request: undefined }, this, run)
  }
}

function during(computation: Computation, node: object, work: Method): unknown {
  const outer = state.computation
  state.computation = computation
  try {
    return work.call(node)
  } finally {
    state.computation = outer
  }
}

/** Whoever changed a signal did not ask for this, and is not the caller of what it calls. */
function forRequester(node: object, work: Method): unknown {
  const requester = requesters.get(node)
  const here = currentContext()
  if (requester?.recorder.isActive && requester.recorder === (here ?? requester).recorder) {
    return new Activation(requester, true).run(() => work.call(node))
  }
  const unknown = here && { ...here, frame: undefined, isUnknown: true }
  return new Activation(unknown, true).run(() => work.call(node))
}
