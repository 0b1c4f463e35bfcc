/** JavaScript's arrays, sets, maps and promises. A promise is taken for its value. */
import { HIDDEN } from '../heap.ts'
import { type Call, type Flow, type Model, tableOf } from '../library.ts'
import { CHOICE, EACH, NONE, PRIMITIVE, UNKNOWN, type Values } from '../state.ts'
import { areInert, doubted, union, unionOf } from '../values.ts'
import {
  allArguments,
  argument,
  callBack,
  callLater,
  ignores,
  listOf,
  nativeOf,
  returnsFirst,
  targetOf,
} from './models.ts'

/** A map keeps its entries apart from its members. */
const ENTRIES = `${HIDDEN}entries`

const elements = (call: Call, flow: Flow): Values => flow.each(call.receiver!)

/** Runs the callback on each element. */
const visit = (call: Call, flow: Flow): Values =>
  callBack(flow, argument(call, 0), elements(call, flow))

const isList = ({ thing }: Values[number]): boolean => thing.kind === 'list'

const flattened = (flow: Flow, values: Values): Values =>
  union(
    values.filter((one) => !isList(one)),
    flow.each(values.filter(isList)),
  )

function adds(from: number): Model {
  return (call, flow, self) => {
    if (self.kind !== 'list') return flow.unmodelled(call, self)
    flow.set(call.receiver!, PRIMITIVE, allArguments(call, from))
    return call.receiver!
  }
}

const ARRAY_METHODS: Record<string, Model> = {
  'push unshift add fill': adds(0),
  splice: (call, flow, self) =>
    union(adds(2)(call, flow, self), listOf(flow, elements(call, flow))),
  'forEach some every findIndex findLastIndex': (call, flow) => (visit(call, flow), PRIMITIVE),
  map: (call, flow) => listOf(flow, visit(call, flow)),
  flatMap: (call, flow) => listOf(flow, flattened(flow, visit(call, flow))),
  filter: (call, flow) => (visit(call, flow), listOf(flow, doubted(elements(call, flow), CHOICE))),
  'find findLast': (call, flow) => (visit(call, flow), doubted(elements(call, flow), CHOICE)),
  'pop shift at': (call, flow) => doubted(elements(call, flow), CHOICE),
  'sort toSorted reverse toReversed values': (call, flow) => {
    callBack(flow, argument(call, 0), elements(call, flow), elements(call, flow))
    return call.receiver!
  },
  slice: (call, flow) =>
    listOf(
      flow,
      call.args.length > 0 ? doubted(elements(call, flow), CHOICE) : elements(call, flow),
    ),
  'concat with toSpliced': (call, flow) =>
    listOf(flow, union(elements(call, flow), flattened(flow, allArguments(call)))),
  flat: (call, flow) => listOf(flow, flattened(flow, elements(call, flow))),
  entries: (call, flow) => pairs(flow, elements(call, flow)),
  'reduce reduceRight': (call, flow) => {
    const sums = flow.make('list')
    const each = elements(call, flow)
    const start = call.args.length > 1 ? argument(call, 1) : each
    const sum = union(start, doubted(flow.heap.othersOf(sums), EACH))
    const result = callBack(flow, argument(call, 0), sum, each)
    flow.heap.store(sums, undefined, result)
    return union(call.args.length > 1 ? NONE : start, result)
  },
  next: (call, flow, self) => {
    if (self.kind !== 'list') return flow.unmodelled(call, self)
    const step = flow.make('object')
    flow.heap.store(step, 'value', doubted(elements(call, flow), CHOICE))
    return step.alone
  },
  join: (call, flow) => (
    flow.runMember(elements(call, flow), '@@toPrimitive', { args: [] }),
    PRIMITIVE
  ),
  'includes indexOf lastIndexOf': ignores,
}

export function pairs(flow: Flow, values: Values, keys = NONE): Values {
  if (values.length > 0 && areInert(values) && keys.length === 0) return UNKNOWN
  const pair = flow.make('list', 1)
  pair.isEntry = true
  flow.heap.store(pair, '0', union(PRIMITIVE, keys))
  flow.heap.store(pair, '1', values)
  return listOf(flow, pair.alone)
}

export const COLLECTION_METHODS = [
  // A library's own `map` takes other arguments.
  ...tableOf(ARRAY_METHODS).map(([name, model]): [string, Model] => [
    name,
    (call, flow, self) =>
      self.kind === 'external' ? flow.unmodelled(call, self) : model(call, flow, self),
  ]),
  ...tableOf({
    // oxlint-disable-next-line unicorn/no-thenable -- A table of names is never awaited.
    then: (call, flow) =>
      union(callLater(flow, argument(call, 0), call.receiver!), callLater(flow, argument(call, 1))),
    catch: (call, flow) => union(call.receiver!, callLater(flow, argument(call, 0))),
    finally: (call, flow) => (callLater(flow, argument(call, 0)), call.receiver!),
    deref: (call) => call.receiver!,
  }),
]

/** What a constructor makes, or the instance of a subclass that calls it. */
function constructed(call: Call, flow: Flow, base: string): Values {
  if (call.kind !== 'new') return call.receiver ?? NONE
  const made = flow.make('object')
  made.isEmpty = true
  flow.heap.inherit(made, flow.external(`${base}.prototype`).alone)
  return made.alone
}

export function storePairs(flow: Flow, object: Values, list: Values): void {
  for (const pair of flow.each(list)) {
    flow.set(object, flow.get(pair.thing.alone, '0'), flow.get(pair.thing.alone, '1'))
  }
}

const entriesOf = (flow: Flow, maps: Values): Values =>
  flow.get(maps, ENTRIES).filter(({ thing }) => thing.maker)

const valuesOf = (flow: Flow, maps: Values): Values =>
  unionOf(
    entriesOf(flow, maps).map(({ thing, doubt }) => doubted(flow.heap.allOf(thing), doubt || EACH)),
  )

/** Those that are objects or functions. */
function keysOf(flow: Flow, maps: Values): Values {
  const keys = entriesOf(flow, maps).flatMap(({ thing }) => flow.heap.keysOf(thing))
  return keys.flatMap((key) => (typeof key === 'string' ? [] : key.as(EACH)))
}

/** The pairs of the maps among these. */
export function iterateMaps(flow: Flow, objects: Values): Values {
  return entriesOf(flow, objects).length > 0
    ? flow.each(pairs(flow, valuesOf(flow, objects), keysOf(flow, objects)))
    : NONE
}

const MAP_METHODS: Record<string, Model> = {
  get: (call, flow) => flow.get(entriesOf(flow, call.receiver!), argument(call, 0)),
  set: (call, flow) => {
    flow.set(entriesOf(flow, call.receiver!), argument(call, 0), argument(call, 1))
    return call.receiver!
  },
  values: (call, flow) => listOf(flow, valuesOf(flow, call.receiver!)),
  entries: (call, flow) =>
    pairs(flow, valuesOf(flow, call.receiver!), keysOf(flow, call.receiver!)),
  keys: (call, flow) => listOf(flow, union(UNKNOWN, keysOf(flow, call.receiver!))),
  forEach: (call, flow) =>
    callBack(
      flow,
      argument(call, 0),
      valuesOf(flow, call.receiver!),
      union(UNKNOWN, keysOf(flow, call.receiver!)),
    ),
  'has delete clear': ignores,
}

const resolve: Model = (call, flow, self) => {
  flow.set(targetOf(flow, self), PRIMITIVE, argument(call, 0))
  return NONE
}

/** As in `Array.prototype.slice.call(arguments)`. */
const BORROWED = tableOf(ARRAY_METHODS, 'Array.prototype.').map(
  ([name, model]): [string, Model] => [
    name,
    (call, flow) =>
      unionOf(
        (call.receiver ?? UNKNOWN).map((one) =>
          model({ ...call, receiver: [one] }, flow, one.thing),
        ),
      ),
  ],
)

export const COLLECTION_FUNCTIONS = [
  ...BORROWED,
  ...tableOf(MAP_METHODS, 'Map.prototype.'),
  ...tableOf(MAP_METHODS, 'WeakMap.prototype.'),
  ...tableOf({
    'Map WeakMap': (call, flow) => {
      const map = constructed(call, flow, 'Map')
      const entries = flow.make('object', 2).alone
      flow.set(map, ENTRIES, entries)
      storePairs(flow, entries, argument(call, 0))
      return map
    },
    'Set WeakSet Array': (call, flow) => {
      const list = flow.make('list')
      list.isEmpty = true
      flow.heap.store(list, undefined, flow.each(argument(call, 0)), flow.place)
      return list.alone
    },
    'Array.from Array.fromAsync': (call, flow) => {
      const each = flow.each(argument(call, 0))
      return listOf(flow, call.args.length > 1 ? callBack(flow, argument(call, 1), each) : each)
    },
    'Array.of': (call, flow) => listOf(flow, allArguments(call)),
    Promise: (call, flow) => {
      const settled = flow.make('list')
      callBack(flow, argument(call, 0), nativeOf(flow, resolve, settled.alone, 1))
      return flow.heap.othersOf(settled)
    },
    'Promise.resolve Promise.all WeakRef': returnsFirst,
    'Promise.race Promise.any': (call, flow) => doubted(flow.each(argument(call, 0)), CHOICE),
    'Promise.allSettled': (call, flow) => {
      const outcome = flow.make('object', 1)
      flow.heap.store(outcome, 'value', flow.each(argument(call, 0)))
      return listOf(flow, outcome.alone)
    },
  }),
]
