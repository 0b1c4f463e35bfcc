/** The adapter for `@preact/signals-core`. */
import { Activation } from './activation.ts'
import { currentContext, unknownIn } from './attribution.ts'
import { type InlineOperation, inlineOperations } from './hooks.ts'
import type { Context } from './recorder.ts'
import { type Computation, state } from './state.ts'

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

interface Prototype {
  [REFRESH]?: Method
  [RUN_EFFECT]?: Method
  [ADAPTED]?: () => void
}

/**
 * Makes each read of an annotated `computed` a call, cached or not, and each run of one or of an
 * annotated `effect` that nobody asked for a revalidation. Returns a function that undoes it.
 */
export function observeSignals(signals: Signals): () => void {
  const computed = signals?.Computed?.prototype as Prototype | undefined
  if (computed?.[ADAPTED]) return computed[ADAPTED]

  const effect = signals?.Effect?.prototype as Prototype | undefined
  const read = (computed && Object.getOwnPropertyDescriptor(computed, 'value')) as { get?: Method }
  const [refresh, runEffect] = [computed?.[REFRESH], effect?.[RUN_EFFECT]]
  if (!computed || !effect || !read?.get || !refresh || !runEffect) {
    throw new TypeError("observeSignals needs `import * as signals from '@preact/signals-core'`")
  }

  const undo = (): void => {
    computed[REFRESH] = refresh
    effect[RUN_EFFECT] = runEffect
    delete computed[ADAPTED]
  }
  computed[REFRESH] = refreshing(refresh, read.get)
  effect[RUN_EFFECT] = runningEffect(runEffect)
  return (computed[ADAPTED] = undo)
}

const operationsByNode = new WeakMap<object, InlineOperation | undefined>()
/** Who last read each node. A computation that is no operation runs on that reader's behalf. */
const requesters = new WeakMap<object, Context | undefined>()
/** The read whose refresh comes next. */
let pending: { node: object; request: Activation | undefined } | undefined

function operationOf(node: object): InlineOperation | undefined {
  if (!operationsByNode.has(node)) {
    const found = Object.values(node).map((field) => inlineOperations.get(field as object))
    operationsByNode.set(node, found.find(Boolean))
  }
  return operationsByNode.get(node)
}

function asRead(node: Prototype, read: Method): unknown {
  if (!node[ADAPTED]) return read.call(node)

  const inline = operationOf(node)
  const request = inline?.hooks.enter(inline.operation, inline.receiver)
  if (request?.context?.frame) request.context.frame.isCached = true
  if (!inline) requesters.set(node, currentContext())

  pending = { node, request }
  try {
    return read.call(node)
  } finally {
    pending = undefined
    request?.exit()
  }
}

function refreshing(refresh: Method, getValue: Method): Method {
  return function adapted() {
    // The prototype's getter cannot be replaced. A first refresh is always part of a read, though,
    // and gives the instance a getter of its own for the later ones.
    if (!Object.hasOwn(this, 'value')) {
      Object.defineProperty(this, 'value', { get: () => asRead(this, getValue) })
      return asRead(this, adapted)
    }

    const read = pending?.node === this ? pending : undefined
    if (read) pending = undefined

    const inline = operationOf(this)
    if (!inline) return read ? refresh.call(this) : forRequester(this, refresh)
    return during({ operation: inline.operation, request: read?.request }, this, refresh)
  }
}

function runningEffect(run: Method): Method {
  return function () {
    if (!requesters.has(this)) {
      requesters.set(this, currentContext())
      return run.call(this)
    }

    const inline = operationOf(this)
    if (!inline) return forRequester(this, run)
    return during({ operation: inline.operation, request: undefined }, this, run)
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
  return new Activation(here && unknownIn(here), true).run(() => work.call(node))
}
