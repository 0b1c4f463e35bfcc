/** The standard library's ways to find, wrap and run a function. */
import { PREFIX } from '../../../../source/index.ts'
import { cached } from '../../../../util/index.ts'
import { HIDDEN } from '../../heap.ts'
import { type Call, type Flow, type Model, tableOf } from '../../library.ts'
import {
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
import { doubted, isFunction, union, unionOf } from '../../values.ts'
import {
  allArguments,
  argument,
  ignores,
  listOf,
  nativeOf,
  returnsFirst,
  targetOf,
  tupleOf,
  without,
} from '../models.ts'
import {
  BINDING_MODELS,
  isClass,
  isInstance,
  readMembers,
  runSpecial,
  UNNAMED,
} from './attributes.ts'
import { apply, keyword, NO_ARGUMENTS, only } from './calls.ts'
import { keysOf, store, viewOf } from './containers.ts'
import { calling, operate } from './operators.ts'

const ARGUMENTS = `${HIDDEN}arguments`
const KEYWORDS = `${HIDDEN}keywords`
const RUNS = `${HIDDEN}runs`
const MANAGER = `${HIDDEN}manager`

/** More methods than these are followed without their arguments. */
const MOST_EXACT = 8

const anyAttributes = cached((_object: Thing): { native?: Thing } => ({}))

export const callAnyAttribute: Model = (call, flow, self) => {
  // Who hands on an attribute that has a computed name takes it for data.
  if (flow.handing || flow.doubt >= MAYBE) return UNKNOWN
  const object = self.home![0].thing
  const members = union(
    flow.heap.lookup(object, undefined, []),
    flow.heap.lookup(object, UNNAMED, []),
  ).filter((one) => isFunction(one) && !one.thing.accessor && one.thing.model !== callAnyAttribute)
  flow.run(
    readMembers(members, object, undefined, CHOICE, flow),
    members.length > MOST_EXACT ? { args: [] } : call,
    { doubt: members.length > 1 ? CHOICE : MAYBE },
  )
  return UNKNOWN
}

/**
 * Most attributes that are read by a computed name are data. One function stands for all the
 * methods until it is called, or else they would soon be everywhere.
 */
function anyAttribute(flow: Flow, { thing, doubt }: Value): Values {
  const hasMethods = isInstance(thing) || isClass(thing) || thing.kind === 'module'
  if (!hasMethods || doubt >= MAYBE) return UNKNOWN
  const { heap } = flow
  const classes = isInstance(thing) ? heap.orderOf(thing).filter(isClass) : []
  const getters = classes.flatMap((type) =>
    heap.allOf(type).filter((one) => one.thing.accessor === 'get'),
  )
  flow.run(getters, { receiver: UNKNOWN, args: [] }, { doubt: MAYBE })

  const native = (anyAttributes(thing).native ??= heap.create('native', '', thing.maker))
  native.model = callAnyAttribute
  native.home = thing.alone
  return [UNKNOWN[0], native.as(doubt)]
}

/** A name whose start is known finds only the attributes that start so. */
function getAttribute(flow: Flow, objects: Values, names: Values): Values {
  const isPartial = ({ thing }: Values[number]): boolean => thing.name.startsWith(PREFIX)
  if (!names.some(isPartial) || names.some(({ thing }) => thing.kind !== 'text')) {
    const keys = keysOf(names)
    return keys === PRIMITIVE
      ? unionOf(objects.map((one) => anyAttribute(flow, one)))
      : flow.get(objects, keys)
  }

  const starts = names.map(({ thing }) => thing.name.replace(PREFIX, ''))
  return unionOf(
    objects.map((object) => {
      if (!object.thing.maker || object.thing.kind === 'foreign') return UNKNOWN
      const { heap } = flow
      const family = object.thing.kind === 'any' ? heap.read(object.thing.family!) : NONE
      const holders = [...heap.lineageOf(object.thing), ...family.map(({ thing }) => thing)]
      const keys = new Set(holders.flatMap((holder) => heap.keysOf(holder)))
      const wanted = [...keys].filter(
        (key) => typeof key === 'string' && starts.some((one) => key.startsWith(one)),
      )
      return flow.doubting(CHOICE, () =>
        doubted(unionOf(wanted.map((key) => flow.get([object], key as string))), CHOICE),
      )
    }),
  )
}

const setAttribute: Model = (call, flow) => {
  for (const object of argument(call, 0)) store(flow, object, argument(call, 1), argument(call, 2))
  return NONE
}

/** Keeps the arguments for `callKept`. */
function keep(flow: Flow, holder: Thing, { args, rest, keywords }: Call): void {
  const list = tupleOf(
    flow,
    args.map((values) => (values.length > 0 ? values : UNKNOWN)),
    1,
  )
  flow.heap.store(list[0].thing, undefined, rest ?? NONE)
  flow.heap.store(holder, ARGUMENTS, list)
  const named = flow.make('object', 2)
  for (const [name, values] of keywords ?? []) flow.heap.store(named, name, values, flow.place)
  flow.heap.store(holder, KEYWORDS, named.alone)
}

/** The arguments that `holder` keeps, followed by those of the call. */
function withKept(flow: Flow, holder: Thing, call: Call): Call {
  const { heap } = flow
  const { args, rest } = flow.spread(heap.own(holder, ARGUMENTS))
  const keywords = new Map<string, Values>()
  for (const { thing } of heap.own(holder, KEYWORDS)) {
    for (const key of heap.keysOf(thing)) {
      if (typeof key === 'string') keywords.set(key, heap.own(thing, key))
    }
  }
  for (const [name, values] of call.keywords ?? []) keywords.set(name, values)
  return {
    receiver: call.receiver,
    args: [...args, ...call.args],
    rest: call.rest ?? rest,
    keywords,
  }
}

const callPartial: Model = (call, flow, self) =>
  flow.run(targetOf(flow, self), withKept(flow, self, call))
const callPartialMethod: Model = (call, flow, self) => callPartial(call, flow, self)

const partial =
  (model: Model): Model =>
  (call, flow) => {
    const made = nativeOf(flow, model, argument(call, 0))
    keep(flow, made[0].thing, without(call, 1))
    return made
  }

const dispatch: Model = (call, flow, self) => flow.run(doubted(targetOf(flow, self), CHOICE), call)

const register: Model = (call, flow, self) => {
  const functions = allArguments(call).filter((one) => isFunction(one) && !isClass(one.thing))
  const dispatchers = self.model === dispatch ? self.alone : targetOf(flow, self)
  if (functions.length === 0) return nativeOf(flow, register, dispatchers)
  for (const { thing } of dispatchers) {
    flow.heap.store(thing, `${HIDDEN}target`, functions, flow.place)
  }
  return functions
}

/** `@lru_cache` and `@lru_cache(10)` leave a function as it is, as far as its calls go. */
const transparent: Model = (call, flow) => {
  const given = argument(call, 0)
  return given.some(isFunction) ? given : flow.native(returnsFirst).alone
}

/** A context manager as a decorator is entered at each call. */
const callManaged: Model = (call, flow, self) => {
  const managers = doubted(flow.heap.own(self, MANAGER), EACH)
  flow.resume(managers)
  for (const name of ['__enter__', '__exit__']) operate(name, managers, NO_ARGUMENTS, flow)
  return flow.run(targetOf(flow, self), call, { doubt: EACH })
}

export function decorateWith(manager: Thing, call: Call, flow: Flow): Values {
  const made = nativeOf(flow, callManaged, argument(call, 0), 0, manager)
  flow.heap.store(made[0].thing, MANAGER, manager.alone)
  return made
}

for (const model of [callPartialMethod, dispatch, callManaged]) BINDING_MODELS.add(model)

/** Runs the argument at this position with those that follow it. */
const runsAt =
  (position: number): Model =>
  (call, flow) =>
    apply(flow, argument(call, position), without(call, position + 1))

const initThread: Model = (call, flow) => {
  for (const { thing } of call.receiver!) {
    const thread = thing.home?.[0].thing ?? thing
    flow.heap.store(
      thread,
      RUNS,
      union(keyword(call, 'target', 1), keyword(call, 'function')),
      flow.place,
    )
    flow.heap.store(thread, ARGUMENTS, keyword(call, 'args'))
    flow.heap.store(thread, KEYWORDS, keyword(call, 'kwargs'))
  }
  return NONE
}

const startThread: Model = ({ receiver }, flow) => {
  for (const { thing, doubt } of receiver!) {
    const thread = thing.home?.[0].thing ?? thing
    if (!isInstance(thread) || runSpecial(flow, thread.as(doubt), 'run', NO_ARGUMENTS)) continue
    flow.run(flow.heap.lookup(thread, RUNS, []), withKept(flow, thread, NO_ARGUMENTS), { doubt })
  }
  return NONE
}

const THREADS = ['threading.Thread', 'threading.Timer', 'multiprocessing.Process'].flatMap((name) =>
  tableOf({
    [name]: (call, flow, self) => {
      const thread = flow.make('instance')
      flow.heap.inherit(thread, self.alone)
      initThread({ ...call, receiver: thread.alone }, flow, self)
      return thread.alone
    },
    [`${name}.__init__`]: initThread,
    [`${name}.start`]: startThread,
    [`${name}.join ${name}.is_alive ${name}.cancel`]: ignores,
  }),
)

const print: Model = (call, flow) => {
  operate('__str__', allArguments(call), NO_ARGUMENTS, flow)
  for (const file of keyword(call, 'file')) runSpecial(flow, file, 'write', { args: [PRIMITIVE] })
  return NONE
}

const log: Model = (call, flow, self) => {
  for (const { thing } of flow.heap.own(flow.shared('logging'), 'handlers')) {
    runSpecial(flow, thing.as(MAYBE), 'emit', { args: [UNKNOWN] })
  }
  return print(call, flow, self)
}

const overElements =
  (name: string): Model =>
  (call, flow) => {
    const each = flow.each(argument(call, 0))
    return operate(name, each, { args: [each] }, flow)
  }

const getByName: Model = (call, flow, self) =>
  getAttribute(flow, argument(call, 0), targetOf(flow, self))
const getByKey: Model = (call, flow, self) =>
  operate('__getitem__', argument(call, 0), { args: [targetOf(flow, self)] }, flow)

export const FUNCTIONS = [
  ...THREADS,
  ...[
    'len',
    'repr',
    'str',
    'format',
    'hash',
    'bool',
    'int',
    'float',
    'bytes',
    'abs',
    'round',
    'dir',
  ].map((name): [string, Model] => [`builtins.${name}`, calling(`__${name}__`)]),
  ...tableOf(
    {
      getattr: (call, flow) =>
        union(
          getAttribute(flow, argument(call, 0), argument(call, 1)),
          doubted(argument(call, 2), CHOICE),
        ),
      hasattr: (call, flow) => (
        getAttribute(flow, argument(call, 0), argument(call, 1)),
        PRIMITIVE
      ),
      'setattr object.__setattr__': setAttribute,
      vars: (call, flow) => viewOf(flow, argument(call, 0)),
      globals: (_call, flow) => viewOf(flow, flow.frame.routine.unit.module!.alone),
      print,
      'any all': overElements('__bool__'),
      sum: overElements('__add__'),
      'isinstance issubclass callable id range': ignores,
    },
    'builtins.',
  ),
  ...tableOf({
    'functools.partial': partial(callPartial),
    'functools.partialmethod': partial(callPartialMethod),
    'functools.singledispatch functools.singledispatchmethod': (call, flow) =>
      nativeOf(flow, dispatch, argument(call, 0)),
    'functools.wraps': (_call, flow) => flow.native(returnsFirst).alone,
    'functools.lru_cache functools.cache contextlib.contextmanager contextlib.asynccontextmanager':
      transparent,
    [`functools.update_wrapper contextlib.nullcontext weakref.proxy asyncio.run asyncio.wait_for
      asyncio.create_task asyncio.ensure_future asyncio.shield`]: returnsFirst,
    'weakref.ref weakref.WeakMethod': (call, flow) =>
      nativeOf(flow, dereference, argument(call, 0)),
    'types.MethodType': (call, flow) => partial(callPartial)(call, flow, flow.external('types')),
    'typing.cast': (call) => argument(call, 1),
    'contextlib.closing': (call, flow) => {
      for (const one of argument(call, 0)) runSpecial(flow, one, 'close', NO_ARGUMENTS)
      return argument(call, 0)
    },
    'asyncio.gather': (call, flow) => listOf(flow, allArguments(call)),
    'asyncio.to_thread operator.call': runsAt(0),
    'operator.attrgetter': (call, flow) => nativeOf(flow, getByName, argument(call, 0)),
    'operator.itemgetter': (call, flow) => nativeOf(flow, getByKey, argument(call, 0)),
    'operator.methodcaller': (call, flow) => nativeOf(flow, callByName, argument(call, 0)),
    'inspect.getmembers': (call, flow) => {
      const members = getAttribute(flow, argument(call, 0), PRIMITIVE)
      return listOf(flow, tupleOf(flow, [PRIMITIVE, members], 1))
    },
    'logging.debug logging.info logging.warning logging.error logging.exception': log,
    [`typing.TypeVar typing.get_type_hints dataclasses.fields dataclasses.asdict dataclasses.is_dataclass
      inspect.signature inspect.isclass inspect.isfunction inspect.ismethod inspect.getdoc
      inspect.iscoroutinefunction inspect.isawaitable asyncio.iscoroutinefunction`]: ignores,
  }),
]

function dereference(_call: Call, flow: Flow, self: Thing): Values {
  return targetOf(flow, self)
}

function callByName(call: Call, flow: Flow, self: Thing): Values {
  return flow.run(getByName(call, flow, self), { args: [], rest: UNKNOWN })
}

const isOutside = ({ thing }: Values[number]): boolean => !isInstance(thing)

export const FUNCTION_METHODS = tableOf({
  register: only(({ thing }) => thing.model === dispatch, register),
  __call__: only(isFunction, (call, flow) => flow.run(call.receiver!, without(call, 0))),
  enter_context: (call, flow) => {
    operate('__exit__', doubted(argument(call, 0), EACH), NO_ARGUMENTS, flow)
    return operate('__enter__', doubted(argument(call, 0), EACH), NO_ARGUMENTS, flow)
  },
  'debug info warning error exception critical': only(isOutside, log),
  addHandler: only(isOutside, (call, flow) => {
    flow.heap.store(flow.shared('logging'), 'handlers', argument(call, 0))
    return NONE
  }),
  // What `parse_args` returns has these, and is not followed, so they are found by name.
  set_defaults: only(isOutside, (call, flow) => {
    for (const [name, values] of call.keywords ?? []) flow.set(UNKNOWN, name, values)
    return NONE
  }),
})
