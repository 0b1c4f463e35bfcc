/** Listeners by the name of their event: `EventEmitter`, `EventTarget`, mitt and their like. */
import { HIDDEN } from '../heap.ts'
import { type Call, type Flow, type Model, tableOf } from '../library.ts'
import { ESCAPED } from '../members.ts'
import { CHOICE, EACH, MAYBE, UNKNOWN, type Values } from '../state.ts'
import { doubted, isFunction, union, unionOf } from '../values.ts'
import { allArguments, argument, callLater, ignores, without } from './models.ts'

const EVERY_LISTENER = `${HIDDEN}listeners`
/** For a name that is not known, or a wildcard. */
const ANY_EVENT = `${HIDDEN}on`
const REMOVED = `${HIDDEN}removed`
const EVENT_TYPE = `${HIDDEN}type`

/** Absent if the event may be any. */
function keysOf(names: Values): string[] | undefined {
  const isKnown = names.every(
    ({ thing: { kind, name }, doubt }) =>
      kind !== 'opaque' && kind !== 'data' && doubt < MAYBE && !name.includes('*'),
  )
  if (!isKnown || names.length === 0) return undefined
  return names.map(({ thing }) => `${ANY_EVENT} ${thing.kind === 'text' ? thing.name : thing.id}`)
}

export function listen(flow: Flow, emitters: Values, names: Values, listeners: Values): void {
  const keys = keysOf(names) ?? [ANY_EVENT]
  for (const key of keys) {
    flow.set(emitters, key, doubted(listeners, keys.length > 1 ? CHOICE : EACH))
  }
  flow.set(emitters, EVERY_LISTENER, listeners)
}

function emit(flow: Flow, emitters: Values, names: Values, call: Call): Values {
  const find = (key: string): Values => flow.get(emitters, key).filter(isFunction)
  const keys = keysOf(names)
  const listeners = keys
    ? union(
        doubted(unionOf(keys.map(find)), keys.length > 1 ? CHOICE : EACH),
        doubted(find(ANY_EVENT), MAYBE),
      )
    : doubted(find(EVERY_LISTENER), MAYBE)
  const removed = new Set(find(REMOVED).map(({ thing }) => thing))
  flow.run(
    listeners.map((one) => (removed.has(one.thing) ? doubted([one], MAYBE)[0] : one)),
    call,
  )
  return UNKNOWN
}

const on: Model = (call, flow, self) => {
  const given = allArguments(call, 1)
  const listeners = union(
    given,
    flow.get(
      given.filter(({ thing }) => thing.maker),
      'handleEvent',
    ),
  ).filter(isFunction)
  if (listeners.length === 0) return flow.unmodelled(call, self)

  listen(flow, call.receiver!, argument(call, 0), listeners)
  callLater(flow, listeners)
  return call.receiver!
}

/** Any other method of a library's emitter may fire an event, as `end` of a stream does. */
const onAny: Model = (call, flow, self) => {
  if (self.kind === 'foreign') {
    flow.heap.store(self, ESCAPED, allArguments(call, 1).filter(isFunction), flow.place)
  }
  return on(call, flow, self)
}

/** In the DOM, a method fires the event of its name. */
const fires =
  (name: string): Model =>
  (call, flow, self) => {
    emit(flow, call.receiver!, flow.text(name), { args: [] })
    return flow.unmodelled(call, self)
  }

export const EMITTER_METHODS = tableOf({
  addEventListener: on,
  ...Object.fromEntries(['abort', 'click', 'focus', 'blur'].map((name) => [name, fires(name)])),
  'on once addListener prependListener prependOnceListener $on $once': onAny,
  'emit emitAsync $emit': (call, flow) =>
    emit(flow, call.receiver!, argument(call, 0), without(call, 1)),
  dispatchEvent: (call, flow) =>
    emit(flow, call.receiver!, flow.get(argument(call, 0), EVENT_TYPE), { args: call.args }),
  // One that is taken off as modules load may never be there.
  'off removeListener removeEventListener $off': (call, flow) => {
    if (flow.heap.frame.isWiring) flow.set(call.receiver!, REMOVED, argument(call, 1))
    return UNKNOWN
  },
  'removeAllListeners listenerCount setMaxListeners': ignores,
})

const emitter: Model = (_call, flow) => {
  const made = flow.make('foreign')
  made.isEmpty = true
  return made.alone
}

const event: Model = (call, flow) => {
  const made = call.kind === 'new' ? flow.make('object').alone : (call.receiver ?? UNKNOWN)
  flow.set(made, EVENT_TYPE, argument(call, 0))
  flow.copy(made, argument(call, 1))
  return made
}

export const EMITTER_FUNCTIONS = tableOf({
  'EventTarget events events.EventEmitter eventemitter3 eventemitter3.EventEmitter mitt': emitter,
  'Event CustomEvent': event,
})
