/** Which dependencies a FastAPI router has: its own, and those of each place that includes it. */
import { HIDDEN } from '../../heap.ts'
import { type Call, type Flow, type Model, tableOf } from '../../library.ts'
import { type Doubt, GUESS, MAYBE, NONE, type Thing, type Value, type Values } from '../../state.ts'
import { doubted, isOpaque, singled, unionOf } from '../../values.ts'
import { argument } from '../models.ts'
import { isInstance } from './attributes.ts'
import { keyword } from './calls.ts'

/** On a `Depends`, a router or an inclusion: the functions to run. */
export const PROVIDERS = `${HIDDEN}providers`
/** On a router: itself. On an inclusion: the routers that it is known to include. */
const ROUTERS = `${HIDDEN}routers`
/** On a router or an inclusion: the routers that include it. */
const PARENTS = `${HIDDEN}parents`
/** The inclusions that have met an unknown router, be it beside known ones or alone. */
const PARTLY_KNOWN = `${HIDDEN}partly known`
const NOT_KNOWN = `${HIDDEN}not known`

const DEPENDENCIES = 'dependencies'

/** They stand in for a router, and for an application, that the flow has lost sight of. */
const anyRouter = (flow: Flow): Thing => flow.shared('fastapi.APIRouter')
const anyApplication = (flow: Flow): Thing => flow.shared('fastapi.FastAPI')

export const isRouter = (thing: Thing, { heap }: Flow): boolean =>
  (thing.kind === 'foreign' || isInstance(thing)) && heap.own(thing, ROUTERS).length > 0

/** The heap keeps no guess, and a dependency that is only guessed must still give a gap. */
export const atMostMaybe = (values: Values): Values =>
  values.map((one) => (one.doubt === GUESS ? one.thing.as(MAYBE) : one))

const providersIn = (lists: Values, flow: Flow): Values =>
  unionOf(
    singled(flow.each(lists)).map(({ thing, doubt }) =>
      atMostMaybe(doubted(flow.heap.own(thing, PROVIDERS), doubt)),
    ),
  )

const listedIn = (call: Call, flow: Flow): Values => providersIn(keyword(call, DEPENDENCIES), flow)

/** A route has those that were added before it, and the flow knows no order. */
const addedTo = (router: Thing, flow: Flow): Values =>
  doubted(providersIn(flow.heap.own(router, DEPENDENCIES), flow), MAYBE)

/** `router.dependencies`, and `app.router`, which stands for the application. */
export function getOfRouters(objects: Values, name: string, flow: Flow): Values {
  return unionOf(
    objects.map((one) => {
      const { thing, doubt } = one
      if (thing.kind !== 'foreign' || !isRouter(thing, flow)) return flow.get([one], name)
      return name === DEPENDENCIES ? doubted(flow.heap.own(thing, name), doubt) : [one]
    }),
  )
}

/** What `super()` returns stands for its receiver, and `any` for each instance too. */
const objectsIn = (values: Values, { heap }: Flow): Values =>
  singled(values).flatMap(({ thing, doubt }) => {
    const object = (thing.kind === 'instance' && thing.home?.[0].thing) || thing
    const instances = object.kind === 'any' ? heap.instancesOf(object) : NONE
    return doubted([...object.alone, ...instances], doubt)
  })

function setUp(routers: Values, call: Call, flow: Flow, self: Thing): void {
  const providers = listedIn(call, flow)
  for (const { thing } of routers) {
    flow.heap.store(thing, ROUTERS, thing.alone)
    flow.heap.store(thing, PROVIDERS, providers)
    const list = flow.make('list', 1, thing)
    list.isEmpty = true
    flow.heap.store(thing, DEPENDENCIES, list.alone)
  }
  if (self.name.includes('.FastAPI')) flow.heap.store(anyApplication(flow), PROVIDERS, providers)
}

const create: Model = (call, flow, self) => {
  const [{ thing: made }] = flow.unmodelled(call, self)
  const router = made.kind === 'foreign' ? made : flow.make('foreign')
  // One without dependencies must be followed too, as it may be included with some.
  router.isCarrier = true
  setUp(router.alone, call, flow, self)
  return router.alone
}

const initialize: Model = (call, flow, self) => {
  const given = call.receiver?.some(({ thing }) => isInstance(thing))
    ? call.receiver
    : argument(call, 0)
  const routers = given.flatMap(({ thing }) =>
    isInstance(thing) ? (thing.home ?? thing.alone) : NONE,
  )
  setUp(routers, call, flow, self)
  return flow.unmodelled(call, self)
}

const include: Model = (call, flow, self) => {
  const { heap, place } = flow
  // One for all frames: a helper that is looked at on its own knows less than its callers tell it.
  const inclusion = flow.shared(`include_router ${place.unit.file.facts.file} ${place.at}`)
  const providers = listedIn(call, flow)

  function split(values: Values): [known: Values, key: string | undefined] {
    const objects = objectsIn(values, flow)
    const known = objects.filter(({ thing }) => isInstance(thing) || isRouter(thing, flow))
    const isLost = (one: Value): boolean =>
      isOpaque(one) || (one.doubt === GUESS && !known.includes(one))
    if (!objects.some(isLost)) return [atMostMaybe(known), undefined]
    return [atMostMaybe(known), known.length > 0 ? PARTLY_KNOWN : NOT_KNOWN]
  }
  const [parents, lostParent] = split(call.receiver!)
  const [routers, lostRouter] = split(keyword(call, 'router', 0))

  heap.store(inclusion, PROVIDERS, providers)
  heap.store(inclusion, PARENTS, parents)
  heap.store(inclusion, ROUTERS, routers)
  if (lostRouter) heap.store(anyRouter(flow), lostRouter, inclusion.alone)
  for (const { thing, doubt } of routers) {
    heap.store(thing, PROVIDERS, doubted(providers, doubt))
    heap.store(thing, PARENTS, doubted(parents, doubt))
    if (lostParent) heap.store(thing, lostParent, inclusion.alone)
  }
  return flow.doubting(self.kind === 'foreign' ? GUESS : flow.doubt, () =>
    flow.unmodelled(call, self),
  )
}

/** The inclusions whose routers or parents, as `key` says, are not all known. */
function openInclusions(holder: Thing, key: string, { heap }: Flow): Values {
  const unknown = heap
    .own(holder, NOT_KNOWN)
    .filter(({ thing }) => heap.own(thing, key).length === 0)
  return [...heap.own(holder, PARTLY_KNOWN), ...unknown]
}

/** All that runs before a handler that is declared on `router`. Nothing, if that is no router. */
export function providersOf(router: Value, flow: Flow): Values {
  const { heap } = flow
  const pending = objectsIn([router], flow).flatMap((one) => {
    if (isRouter(one.thing, flow)) return [one]
    // Its initializer was run only for any instance of the class.
    const anys = isInstance(one.thing)
      ? heap.orderOf(one.thing).flatMap(({ any }) => any ?? [])
      : []
    return anys.filter((any) => isRouter(any, flow)).map((any) => any.as(MAYBE))
  })
  if (pending.length === 0) return NONE
  pending.push(...doubted(openInclusions(anyRouter(flow), ROUTERS, flow), MAYBE))

  const least = new Map<Thing, Doubt>()
  // This list grows while it is read.
  for (const { thing, doubt } of pending) {
    if (doubt >= (least.get(thing) ?? Infinity)) continue
    least.set(thing, doubt)
    pending.push(...doubted(heap.own(thing, PARENTS), doubt))
    if (openInclusions(thing, PARENTS, flow).length > 0) {
      pending.push(anyApplication(flow).as(MAYBE))
    }
  }
  return unionOf(
    [...least].flatMap(([thing, doubt]) => [
      doubted(heap.own(thing, PROVIDERS), doubt),
      addedTo(thing, flow),
    ]),
  )
}

const CLASSES = ['FastAPI', 'applications.FastAPI', 'APIRouter', 'routing.APIRouter']

export const ROUTER_FUNCTIONS = CLASSES.flatMap((name) =>
  tableOf({ [name]: create, [`${name}.__init__`]: initialize }, 'fastapi.'),
)

export const ROUTER_METHODS = tableOf({ include_router: include })
