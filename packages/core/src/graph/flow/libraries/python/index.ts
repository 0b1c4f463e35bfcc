/** Python's object model and standard library. */
import { type Flow, type Library, type Model, namesOf, type ObjectModel } from '../../library.ts'
import { CHOICE, MAYBE, type Thing, UNKNOWN, type Value, NONE, type Values } from '../../state.ts'
import { union } from '../../values.ts'
import { AS_CALLEE, AS_ITERATED, AS_KEPT, AS_KEY, AS_STORE } from '../../uses.ts'
import { nativeOf, targetOf } from '../models.ts'
import { ADDED_ROUTE_METHODS, withAddedRoutes } from './added-routes.ts'
import {
  findSpecial,
  hasSpecials,
  hooksOf,
  interceptStore,
  isInstance,
  readMembers,
  runHooks,
} from './attributes.ts'
import { CLASS_FUNCTIONS, CLASS_METHODS, construct } from './classes.ts'
import {
  CONTAINER_FUNCTIONS,
  CONTAINER_METHODS,
  isContainer,
  iterate,
  storageOf,
  viewOf,
} from './containers.ts'
import { callAnyAttribute, decorateWith, FUNCTION_METHODS, FUNCTIONS } from './functions.ts'
import { inject, INJECTION_FUNCTIONS } from './injection.ts'
import { callsOf, operate } from './operators.ts'
import { getOfRouters, ROUTER_FUNCTIONS, ROUTER_METHODS } from './routers.ts'

const METHODS = new Map([
  ...CONTAINER_METHODS,
  ...CLASS_METHODS,
  ...FUNCTION_METHODS,
  ...ROUTER_METHODS,
  ...ADDED_ROUTE_METHODS,
])

/** `add = items.append`, by the method's name. */
const BOUND_METHODS = new Map(
  CONTAINER_METHODS.map(([name, method]): [string, Model] => [
    name,
    (call, flow, self) => method({ ...call, receiver: targetOf(flow, self) }, flow, self),
  ]),
)

function getAttribute(objects: Values, name: string, flow: Flow): Values {
  if (name === '__dict__') return viewOf(flow, objects)
  if (name === 'dependencies' || name === 'router') return getOfRouters(objects, name, flow)
  const containers = objects.filter(({ thing }) => isContainer(thing))
  if (containers.length === 0) return flow.get(objects, name)

  const method = BOUND_METHODS.get(name)
  const others = objects.filter((one) => !containers.includes(one))
  return union(flow.get(others, name), method ? nativeOf(flow, method, containers) : NONE)
}

/** More objects than these in one place are left to the linker, which goes by the name of a method. */
const MOST_OBJECTS = 3

function thin(values: Values, { heap }: Flow): Values {
  if (values.length <= MOST_OBJECTS) return values
  const least = new Map<Thing, Value>()
  for (const one of values) {
    if (one.doubt < (least.get(one.thing)?.doubt ?? Infinity)) least.set(one.thing, one)
  }
  const distinct = values.filter((one) => one.doubt < MAYBE || least.get(one.thing) === one)

  function isVague({ thing, doubt }: Value): boolean {
    if (isContainer(thing)) return doubt >= CHOICE && !thing.isEmpty && !heap.isCarrier(thing)
    if (thing.kind === 'instance') return doubt >= (thing.maker!.isWiring ? MAYBE : CHOICE)
    return thing.kind === 'any' || thing.model === callAnyAttribute
  }
  const kept = distinct.filter((one) => !isVague(one))
  if (distinct.length - kept.length > MOST_OBJECTS) {
    // Many objects of few classes still have those classes' special methods.
    const anys = distinct.filter(isVague).map(({ thing, doubt }) => {
      const any = thing.kind === 'instance' ? thing.parents?.values[0].thing.any : thing
      return any?.kind === 'any' ? any.as(doubt) : UNKNOWN[0]
    })
    const areFew = new Set(anys.map(({ thing }) => thing)).size <= MOST_OBJECTS
    return union(kept, areFew ? [...new Set(anys)] : UNKNOWN)
  }
  return distinct.length < values.length ? distinct : values
}

const ARGUMENT_USES = Object.entries({
  'getattr hasattr': [AS_CALLEE, AS_KEY, AS_KEPT],
  setattr: [AS_STORE, AS_KEY, AS_KEPT],
  'list tuple set sorted reversed iter next enumerate zip map filter any all sum min max': [
    AS_ITERATED | AS_KEPT,
  ],
  'len str repr format hash bool int float print': [AS_CALLEE],
  'isinstance issubclass callable id range': [0],
}).flatMap(([names, uses]) =>
  [...namesOf(names)].map((name) => [`builtins.${name}`, uses] as const),
)

const OBJECTS: ObjectModel = {
  get: getAttribute,
  read: readMembers,
  intercept: interceptStore,
  thin,
  hooksOf,
  hasSpecials,
  hasMembers: (thing) => !isContainer(thing),
  operate,
  callsOf,
  construct,
  initializerKey: '__init__',
  callInherited(object, flow) {
    if (storageOf(object.alone[0], flow).length === 0) runHooks(object, flow)
  },
  callObject(object, call, flow) {
    const isManager = object.kind === 'list' || findSpecial(flow, object, '__enter__').length > 0
    if (call.kind === 'decorator' && isManager) return decorateWith(object, call, flow)
    const isFromOutside = flow.heap.orderOf(object).some(({ kind }) => kind === 'external')
    if (isInstance(object) && isFromOutside) runHooks(object, flow)
    return NONE
  },
}

export const PYTHON: Library = {
  language: 'python',
  functions: new Map([
    ...CONTAINER_FUNCTIONS,
    ...CLASS_FUNCTIONS,
    ...FUNCTIONS,
    ...INJECTION_FUNCTIONS,
    ...ROUTER_FUNCTIONS,
  ]),
  methods: METHODS,
  objects: OBJECTS,
  iterate,
  inject,
  extendedFlows: withAddedRoutes,
  callKey: '__call__',
  classKey: '__class__',
  nameKey: '__name__',
  takeKeys: namesOf('__getitem__ __setitem__ get pop setdefault'),
  fillReceiver: namesOf(
    '__setitem__ __iadd__ append appendleft add insert extend update setdefault put',
  ),
  fillArgument: namesOf('heappush insort'),
  argumentUses: new Map(ARGUMENT_USES),
}
