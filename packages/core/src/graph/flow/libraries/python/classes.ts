/** What a call of a class runs, and the library's ways to make classes and their members. */
import { FIELDS, METACLASS } from '../../../../source/index.ts'
import { HIDDEN } from '../../heap.ts'
import { ESCAPED } from '../../members.ts'
import { type Call, type Flow, type Model, tableOf } from '../../library.ts'
import { CHOICE, SURE, EACH, MAYBE, NONE, type Thing, UNKNOWN, type Values } from '../../state.ts'
import { areInert, doubted, singled, isFunction, union, unionOf } from '../../values.ts'
import { allArguments, argument, forwards, nativeOf, targetOf } from '../models.ts'
import {
  classMethod,
  classOf,
  isClass,
  isInstance,
  runSpecial,
  staticMethod,
} from './attributes.ts'
import { keyword, NO_ARGUMENTS, only } from './calls.ts'

/** On an enum: its members. */
export const MEMBERS = `${HIDDEN}members`
const FACTORY = `${HIDDEN}factory`
const DELETER = `${HIDDEN}deleter`

/** Does all but run the project's `__init__`. Returns the instances that `__new__` gives instead. */
export function construct(type: Thing, instance: Thing, call: Call, flow: Flow): Values {
  const { heap } = flow
  const members = heap.own(type, MEMBERS)
  if (members.length > 0) return doubted(members, CHOICE)

  const given = { args: call.args, rest: call.rest, keywords: call.keywords }
  runSpecial(flow, type.as(EACH), '__call__', given)
  runSpecial(flow, instance.as(MAYBE), '__del__', NO_ARGUMENTS)

  const bases: Thing[] = []
  if (!heap.lookup(type, '__init__', bases).some(isFunction)) {
    fillFields(flow, type, instance, call)
    for (const name of ['__post_init__', '__attrs_post_init__', 'model_post_init']) {
      runSpecial(flow, instance.as(EACH), name, { args: [], rest: UNKNOWN })
    }
    for (const base of bases.filter(({ kind }) => kind === 'external')) {
      const initializer = flow.library.functions.get(`${base.name}.__init__`)
      initializer?.({ ...given, receiver: instance.alone }, flow, base)
    }
  }

  // A library's field, such as a column, may run what it was given for each instance.
  const fields =
    bases.length > 0
      ? heap
          .orderOf(type)
          .filter(isClass)
          .flatMap((one) => heap.allOf(one))
      : NONE
  for (const { thing } of fields.filter((one) => one.thing.kind === 'foreign')) {
    const given = heap.own(thing, ESCAPED).filter((one) => isFunction(one) && !isClass(one.thing))
    flow.run(given, { args: [], rest: UNKNOWN }, { doubt: MAYBE })
  }

  const makers = heap.lookup(type, '__new__', []).filter(({ thing }) => thing.routine)
  const made = flow.run(makers, { ...given, receiver: type.alone }, { doubt: EACH })
  return singled(made.filter(({ thing }) => isInstance(thing)))
}

/** A generated `__init__` takes the annotated fields, those of the bases first. */
function fillFields(flow: Flow, type: Thing, instance: Thing, call: Call): void {
  const { heap } = flow
  const lists = heap.orderOf(type).flatMap((one) => heap.own(one, FIELDS))
  const names = lists
    .toReversed()
    .flatMap(({ thing }) => heap.allOf(thing).map((one) => one.thing.name))
  const given = new Map([...new Set(names)].map((name, at) => [name, argument(call, at)]))
  for (const [name, values] of call.keywords ?? []) given.set(name, values)

  for (const [name, values] of given) {
    heap.store(instance, name, values, flow.place)
    if (!areInert(values)) continue

    // What the class states of it. A subclass's `any` does not inherit that.
    const stated = heap.orderOf(type).flatMap(({ any }) => (any ? heap.own(any, name) : NONE))
    const declared = heap.lookup(type, name, []).filter(({ thing }) => thing.kind === 'object')
    const factories = unionOf(declared.map(({ thing }) => heap.own(thing, FACTORY)))
    const made = values.length === 0 ? flow.run(factories, NO_ARGUMENTS, { doubt: EACH }) : NONE
    heap.store(instance, name, made.length > 0 ? made : stated)
  }
}

const field: Model = (call, flow) => {
  const factory = union(keyword(call, 'default_factory'), keyword(call, 'factory'))
  if (factory.length === 0) return union(keyword(call, 'default'), argument(call, 0))
  const declared = flow.make('object')
  flow.heap.store(declared, FACTORY, factory, flow.place)
  return declared.alone
}

/** An object whose attributes are the arguments. */
function record(flow: Flow, call: Call, names: readonly string[]): Values {
  const instance = flow.make('instance')
  names.forEach((name, at) => flow.heap.store(instance, name, argument(call, at), flow.place))
  for (const [name, values] of call.keywords ?? []) {
    flow.heap.store(instance, name, values, flow.place)
  }
  return instance.alone
}

const namedTuple: Model = (call, flow, self) => {
  const [written] = targetOf(flow, self)
  const texts = written?.thing.kind === 'list' ? flow.heap.allOf(written.thing) : [written]
  const names = texts.flatMap((one) => one?.thing.name.split(/[\s,]+/) ?? [])
  return record(
    flow,
    call,
    call.args.map((_, at) => names[at] || String(at)),
  )
}

/** The fields of a named tuple or a dataclass, by their position. */
export function fieldsOf(flow: Flow, instance: Thing): string[] {
  const lists = flow.heap.orderOf(instance).flatMap((one) => flow.heap.own(one, FIELDS))
  const names = lists
    .toReversed()
    .flatMap(({ thing }) => flow.heap.allOf(thing).map((one) => one.thing.name))
  const own = instance.parents
    ? []
    : flow.heap.keysOf(instance).filter((key) => typeof key === 'string')
  return [...new Set([...names, ...own])]
}

function accessor(flow: Flow, kind: 'get' | 'set', functions: Values): Values {
  if (!functions.some(isFunction)) return NONE
  const made = nativeOf(flow, forwards, functions, kind === 'get' ? 0 : 1)
  made[0].thing.accessor = kind
  return made
}

function deleter(flow: Flow, functions: Values): Values {
  if (functions.length === 0) return NONE
  const made = flow.native(forwards, 2)
  made.accessor = 'set'
  flow.heap.store(made, DELETER, functions)
  return made.alone
}

/** `del object.name`. */
export function deleteAttribute(call: Call, flow: Flow): Values {
  for (const object of call.receiver!.filter(({ thing }) => isInstance(thing))) {
    runSpecial(flow, object, '__delattr__', call)
    const members = argument(call, 0).flatMap(({ thing }) =>
      flow.heap.lookup(object.thing, thing.name, []),
    )
    const deleters = unionOf(members.map(({ thing }) => flow.heap.own(thing, DELETER)))
    flow.run(deleters, { receiver: object.thing.alone, args: [] }, { doubt: object.doubt })
  }
  return NONE
}

export function initSubclass({ receiver }: Call, flow: Flow): Values {
  for (const { thing: type } of receiver!) {
    const [, ...bases] = flow.heap.orderOf(type)
    const hooks = bases.map((base) => flow.heap.own(base, '__init_subclass__'))
    flow.run(
      hooks.find(({ length }) => length > 0) ?? NONE,
      { receiver: type.alone, args: [] },
      { doubt: EACH },
    )

    const members = flow.make('object')
    members.home = type.alone
    members.isCarrier = true
    const args = [flow.get(type.alone, '__name__'), UNKNOWN, members.alone]
    for (const { thing: metaclass } of flow.heap.lookup(type, METACLASS, [])) {
      for (const [name, self] of [
        ['__new__', metaclass],
        ['__init__', type],
      ] as const) {
        const methods = flow.heap.lookup(metaclass, name, []).filter(isFunction)
        flow.run(methods, { receiver: self.alone, args }, { doubt: EACH })
      }
    }
  }
  return NONE
}

/** A member of an enum is one key, and where it is a text too, the same key as that. */
export const enumKeys = new WeakMap<Thing, Values>()

/** `NAME = value` in an enum. */
export function enumMember(call: Call, flow: Flow): Values {
  const [{ thing: type }] = call.receiver!
  const member = flow.instanceOf(type, 0)
  flow.heap.store(member, 'value', argument(call, 0))
  flow.heap.store(member, 'name', argument(call, 1))
  const texts = argument(call, 0).filter(({ thing }) => thing.kind === 'text')
  enumKeys.set(member, texts.length === 1 ? texts : member.alone)
  flow.heap.store(type, MEMBERS, member.alone)
  return member.alone
}

/** For each receiver, an object that inherits from the classes that follow in its order. */
const superOf: Model = (call, flow) => {
  const { heap } = flow
  const types = argument(call, 0).filter(({ thing }) => isClass(thing))
  const proxies = (call.receiver ?? argument(call, 1)).flatMap(({ thing: receiver, doubt }) => {
    if (types.length === 0 || !(isInstance(receiver) || isClass(receiver))) return UNKNOWN
    const proxy = flow.make('instance', 0, receiver)
    proxy.home = receiver.alone
    for (const { thing: type } of types) {
      const order = heap.orderOf(receiver).includes(type)
        ? heap.orderOf(receiver)
        : heap.orderOf(type)
      heap.inherit(
        proxy,
        order.slice(order.indexOf(type) + 1).flatMap(({ alone }) => alone),
      )
    }
    return [proxy.as(doubt)]
  })
  return unionOf([proxies])
}

/** What `type(name, bases, members)` returns. Its target is the members and the bases. */
const madeClass: Model = (call, flow, self) => {
  const instance = flow.make('instance')
  flow.heap.inherit(instance, singled(targetOf(flow, self)))
  runSpecial(flow, instance.alone[0], '__init__', call)
  return instance.alone
}

/** So many subclasses are told apart. */
const MOST_SUBCLASSES = 8

function subclassesOf(flow: Flow, type: Thing): Values {
  return flow.heap.read(flow.heap.anyOf(type).family!).filter(({ thing }) => isClass(thing))
}

function withSubclasses(flow: Flow, types: Values): Values {
  const all = union(types, unionOf(types.map(({ thing }) => subclassesOf(flow, thing))))
  return all.length > MOST_SUBCLASSES
    ? union(doubted(types, CHOICE), UNKNOWN)
    : doubted(all, all.length > 1 ? CHOICE : SURE)
}

const isAccessor = ({ thing }: Values[number]): boolean => thing.accessor !== undefined

export const CLASS_FUNCTIONS = [
  ...tableOf(
    {
      super: superOf,
      staticmethod: (call, flow) => nativeOf(flow, staticMethod, argument(call, 0)),
      classmethod: (call, flow) => nativeOf(flow, classMethod, argument(call, 0)),
      type: (call, flow) =>
        call.args.length === 3
          ? nativeOf(flow, madeClass, union(argument(call, 2), flow.each(argument(call, 1))))
          : unionOf(
              argument(call, 0).map(({ thing, doubt }) => {
                const types = isInstance(thing) ? doubted(classOf(flow, thing), doubt) : NONE
                if (types.length === 0) return UNKNOWN
                return thing.kind === 'any' ? withSubclasses(flow, types) : types
              }),
            ),
      // A metaclass makes the class whose members it was given.
      'type.__new__': (call) =>
        allArguments(call).flatMap(
          ({ thing }) => (thing.kind === 'object' && thing.home) || UNKNOWN,
        ),
      'object.__new__': (call, flow) =>
        argument(call, 0).flatMap(({ thing }) =>
          isClass(thing) ? flow.instanceOf(thing, 0).alone : UNKNOWN,
        ),
    },
    'builtins.',
  ),
  ...tableOf({
    [`builtins.property functools.cached_property abc.abstractproperty enum.property
      django.utils.functional.cached_property werkzeug.utils.cached_property
      sqlalchemy.ext.hybrid.hybrid_property`]: (call, flow) =>
      unionOf([
        accessor(flow, 'get', keyword(call, 'fget', 0)),
        accessor(flow, 'set', keyword(call, 'fset', 1)),
        deleter(flow, keyword(call, 'fdel', 2)),
      ]),
    'dataclasses.field attr.ib attr.field attrs.field pydantic.Field pydantic.PrivateAttr': field,
    'types.SimpleNamespace argparse.Namespace': (call, flow) => record(flow, call, []),
    'collections.namedtuple': (call, flow) => nativeOf(flow, namedTuple, argument(call, 1)),
    'dataclasses.replace attrs.evolve copy.replace': (call, flow) => {
      const [copy] = record(flow, call, [])
      flow.heap.inherit(copy.thing, argument(call, 0))
      return [copy]
    },
  }),
]

export const CLASS_METHODS = tableOf({
  getter: only(isAccessor, (call, flow) => accessor(flow, 'get', argument(call, 0))),
  // The getter keeps its place too, also where it is a base's.
  setter: only(isAccessor, (call, flow) =>
    union(call.receiver!, accessor(flow, 'set', argument(call, 0))),
  ),
  deleter: only(isAccessor, (call, flow) =>
    union(call.receiver!, deleter(flow, argument(call, 0))),
  ),
  'fget fset': only(isAccessor, (call, flow) => flow.run(call.receiver!, { args: call.args })),
  __subclasses__: only(
    ({ thing }) => isClass(thing),
    ({ receiver }, flow) => {
      const list = flow.make('list')
      for (const { thing } of receiver!) {
        flow.heap.store(list, undefined, subclassesOf(flow, thing))
      }
      return list.alone
    },
  ),
})
