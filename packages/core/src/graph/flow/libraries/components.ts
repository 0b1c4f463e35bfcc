/** React, Vue and Svelte: what renders a component, and what carries values to one. */
import { HIDDEN } from '../heap.ts'
import { type Flow, type Model, namesOf, tableOf } from '../library.ts'
import { EACH, MAYBE, NONE, UNKNOWN, type Values } from '../state.ts'
import { doubted, isFunction, union } from '../values.ts'
import {
  argument,
  boxOf,
  callBack,
  callLater,
  ignores,
  nativeOf,
  returnsFirst,
  targetOf,
  tupleOf,
  wraps,
} from './models.ts'

const PROVIDED = `${HIDDEN}provided`

/** What a router or a lazy component runs of the module that it has loaded. */
export const MODULE_ENTRIES = [
  ...namesOf(
    'default Component ErrorBoundary HydrateFallback loader action clientLoader clientAction',
  ),
]

const RENDERING = namesOf('render shouldComponentUpdate componentWillMount')
const LIFECYCLE = namesOf(
  'componentDidMount componentDidUpdate componentWillUnmount componentDidCatch getSnapshotBeforeUpdate',
)

export function renderClass(type: Values, flow: Flow): void {
  const instance = flow.instances(type)
  const call = { args: [], rest: UNKNOWN }
  for (const name of RENDERING) flow.runMember(instance, name, call, { doubt: EACH })
  for (const name of LIFECYCLE) {
    flow.runMember(instance, name, call, { doubt: EACH, timing: 'later' })
  }
  flow.runMember(type, 'getDerivedStateFromProps', call, { doubt: EACH })
}

/** Its first argument is a component, and its second the props. */
const renders: Model = (call, flow, self) => {
  const components = argument(call, 0)
  flow.run(components.filter(isFunction), { args: [argument(call, 1)], kind: 'element' })
  const others = [components.filter((one) => !isFunction(one)), ...call.args.slice(1)]
  return flow.unmodelled({ args: others }, self)
}

/** The functions of an object that is spread onto an element of the page are its handlers. */
export const spreadAttributes: Model = (_call, flow, object) => {
  callLater(flow, flow.heap.allOf(object).filter(isFunction))
  return NONE
}

const provider: Model = (call, flow, self) => {
  flow.heap.store(self, PROVIDED, flow.get(argument(call, 0), 'value'), flow.place)
  return NONE
}

function contextValue(flow: Flow, contexts: Values): Values {
  const known = contexts.filter(({ thing }) => thing.model === provider)
  if (known.length === 0) return contexts
  return known.reduce((all, { thing }) => {
    const provided = flow.heap.own(thing, PROVIDED)
    const fallback = targetOf(flow, thing)
    return union(all, provided.length > 0 ? union(provided, doubted(fallback, MAYBE)) : fallback)
  }, NONE)
}

const consumer: Model = (call, flow, self) =>
  callBack(flow, flow.get(argument(call, 0), 'children'), contextValue(flow, targetOf(flow, self)))

/** A function among the values is called for the value, as by `useState` and its setter. */
const computedFrom = (flow: Flow, values: Values, ...args: Values[]): Values =>
  union(
    values.filter((one) => !isFunction(one)),
    callBack(flow, values.filter(isFunction), ...args),
  )

const setState: Model = (call, flow, self) => {
  const state = targetOf(flow, self)
  const next = computedFrom(flow, argument(call, 0), flow.get(state, '0'))
  flow.set(
    state,
    '0',
    next.filter(({ thing }) => flow.heap.isCarrier(thing)),
  )
  return NONE
}

const dispatch: Model = (call, flow, self) =>
  flow.run(targetOf(flow, self), { args: [UNKNOWN, argument(call, 0)] }, { timing: 'later' })

const forwardRef: Model = (call, flow, self) => {
  const props = argument(call, 0)
  return flow.run(targetOf(flow, self), { args: [props, flow.get(props, 'ref')] })
}

const lazyComponent: Model = (call, flow, self) => {
  const loaded = callLater(flow, targetOf(flow, self))
  const modules = loaded.filter((one) => !isFunction(one))
  return flow.run(union(loaded.filter(isFunction), flow.get(modules, 'default')), call)
}

const lazy: Model = (call, flow, self) => {
  flow.unmodelled(call, self)
  return nativeOf(flow, lazyComponent, argument(call, 0))
}

const REACT: Record<string, Model> = {
  'createElement h': renders,
  'memo useCallback useEffectEvent useDeferredValue': returnsFirst,
  forwardRef: (call, flow) => nativeOf(flow, forwardRef, argument(call, 0)),
  lazy,
  useMemo: (call, flow) => callBack(flow, argument(call, 0)),
  'useRef createRef': (call, flow) => boxOf(flow, 'current', argument(call, 0)),
  useState: (call, flow) => {
    const initial = computedFrom(flow, argument(call, 0))
    const state = tupleOf(flow, [
      union(
        UNKNOWN,
        initial.filter(({ thing }) => thing.maker),
      ),
    ])
    flow.set(state, '1', nativeOf(flow, setState, state, 1))
    return state
  },
  useReducer: (call, flow) =>
    tupleOf(flow, [
      union(UNKNOWN, argument(call, 1)),
      nativeOf(flow, dispatch, argument(call, 0), 1),
    ]),
  'useEffect useLayoutEffect useInsertionEffect': (call, flow) =>
    callLater(flow, callLater(flow, argument(call, 0))),
  useImperativeHandle: (call, flow) => {
    flow.set(argument(call, 0), 'current', callLater(flow, argument(call, 1)))
    return NONE
  },
  createContext: (call, flow) => {
    const context = nativeOf(flow, provider, argument(call, 0))
    flow.set(context, 'Provider', context)
    flow.set(context, 'Consumer', nativeOf(flow, consumer, context, 1))
    return context
  },
  'useContext use': (call, flow) => contextValue(flow, argument(call, 0)),
  isValidElement: ignores,
}

/** Styles are added by calling it, and only markup renders it. */
const styledComponent: Model = (call, flow, self) =>
  call.kind === 'element' ? flow.run(targetOf(flow, self), call) : self.alone

const styled: Model = (call, flow) => {
  const component = nativeOf(flow, styledComponent, argument(call, 0))
  flow.set(component, 'attrs', component)
  flow.set(component, 'withConfig', component)
  return component
}

/** Vue and Svelte provide by a key, to whoever asks for it. */
const registry = (flow: Flow): Values => flow.shared(PROVIDED).alone

export const COMPONENT_FUNCTIONS = [
  ...['react', 'preact', 'preact/hooks', 'preact/compat'].flatMap((name) =>
    tableOf(REACT, `${name}.`),
  ),
  ...tableOf({
    [`react/jsx-runtime.jsx react/jsx-runtime.jsxs vue.h vue.createVNode vue.createApp
      vue.createSSRApp svelte.mount svelte.hydrate svelte/server.render`]: renders,
    'next/dynamic vue.defineAsyncComponent solid-js.lazy @loadable/component': lazy,
    [`mobx-react.observer mobx-react-lite.observer react-router.withRouter
      react-router-dom.withRouter`]: wraps,
    'react-redux.connect': (call, flow, self) => {
      flow.unmodelled(call, self)
      return flow.native(wraps).alone
    },
    'styled-components styled-components.styled @emotion/styled @mui/material.styled @mui/material/styles.styled':
      styled,
    'vue.reactive vue.shallowReactive vue.readonly vue.markRaw vue.toRaw $state $state.raw $derived':
      returnsFirst,
    // A template marks its handlers so. The component must not be handed them once more.
    $$later: (call, flow, self) => (flow.unmodelled(call, self), UNKNOWN),
    'vue.provide svelte.setContext': (call, flow) => {
      flow.set(registry(flow), argument(call, 0), argument(call, 1))
      return argument(call, 1)
    },
    'vue.inject svelte.getContext': (call, flow) =>
      union(flow.get(registry(flow), argument(call, 0)), doubted(argument(call, 1), MAYBE)),
  }),
]
