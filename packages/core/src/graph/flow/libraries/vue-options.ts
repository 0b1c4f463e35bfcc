/** What Vue runs of options that are written outside a component's file, as those of a mixin are. */
import { type Flow, type Model, namesOf, type RunOptions, tableOf } from '../library.ts'
import { type Doubt, MAYBE, NONE, type Thing, UNKNOWN, type Values } from '../state.ts'
import { doubted, isFunction, singled, unionOf } from '../values.ts'
import { argument } from './models.ts'

const RENDERING = namesOf('setup data beforeCreate created provide render')
const LATER = namesOf(`beforeMount mounted beforeUpdate updated activated deactivated
  beforeUnmount unmounted errorCaptured serverPrefetch`)

const entriesOf = (objects: Values, { heap }: Flow): Values =>
  unionOf(objects.map(({ thing, doubt }) => doubted(heap.allOf(thing), doubt)))

const memberOf = (objects: Values, name: string, { heap }: Flow): Values =>
  unionOf(objects.map(({ thing, doubt }) => doubted(heap.own(thing, name), doubt)))

function runOptions(options: Values, flow: Flow): void {
  const receiver = memberOf(options, 'methods', flow)
  function run(functions: Values, timing?: RunOptions['timing']): void {
    const call = { args: [], rest: UNKNOWN, ...(receiver.length > 0 && { receiver }) }
    flow.run(functions.filter(isFunction), call, { isHanded: true, timing })
  }
  for (const name of RENDERING) run(memberOf(options, name, flow))
  for (const name of LATER) run(memberOf(options, name, flow), 'later')

  const computed = entriesOf(memberOf(options, 'computed', flow), flow)
  run(computed)
  run(memberOf(computed, 'get', flow))
  run(memberOf(computed, 'set', flow), 'later')

  const watchers = entriesOf(memberOf(options, 'watch', flow), flow)
  const listed = entriesOf(
    watchers.filter(({ thing }) => thing.kind === 'list'),
    flow,
  )
  for (const one of [...watchers, ...listed]) {
    // A handler may be the name of a method.
    const handlers = [one, ...memberOf([one], 'handler', flow)].flatMap((handler) =>
      handler.thing.kind === 'text' ? memberOf(receiver, handler.thing.name, flow) : handler,
    )
    // The flow does not tell `true` from `false`.
    run(handlers, memberOf([one], 'immediate', flow).length > 0 ? 'unknown' : 'later')
  }
}

/** It is given options, or a list of them. Those may take in others. */
const mixin: Model = (call, flow, self) => {
  const least = new Map<Thing, Doubt>()
  const pending = [...argument(call, 0)]
  // This list grows while it is read.
  for (const one of pending) {
    const { thing, doubt } = one
    if (!thing.maker || doubt > MAYBE || doubt >= (least.get(thing) ?? Infinity)) continue
    least.set(thing, doubt)
    if (thing.kind === 'list') pending.push(...singled(entriesOf([one], flow)))
    // What `defineComponent` and the like have made holds its functions in no known place.
    else if (thing.kind !== 'object') flow.unmodelled({ args: [[one]] }, self)
    else {
      runOptions([one], flow)
      pending.push(...memberOf([one], 'mixins', flow), ...memberOf([one], 'extends', flow))
    }
  }
  return NONE
}

export const VUE_OPTION_FUNCTIONS = tableOf({ $$mixin: mixin })
