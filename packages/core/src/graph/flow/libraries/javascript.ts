/** The language's own functions, and the helpers that wrap a function. */
import { firstTime } from '../../../util/index.ts'
import { type Flow, type Library, type Model, namesOf, tableOf } from '../library.ts'
import { TRAPS } from '../members.ts'
import { EACH, NONE, PRIMITIVE, UNKNOWN, type Value, type Values } from '../state.ts'
import { doubted, isFunction, union, unionOf } from '../values.ts'
import {
  COLLECTION_FUNCTIONS,
  COLLECTION_METHODS,
  iterateMaps,
  pairs,
  storePairs,
} from './collections.ts'
import { COMPONENT_FUNCTIONS, MODULE_ENTRIES, renderClass, spreadAttributes } from './components.ts'
import { EMITTER_FUNCTIONS, EMITTER_METHODS } from './emitters.ts'
import { HTTP_CLIENT_FUNCTIONS } from './http-clients.ts'
import { inject, INJECTION_FUNCTIONS, provide } from './injection.ts'
import {
  allArguments,
  argument,
  bound,
  forwards,
  ignores,
  listOf,
  nativeOf,
  returnsFirst,
  without,
  wraps,
} from './models.ts'
import { QUERY_FUNCTIONS, QUERY_METHODS } from './queries.ts'
import { REF_FUNCTIONS } from './refs.ts'
import { SVELTE_STORE_FUNCTIONS } from './svelte-stores.ts'
import { VUE_OPTION_FUNCTIONS } from './vue-options.ts'

const NO_ARGUMENTS = { args: [] }
/** So deep, `JSON.stringify` is taken to look for `toJSON`. */
const JSON_DEPTH = 4

const ownedByProject = (values: Values): Values => values.filter(({ thing }) => thing.maker)

/** The values of own members, once their getters have run. */
function valuesOf(flow: Flow, objects: Values): Values {
  return unionOf(
    objects.map(({ thing, doubt }) => {
      if (!thing.maker || thing.kind === 'foreign') return flow.each([thing.as(doubt)])
      const holders = thing.kind === 'module' ? [...flow.heap.lineageOf(thing)] : [thing]
      const named = holders.flatMap((holder) =>
        flow.heap
          .keysOf(holder)
          .map((key) => flow.get(holder.alone, typeof key === 'string' ? key : key.alone)),
      )
      const open = flow.heap.parentsOf(thing).some((parent) => !parent.thing.maker) ? UNKNOWN : NONE
      return doubted(unionOf([...named, flow.heap.othersOf(thing), open]), doubt || EACH)
    }),
  )
}

function define(flow: Flow, objects: Values, keys: Values | string, descriptors: Values): void {
  const own = ownedByProject(descriptors)
  flow.set(objects, keys, flow.get(own, 'value'))
  for (const [part, accessor] of (['get', 'set'] as const).entries()) {
    const functions = flow.get(own, accessor).filter(isFunction)
    if (functions.length === 0) continue
    const native = nativeOf(flow, forwards, functions, part, functions[0].thing)
    native[0].thing.accessor = accessor
    flow.set(objects, keys, native)
  }
}

function defineAll(flow: Flow, objects: Values, descriptors: Values): Values {
  for (const { thing } of ownedByProject(descriptors)) {
    for (const key of flow.heap.keysOf(thing)) {
      define(flow, objects, typeof key === 'string' ? key : key.alone, flow.heap.own(thing, key))
    }
  }
  return objects
}

function inherit(flow: Flow, objects: Values, parents: Values): Values {
  for (const { thing } of ownedByProject(objects)) flow.heap.inherit(thing, parents)
  return objects
}

const toPrimitive: Model = ({ receiver }, flow) => {
  flow.runMember(receiver!, 'toString', NO_ARGUMENTS)
  flow.runMember(receiver!, 'valueOf', NO_ARGUMENTS)
  return PRIMITIVE
}

const trap =
  (name: string): Model =>
  (_call, flow, self) =>
    flow.runMember(flow.heap.own(self, TRAPS), name, { args: [], rest: UNKNOWN })

const FUNCTIONS = tableOf({
  'Object.assign': (call, flow) => {
    const target = argument(call, 0)
    // A copy is made in an object that nothing else knows, so the sources may as well be known.
    const objects =
      ownedByProject(target).length > 0 ? target : union(target, flow.make('object').alone)
    flow.copy(objects, allArguments(call, 1))
    return objects
  },
  'Object.create': (call, flow) => {
    const made = flow.make('object', 2)
    made.isEmpty = true
    return defineAll(flow, inherit(flow, made.alone, argument(call, 0)), argument(call, 1))
  },
  'Object.setPrototypeOf Reflect.setPrototypeOf': (call, flow) =>
    inherit(flow, argument(call, 0), argument(call, 1)),
  'util.inherits': (call, flow) =>
    inherit(
      flow,
      flow.get(argument(call, 0), 'prototype'),
      flow.get(argument(call, 1), 'prototype'),
    ),
  'Object.getPrototypeOf Reflect.getPrototypeOf': (call, flow) =>
    unionOf(
      argument(call, 0).map(({ thing }) => (thing.maker ? flow.heap.parentsOf(thing) : UNKNOWN)),
    ),
  'Object.defineProperty Reflect.defineProperty': (call, flow) => {
    define(flow, argument(call, 0), argument(call, 1), argument(call, 2))
    return argument(call, 0)
  },
  'Object.defineProperties': (call, flow) => defineAll(flow, argument(call, 0), argument(call, 1)),
  'Object.getOwnPropertyDescriptor Reflect.getOwnPropertyDescriptor': (call, flow) => {
    const descriptor = flow.make('object')
    flow.heap.store(descriptor, 'value', flow.get(argument(call, 0), argument(call, 1)))
    return descriptor.alone
  },
  'Object Object.freeze Object.seal Object.preventExtensions': returnsFirst,
  'Object.values': (call, flow) => listOf(flow, valuesOf(flow, argument(call, 0))),
  'Object.entries': (call, flow) => pairs(flow, valuesOf(flow, argument(call, 0))),
  'Object.fromEntries': (call, flow) => {
    const object = flow.make('object').alone
    storePairs(flow, object, argument(call, 0))
    return object
  },
  'Reflect.get': (call, flow) => flow.get(argument(call, 0), argument(call, 1)),
  'Reflect.set': (call, flow) => {
    flow.set(argument(call, 0), argument(call, 1), argument(call, 2))
    return PRIMITIVE
  },
  'Reflect.apply': (call, flow) =>
    flow.run(argument(call, 0), { ...flow.spread(argument(call, 2)), receiver: argument(call, 1) }),
  'Reflect.construct': (call, flow) =>
    flow.run(argument(call, 0), { ...flow.spread(argument(call, 1)), kind: 'new' }),
  Proxy: (call, flow) => {
    const proxy = flow.make('object')
    flow.heap.store(proxy, TRAPS, argument(call, 1))
    return inherit(flow, proxy.alone, argument(call, 0))
  },
  'JSON.stringify': (call, flow, self) => {
    const isNew = firstTime<Value>()
    let level = argument(call, 0)
    for (let depth = 0; depth < JSON_DEPTH && level.length > 0; depth++) {
      level = ownedByProject(depth === 0 ? level : valuesOf(flow, level)).filter(
        (one) => !isFunction(one) && isNew(one) && flow.heap.isCarrier(one.thing),
      )
      flow.runMember(level, 'toJSON', NO_ARGUMENTS)
    }
    flow.unmodelled(without(call, 1), self)
    return PRIMITIVE
  },
  'String Number': (call, flow) =>
    union(PRIMITIVE, flow.runMember(argument(call, 0), '@@toPrimitive', NO_ARGUMENTS)),
  'Symbol.for': returnsFirst,
  [`Boolean Array.isArray Object.keys Object.is Object.hasOwn Object.getOwnPropertyNames
    Reflect.has Reflect.ownKeys structuredClone clearTimeout clearInterval
    console.log console.info console.warn console.error console.debug`]: ignores,
  'util.promisify util.callbackify util.deprecate': wraps,
})

const WRAPPERS = [...namesOf('debounce throttle memoize once')].flatMap((name) =>
  tableOf({
    [`lodash.${name} lodash/${name} lodash-es.${name} lodash-es/${name} es-toolkit.${name}`]: wraps,
  }),
)

/** Only the project's functions, and those in a table, are known to have the language's own. */
const ofFunctions =
  (model: Model): Model =>
  (call, flow, self) =>
    call.receiver!.every(
      (one) => isFunction(one) || (one.thing.kind === 'external' && one.thing.isCarrier),
    )
      ? model(call, flow, self)
      : flow.unmodelled(call, self)

const METHODS = tableOf({
  call: ofFunctions((call, flow) =>
    flow.run(call.receiver!, { ...without(call, 1), receiver: argument(call, 0) }),
  ),
  apply: ofFunctions((call, flow) =>
    flow.run(call.receiver!, { ...flow.spread(argument(call, 1)), receiver: argument(call, 0) }),
  ),
  bind: ofFunctions((call, flow) =>
    bound(flow, call.receiver!, argument(call, 0), call.args.slice(1)),
  ),
  'hasOwnProperty has delete': ignores,
})

function iterate(objects: Values, flow: Flow): Values {
  const iterators = union(
    flow.runMember(objects, '@@iterator', NO_ARGUMENTS),
    flow.runMember(objects, '@@asyncIterator', NO_ARGUMENTS),
  )
  const lists = iterators.filter(({ thing }) => thing.kind === 'list' || !thing.maker)
  const steps = flow.runMember(ownedByProject(iterators), 'next', NO_ARGUMENTS)
  flow.runMember(ownedByProject(iterators), 'return', NO_ARGUMENTS)
  return unionOf([flow.each(lists), flow.get(steps, 'value'), iterateMaps(flow, objects)])
}

export const JAVASCRIPT: Library = {
  language: 'typescript',
  functions: new Map([
    ...FUNCTIONS,
    ...WRAPPERS,
    ...COLLECTION_FUNCTIONS,
    ...EMITTER_FUNCTIONS,
    ...HTTP_CLIENT_FUNCTIONS,
    ...COMPONENT_FUNCTIONS,
    ...QUERY_FUNCTIONS,
    ...REF_FUNCTIONS,
    ...SVELTE_STORE_FUNCTIONS,
    ...VUE_OPTION_FUNCTIONS,
    ...INJECTION_FUNCTIONS,
  ]),
  methods: new Map([...METHODS, ...COLLECTION_METHODS, ...EMITTER_METHODS, ...QUERY_METHODS]),
  implicit: new Map(
    tableOf({
      '@@toPrimitive': toPrimitive,
      '@@attributes': spreadAttributes,
      '@@has': trap('has'),
      '@@delete': trap('deleteProperty'),
    }),
  ),
  literals: new Map([['provide', provide]]),
  iterate,
  renderClass,
  inject,
  moduleEntries: MODULE_ENTRIES,
  commonNames: new Set([
    ...COLLECTION_METHODS.map(([name]) => name),
    ...namesOf('get set has delete clear keys toString valueOf'),
  ]),
  invokers: namesOf('call apply bind'),
  listMethods: 'Array.prototype',
  classKey: 'constructor',
  nameKey: 'name',
  globalObjects: ['globalThis', 'window', 'self', 'global'],
  takeKeys: namesOf(`get set on once addListener addEventListener emit emitAsync dispatchEvent`),
  fillReceiver: namesOf('push unshift add splice set on once addListener addEventListener'),
  fillArgument: namesOf('assign defineProperty defineProperties setPrototypeOf'),
}
