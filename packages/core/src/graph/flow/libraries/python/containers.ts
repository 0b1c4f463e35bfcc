/** Python's lists, tuples, sets and dictionaries, and the functions that go through them. */
import { cached } from '../../../../util/index.ts'
import { HIDDEN } from '../../heap.ts'
import { type Call, type Flow, type Model, tableOf } from '../../library.ts'
import {
  GUESS,
  CHOICE,
  EACH,
  MAYBE,
  NONE,
  PRIMITIVE,
  type Thing,
  UNKNOWN,
  type Value,
  type Values,
} from '../../state.ts'
import { areInert, isFunction, doubted, union, unionOf } from '../../values.ts'
import { allArguments, argument, ignores, listOf, returnsFirst } from '../models.ts'
import { isInstance, runSpecial, UNNAMED } from './attributes.ts'
import { apply, keyword, NO_ARGUMENTS, only } from './calls.ts'
import { enumKeys, fieldsOf, MEMBERS } from './classes.ts'

/** On a dictionary: the objects among its keys, and what makes a missing item. */
const KEYS = `${HIDDEN}keys`
const FACTORY = `${HIDDEN}default factory`
/** On an instance of a subclass of a container: the container. */
const CONTENTS = `${HIDDEN}contents`

const SEQUENCES =
  /^(?:builtins\.(?:list|set|tuple|frozenset)|collections\.(?:deque|UserList)|typing\.(?:List|Set)|queue\.\w*Queue)$/
const MAPPINGS =
  /^(?:builtins\.dict|collections\.(?:OrderedDict|defaultdict|UserDict)|typing\.(?:Dict|TypedDict))$/

const contentsOf = cached((_instance: Thing): { thing?: Thing } => ({}))

export const isContainer = ({ kind }: Thing): boolean => kind === 'list' || kind === 'object'

/** What holds an object's items. For what `vars` returns, that is the object whose attributes they are. */
export function storageOf({ thing, doubt }: Value, flow: Flow): Values {
  if (isContainer(thing)) return doubted(thing.home ?? thing.alone, doubt)
  if (!isInstance(thing) || doubt === GUESS) return NONE

  const owner = thing.home?.[0].thing ?? thing
  const bases = flow.heap.orderOf(owner).map(({ kind, name }) => (kind === 'external' ? name : ''))
  if (bases.includes('typing.TypedDict')) return [owner.as(doubt)]
  const isMapping = bases.some((name) => MAPPINGS.test(name))
  if (!isMapping && !bases.some((name) => SEQUENCES.test(name))) return NONE

  const made = (contentsOf(owner).thing ??= flow.heap.create(
    isMapping ? 'object' : 'list',
    '',
    owner.maker,
  ))
  flow.heap.store(owner, CONTENTS, made.alone)
  return doubted(flow.heap.lookup(owner, CONTENTS, []), doubt)
}

const storages = (flow: Flow, objects: Values): Values =>
  unionOf(objects.map((one) => storageOf(one, flow)))

/** Two objects may be equal keys, unless they are texts, functions or classes. */
export function keysOf(given: Values): Values {
  if (given.length > 0 && given.every(({ thing }) => enumKeys.has(thing))) {
    return unionOf(given.map(({ thing, doubt }) => doubted(enumKeys.get(thing)!, doubt)))
  }
  const isExact = ({ thing: { kind, name } }: Value): boolean =>
    kind === 'function' || kind === 'external' || (kind === 'text' && !name.startsWith(HIDDEN))
  return given.every(isExact) ? given : PRIMITIVE
}

/** What is stored in an opaque container is kept under such a name, apart from attributes. */
const lostKeys = (keys: Values): string[] =>
  keys.flatMap(({ thing }) => (thing.kind === 'text' ? `${HIDDEN}[${thing.name}` : []))

export function hash(flow: Flow, keys: Values): void {
  for (const key of keys) runSpecial(flow, key, '__hash__', NO_ARGUMENTS)
}

export function getItem(flow: Flow, object: Value, keys: Values): Values {
  const { heap } = flow
  const { thing, doubt } = object
  if (thing.kind === 'opaque') {
    return unionOf([UNKNOWN, ...lostKeys(keys).map((key) => heap.lostAs(key))])
  }
  // `Box[int]` is still `Box`.
  if (thing.routine || thing.kind === 'external') {
    return union([object], thing.routine ? NONE : UNKNOWN)
  }
  if (thing.kind === 'foreign') return flow.each([object])

  const storage = storageOf(object, flow)
  if (storage.length === 0) return isTuple(flow, thing) ? getField(flow, object, keys) : UNKNOWN
  hash(flow, keys)
  const factories = unionOf(storage.map((one) => heap.own(one.thing, FACTORY)))
  if (factories.length > 0) {
    setItem(flow, [object], keys, flow.run(factories, NO_ARGUMENTS, { doubt }))
  }
  const made = runSpecial(flow, object, '__missing__', { args: [keys] }) ?? NONE
  return union(itemsOf(flow, storage, keys), made)
}

const isTuple = (flow: Flow, thing: Thing): boolean =>
  thing.kind === 'instance' && (!thing.parents || flow.heap.lookup(thing, '_fields', []).length > 0)

/** A field by its position. */
export function getField(flow: Flow, object: Value, places: Values): Values {
  const names = fieldsOf(flow, object.thing)
  const name =
    places.length === 1 && places[0].thing.kind === 'text' && names[Number(places[0].thing.name)]
  if (name) return flow.get([object], name)
  return union(UNKNOWN, doubted(unionOf(names.map((one) => flow.get([object], one))), CHOICE))
}

/** Sets an attribute. Under an unknown name it could be any, so then only a function is worth it. */
export function store(flow: Flow, object: Value, names: Values, values: Values): void {
  const keys = keysOf(names)
  if (keys !== PRIMITIVE) return flow.set([object], keys, values)
  const functions = values.filter((one) => isFunction(one) && one.doubt < CHOICE)
  if (object.thing.maker && object.doubt < MAYBE && !flow.frame.isMerged) {
    flow.set([object], UNNAMED, functions)
  }
}

/** The attributes that `vars` shows are the object's own. */
function itemsOf(flow: Flow, storage: Values, given: Values): Values {
  const keys = keysOf(given)
  const isView = ({ thing }: Value): boolean => keys === PRIMITIVE && !isContainer(thing)
  const shown = doubted(valuesIn(flow, storage.filter(isView)), CHOICE)
  return union(
    flow.get(
      storage.filter((one) => !isView(one)),
      keys,
    ),
    shown,
  )
}

export function setItem(flow: Flow, objects: Values, keys: Values, values: Values): void {
  const { heap } = flow
  const storage = storages(flow, objects)
  flow.set(
    storage.filter(({ thing }) => isContainer(thing)),
    keysOf(keys),
    values,
  )
  for (const one of storage) if (!isContainer(one.thing)) store(flow, one, keys, values)
  const kept = keys.filter(({ thing }) => thing.maker)
  hash(flow, kept)
  for (const { thing } of storage) heap.store(thing, KEYS, kept)

  if (objects.some(({ thing }) => !thing.maker)) {
    const carriers = values.filter(({ thing }) => thing.maker && heap.isCarrier(thing))
    for (const key of lostKeys(keys)) heap.store(heap.lost, key, carriers, flow.place)
  }
}

function valuesIn(flow: Flow, storage: Values): Values {
  return unionOf(
    storage.map(({ thing, doubt }) => {
      const isOpen = isContainer(thing) && flow.heap.parentsOf(thing).length > 0
      return doubted(union(flow.heap.allOf(thing), isOpen ? UNKNOWN : NONE), doubt || EACH)
    }),
  )
}

function keysIn(flow: Flow, storage: Values): Values {
  const kept = storage.map(({ thing, doubt }) => doubted(flow.heap.own(thing, KEYS), doubt || EACH))
  return unionOf([PRIMITIVE, ...kept])
}

/** What a `for` gets of one of the project's objects that is no list. */
export function iterate(objects: Values, flow: Flow): Values {
  return unionOf(
    objects.map(({ thing, doubt }) => {
      // Several methods run, and each of them for certain.
      const object = thing.as(doubt || EACH)
      const iterators =
        runSpecial(flow, object, '__iter__', NO_ARGUMENTS) ??
        runSpecial(flow, object, '__aiter__', NO_ARGUMENTS)
      if (iterators) return unionOf(iterators.map((one) => nextOf(flow, one)))

      const storage = storageOf(object, flow)
      if (storage.length > 0) {
        return unionOf(
          storage.map((one) =>
            one.thing.kind === 'list' ? flow.each([one]) : keysIn(flow, [one]),
          ),
        )
      }
      if (!isInstance(thing)) {
        const members = flow.heap.own(thing, MEMBERS)
        return members.length > 0 ? members : UNKNOWN
      }
      return (
        runSpecial(flow, object, '__getitem__', { args: [PRIMITIVE] }) ??
        getItem(flow, object, PRIMITIVE)
      )
    }),
  )
}

function nextOf(flow: Flow, iterator: Value): Values {
  if (!isInstance(iterator.thing)) return flow.each([iterator])
  return (
    runSpecial(flow, iterator, '__next__', NO_ARGUMENTS) ??
    runSpecial(flow, iterator, '__anext__', NO_ARGUMENTS) ??
    UNKNOWN
  )
}

function advance(flow: Flow, iterators: Values): Values {
  flow.resume(iterators)
  return doubted(unionOf(iterators.map((one) => nextOf(flow, one))), CHOICE)
}

/** A list that may be filled later, so it is kept even if it has only data now. */
function newList(flow: Flow, elements: Values): Values {
  const list = flow.make('list')
  list.isEmpty = true
  flow.heap.store(list, undefined, elements, flow.place)
  return list.alone
}

/** A list of tuples, each of which has one of each of these. */
function rows(flow: Flow, columns: readonly Values[]): Values {
  if (columns.every((values) => values.length > 0 && areInert(values))) return UNKNOWN
  const row = flow.make('list', 1)
  row.isEntry = true
  columns.forEach((values, at) => flow.heap.store(row, String(at), values))
  return listOf(flow, row.alone)
}

/** As `dict.update` does: from a dictionary or from pairs, and from named arguments. */
export function update(flow: Flow, objects: Values, call: Call): void {
  const storage = storages(flow, objects)
  for (const source of argument(call, 0)) {
    const [inner = source] = storageOf(source, flow)
    if (inner.thing.kind !== 'list') {
      if (inner.thing.maker || isContainer(storage[0]?.thing ?? inner.thing)) {
        flow.copy(storage, [inner])
      }
      continue
    }
    for (const pair of flow.each([inner])) {
      const [key, value] = ['0', '1'].map((at) => getItem(flow, pair, flow.text(at)))
      setItem(flow, objects, key, value)
    }
  }
  for (const [name, values] of call.keywords ?? []) setItem(flow, objects, flow.text(name), values)
}

export function newDictionary(flow: Flow, call: Call): Values {
  const object = flow.make('object')
  object.isEmpty = true
  update(flow, object.alone, call)
  return object.alone
}

/** The attributes of an object, as a dictionary. */
export function viewOf(flow: Flow, objects: Values): Values {
  return unionOf(
    objects.map(({ thing, doubt }) => {
      if (!thing.maker || thing.kind === 'foreign') return UNKNOWN
      const view = flow.make('object', 3, thing)
      view.home = thing.alone
      view.isCarrier = true
      return [view.as(doubt)]
    }),
  )
}

export function append(flow: Flow, objects: Values, values: Values): Values {
  flow.set(storages(flow, objects), PRIMITIVE, values)
  return NONE
}

const elements = (call: Call, flow: Flow): Values => valuesIn(flow, storages(flow, call.receiver!))

/** No element keeps its place. */
const reorder: Model = (call, flow) => {
  const lists = storages(flow, call.receiver!).filter(({ thing }) => thing.kind === 'list')
  for (const { thing } of lists) flow.heap.store(thing, undefined, flow.heap.allOf(thing))
  return NONE
}

function lookUp(call: Call, flow: Flow): Values {
  const storage = storages(flow, call.receiver!)
  // A queue has `get`, and a list `pop`.
  if (storage.every(({ thing }) => thing.kind === 'list')) return takeOne(call, flow)
  const found = itemsOf(flow, storage, argument(call, 0))
  const isThere = found.length > 0 && found.every(({ doubt }) => doubt < CHOICE) && !areInert(found)
  return isThere ? found : union(found, doubted(argument(call, 1), CHOICE))
}

const takeOne = (call: Call, flow: Flow): Values => doubted(elements(call, flow), CHOICE)

function sortBy(flow: Flow, call: Call, each: Values): void {
  const keys = call.keywords?.has('key')
    ? apply(flow, keyword(call, 'key'), { args: [each] })
    : each
  for (const one of keys) runSpecial(flow, one, '__lt__', { args: [keys] })
}

const METHODS: Record<string, Model> = {
  add: (call, flow) => (
    hash(flow, argument(call, 0)),
    append(flow, call.receiver!, argument(call, 0))
  ),
  'append appendleft put put_nowait set set_result': (call, flow) =>
    append(flow, call.receiver!, argument(call, 0)),
  insert: (call, flow, self) => (
    reorder(call, flow, self),
    append(flow, call.receiver!, argument(call, 1))
  ),
  'extend extendleft': (call, flow) => append(flow, call.receiver!, flow.each(argument(call, 0))),
  update: (call, flow) => {
    const storage = storages(flow, call.receiver!)
    const sets = storage.filter(({ thing }) => thing.kind === 'list')
    if (sets.length < storage.length) update(flow, call.receiver!, call)
    return sets.length > 0 ? append(flow, sets, flow.each(allArguments(call))) : NONE
  },
  'get get_nowait': lookUp,
  'pop popleft': (call, flow, self) => (reorder(call, flow, self), lookUp(call, flow)),
  setdefault: (call, flow) => {
    setItem(flow, call.receiver!, argument(call, 0), argument(call, 1))
    return flow.get(storages(flow, call.receiver!), keysOf(argument(call, 0)))
  },
  'remove reverse rotate': reorder,
  sort: (call, flow, self) => (sortBy(flow, call, elements(call, flow)), reorder(call, flow, self)),
  'copy union difference intersection': (call, flow) =>
    call.args.length > 0
      ? newList(flow, union(elements(call, flow), flow.each(allArguments(call))))
      : call.receiver!,
  values: (call, flow) => listOf(flow, elements(call, flow)),
  keys: (call, flow) => listOf(flow, keysIn(flow, storages(flow, call.receiver!))),
  items: (call, flow) =>
    rows(flow, [keysIn(flow, storages(flow, call.receiver!)), elements(call, flow)]),
  popitem: (call, flow) => doubted(flow.each(rows(flow, [PRIMITIVE, takeOne(call, flow)])), CHOICE),
  'send throw close asend __next__': (call, flow) => advance(flow, call.receiver!),
  __getitem__: (call, flow) => flow.get(storages(flow, call.receiver!), keysOf(argument(call, 0))),
  __setitem__: (call, flow) => (
    setItem(flow, call.receiver!, argument(call, 0), argument(call, 1)),
    NONE
  ),
  'clear discard index count move_to_end empty qsize task_done reset': ignores,
}

export const CONTAINER_METHODS = tableOf(METHODS).map(([name, model]): [string, Model] => [
  name,
  only((receiver, flow) => storageOf(receiver, flow).length > 0, model),
])

const firstElements = (call: Call, flow: Flow): Values => flow.each(argument(call, 0))

export const CONTAINER_FUNCTIONS = tableOf({
  [`builtins.list builtins.set builtins.frozenset builtins.tuple builtins.reversed builtins.iter
    collections.deque weakref.WeakSet itertools.cycle`]: (call, flow) =>
    newList(flow, firstElements(call, flow)),
  'queue.Queue queue.SimpleQueue queue.LifoQueue queue.PriorityQueue asyncio.Queue contextvars.ContextVar':
    (call, flow) => newList(flow, keyword(call, 'default')),
  [`builtins.dict collections.OrderedDict weakref.WeakValueDictionary weakref.WeakKeyDictionary`]: (
    call,
    flow,
  ) => newDictionary(flow, call),
  'builtins.dict.fromkeys': (call, flow) => {
    const made = newDictionary(flow, NO_ARGUMENTS)
    setItem(flow, made, firstElements(call, flow), argument(call, 1))
    return made
  },
  'builtins.dict.__init__': (call, flow) => (update(flow, call.receiver!, call), NONE),
  'builtins.list.__init__': (call, flow) => append(flow, call.receiver!, firstElements(call, flow)),
  'collections.defaultdict': (call, flow) => {
    const made = newDictionary(flow, { args: call.args.slice(1), keywords: call.keywords })
    flow.heap.store(made[0].thing, FACTORY, argument(call, 0), flow.place)
    made[0].thing.isCarrier = true
    return made
  },
  'collections.ChainMap': (call) => allArguments(call),
  'types.MappingProxyType copy.copy copy.deepcopy': returnsFirst,
  'builtins.sorted': (call, flow) => {
    const each = firstElements(call, flow)
    sortBy(flow, call, each)
    return newList(flow, each)
  },
  'builtins.min builtins.max': (call, flow) => {
    const each = call.args.length > 1 ? allArguments(call) : firstElements(call, flow)
    sortBy(flow, call, each)
    return doubted(union(each, keyword(call, 'default')), CHOICE)
  },
  'builtins.next builtins.anext': (call, flow) =>
    union(advance(flow, argument(call, 0)), doubted(argument(call, 1), CHOICE)),
  'random.choice heapq.heappop': (call, flow) => doubted(firstElements(call, flow), CHOICE),
  'heapq.heappush bisect.insort': (call, flow) =>
    append(flow, argument(call, 0), argument(call, 1)),
  'builtins.enumerate': (call, flow) => rows(flow, [PRIMITIVE, firstElements(call, flow)]),
  'builtins.zip itertools.zip_longest itertools.product': (call, flow) =>
    call.rest
      ? flow.unmodelled(call, flow.external('builtins.zip'))
      : rows(
          flow,
          call.args.map((one) => flow.each(one)),
        ),
  'builtins.map': (call, flow) => {
    const args = call.args.slice(1).map((one) => flow.each(one))
    return listOf(flow, apply(flow, argument(call, 0), { args }))
  },
  'builtins.filter itertools.filterfalse itertools.takewhile itertools.dropwhile': (call, flow) => {
    const each = flow.each(argument(call, 1))
    apply(flow, argument(call, 0), { args: [each] })
    return listOf(flow, doubted(each, CHOICE))
  },
  'itertools.islice': (call, flow) => listOf(flow, doubted(firstElements(call, flow), CHOICE)),
  'itertools.chain': (call, flow) => listOf(flow, flow.each(allArguments(call))),
  'itertools.chain.from_iterable': (call, flow) =>
    listOf(flow, flow.each(firstElements(call, flow))),
  'functools.reduce': (call, flow) => {
    const sums = flow.make('list')
    const each = flow.each(argument(call, 1))
    const start = call.args.length > 2 ? argument(call, 2) : each
    const sum = union(start, doubted(flow.heap.othersOf(sums), EACH))
    const result = apply(flow, argument(call, 0), { args: [sum, each] })
    flow.heap.store(sums, undefined, result)
    return result
  },
})
