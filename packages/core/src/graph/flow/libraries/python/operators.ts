/** What the language does in the place of each special method: it calls that, or falls back on another. */
import { type Call, type Flow, type Model, tableOf } from '../../library.ts'
import { CHOICE, MAYBE, NONE, PRIMITIVE, UNKNOWN, type Value, type Values } from '../../state.ts'
import { doubted, union, unionOf } from '../../values.ts'
import { argument, listOf } from '../models.ts'
import { ADDED_ROUTE, injectAddedRoute } from './added-routes.ts'
import { isClass, isInstance, runSpecial } from './attributes.ts'
import { NO_ARGUMENTS } from './calls.ts'
import { deleteAttribute, enumMember, initSubclass } from './classes.ts'
import {
  append,
  getField,
  getItem,
  hash,
  isContainer,
  newDictionary,
  setItem,
  update,
} from './containers.ts'
import { injectRoute } from './injection.ts'

type Fallback = (object: Value, call: Call, flow: Flow) => Values | undefined

const instead =
  (name: string): Fallback =>
  (object, call, flow) =>
    operateOn(name, object, call, flow)

const OPPOSITES = new Map(
  Object.entries({ eq: 'eq', ne: 'ne', lt: 'gt', gt: 'lt', le: 'ge', ge: 'le' }),
)
const ARITHMETIC = 'add sub mul truediv floordiv mod pow matmul and or xor lshift rshift'.split(' ')

/** Lists are joined and dictionaries merged. A `%` formats what stands on its right. */
function combine(name: string, left: Value, right: Values, flow: Flow): Values {
  const { kind } = left.thing
  if (kind === 'list') {
    const added = name === 'add' || name === 'or' ? flow.each(right) : NONE
    return listOf(flow, union(flow.each([left]), added))
  }
  if (kind === 'object') return newDictionary(flow, { args: [union([left], right)] })
  if (name === 'mod' && kind === 'text') {
    const lists = right.filter(({ thing }) => thing.kind === 'list')
    operate('__str__', union(right, flow.each(lists)), NO_ARGUMENTS, flow)
    return PRIMITIVE
  }
  const lists = name === 'add' ? right.filter(({ thing }) => thing.kind === 'list') : NONE
  return lists.length > 0 ? listOf(flow, union(UNKNOWN, flow.each(lists))) : UNKNOWN
}

const reflected =
  (name: string, other: string): Fallback =>
  (left, call, flow) => {
    const right = argument(call, 0)
    const results = right.flatMap((one) => runSpecial(flow, one, other, { args: [[left]] }) ?? NONE)
    return union(results, OPPOSITES.has(name) ? PRIMITIVE : combine(name, left, right, flow))
  }

const inPlace =
  (name: string): Fallback =>
  (object, call, flow) => {
    if (!isContainer(object.thing)) return operateOn(`__${name}__`, object, call, flow)
    if (object.thing.kind === 'object') update(flow, [object], call)
    else if (name === 'add' || name === 'or') append(flow, [object], flow.each(argument(call, 0)))
    return [object]
  }

/** A generator under `contextmanager` gives what it yields. A library's manager often gives itself. */
const enter: Fallback = (object, _call, flow) => {
  if (object.thing.kind !== 'list') return [object]
  return doubted(flow.heap.allOf(object.thing), object.doubt)
}

/** Without a method of its own, a collection compares or hashes what is sought. */
const contains: Fallback = (object, call, flow) => {
  if (isInstance(object.thing)) flow.each([object])
  const sought = doubted(argument(call, 0), MAYBE)
  hash(flow, sought)
  for (const one of sought) runSpecial(flow, one, '__eq__', { args: [UNKNOWN] })
  return PRIMITIVE
}

const FALLBACKS = new Map<string, Fallback>([
  ...ARITHMETIC.flatMap((name): [string, Fallback][] => [
    [`__${name}__`, reflected(name, `__r${name}__`)],
    [`__i${name}__`, inPlace(name)],
  ]),
  ...[...OPPOSITES].map(([name, other]): [string, Fallback] => [
    `__${name}__`,
    reflected(name, `__${other}__`),
  ]),
  ...Object.entries<Fallback>({
    __ne__: instead('__eq__'),
    __bool__: instead('__len__'),
    __format__: instead('__str__'),
    __str__: instead('__repr__'),
    __int__: instead('__index__'),
    __enter__: enter,
    __aenter__: enter,
    __await__: (object) => [object],
    __contains__: contains,
    __getitem__: (object, call, flow) => getItem(flow, object, argument(call, 0)),
    // These have no method: a slice, a part of what is unpacked, a field in a pattern, and `raise`.
    '[:]': (object, _call, flow) =>
      runSpecial(flow, object, '__getitem__', { args: [PRIMITIVE] }) ??
      listOf(flow, doubted(flow.each([object]), CHOICE)),
    '[n]': (object, call, flow) => {
      const iterated =
        isInstance(object.thing) && runSpecial(flow, object, '__iter__', NO_ARGUMENTS)
      return iterated
        ? doubted(flow.each([object]), CHOICE)
        : getItem(flow, object, argument(call, 0))
    },
    '(n)': (object, call, flow) =>
      isInstance(object.thing) ? getField(flow, object, argument(call, 0)) : UNKNOWN,
    raise: (object, _call, flow) =>
      isClass(object.thing) ? flow.run([object], NO_ARGUMENTS) : NONE,
    resume: (object, _call, flow) => (flow.resume([object]), NONE),
  }),
])

/** These look at all of their objects together. */
const WHOLE = new Map(
  tableOf({
    __init_subclass__: initSubclass,
    __delattr__: deleteAttribute,
    member: enumMember,
    route: injectRoute,
    [ADDED_ROUTE]: injectAddedRoute,
    __setitem__: (call, flow) => {
      const plain = call.receiver!.filter(
        (one) => !runSpecial(flow, one, '__setitem__', { args: call.args }),
      )
      setItem(flow, plain, argument(call, 0), argument(call, 1))
      return NONE
    },
  }),
)

/** The calls that fall back on each method, besides those that `callsOf` derives. */
const FALLING_BACK = new Map(
  Object.entries({
    __len__: ['__bool__'],
    __str__: ['__format__', '__mod__'],
    __repr__: ['__format__', '__mod__'],
    __eq__: ['__ne__'],
    __iter__: ['__contains__', '[n]'],
    __getitem__: ['[:]'],
    __missing__: ['__getitem__'],
  }),
)

export function callsOf(method: string): string[] {
  const name = /^__(\w+)__$/.exec(method)?.[1]
  if (name === undefined) return []
  const opposite = OPPOSITES.get(name) ?? name.replace(/^r/, '')
  return [method, `__i${name}__`, `__${opposite}__`, ...(FALLING_BACK.get(method) ?? [])]
}

function operateOn(name: string, object: Value, call: Call, flow: Flow): Values {
  return (
    runSpecial(flow, object, name, call) ?? FALLBACKS.get(name)?.(object, call, flow) ?? UNKNOWN
  )
}

export function operate(name: string, objects: Values, { args }: Call, flow: Flow): Values {
  if (objects.length === 0) return NONE
  const whole = WHOLE.get(name)
  if (whole) return whole({ args, receiver: objects }, flow, objects[0].thing)
  return unionOf(objects.map((object) => operateOn(name, object, { args }, flow)))
}

/** A built-in that calls one special method of its argument. */
export const calling =
  (name: string): Model =>
  (call, flow) => (operate(name, argument(call, 0), { args: call.args.slice(1) }, flow), PRIMITIVE)
