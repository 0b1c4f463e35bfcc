/** A handler that `add_api_route` registers runs the route's dependencies, as a decorated one does. */
import {
  type CallInstruction,
  FIRST_TEXT,
  type FlowFacts,
  type IndexedFile,
  OPAQUE,
} from '../../../../source/index.ts'
import { HIDDEN } from '../../heap.ts'
import { type Flow, type Model, tableOf } from '../../library.ts'
import { GUESS, NONE, type Routine, type Thing, type Value, type Values } from '../../state.ts'
import { doubted, isFunction, singled } from '../../values.ts'
import { targetOf } from '../models.ts'
import { keyword } from './calls.ts'
import { injectRoute } from './injection.ts'
import { atMostMaybe } from './routers.ts'

const ADDERS = ['add_api_route', 'add_api_websocket_route']

/** The implicit call with which a function asks for the routes that it serves. */
export const ADDED_ROUTE = 'added_route'

/** Holds, for each handler, its routers and the dependencies of its routes. */
const registry = (flow: Flow): Thing => flow.shared('fastapi.routes')

const keyOf = ({ unit, facts }: Routine): string => `${HIDDEN}${unit.file.facts.file} ${facts.at}`

/** The functions behind bound methods, partial functions and the wrappers that decorators make. */
function handlersIn(endpoints: Values, flow: Flow): Values {
  const found: Value[] = []
  const pending = new Set(singled(endpoints))
  // This set grows while it is read.
  for (const one of pending) {
    const { thing, doubt } = one
    const behind =
      thing.kind === 'native'
        ? (thing.delegate?.alone ?? targetOf(flow, thing))
        : (thing.maker?.args?.[0] ?? NONE).filter(isFunction)
    if (behind.length === 0) found.push(one)
    for (const inner of doubted(behind, doubt)) pending.add(inner)
  }
  return found
}

const addRoute: Model = (call, flow, self) => {
  const given = singled([...call.receiver!, ...flow.each(keyword(call, 'dependencies'))])
  for (const { thing, doubt } of handlersIn(keyword(call, 'endpoint', 1), flow)) {
    if (!thing.routine) continue
    flow.heap.store(registry(flow), keyOf(thing.routine), atMostMaybe(doubted(given, doubt)))
  }
  return flow.doubting(self.kind === 'foreign' ? GUESS : flow.doubt, () =>
    flow.unmodelled(call, self),
  )
}

export const injectAddedRoute: Model = (_call, flow) => {
  const receiver = flow.heap.own(registry(flow), keyOf(flow.frame.routine))
  return receiver.length > 0 ? injectRoute({ receiver, args: [] }, flow) : NONE
}

/** Any function may be such a handler, so each one asks, but only in a project that adds routes. */
export function withAddedRoutes(
  files: readonly IndexedFile[],
): Map<IndexedFile, FlowFacts> | undefined {
  const adds = ({ facts }: IndexedFile): boolean =>
    ADDERS.some((name) => facts.flow!.texts.includes(name))
  return files.some(adds) ? new Map(files.map((file) => [file, askingForRoutes(file)])) : undefined
}

function askingForRoutes({ facts: { flow, symbols }, text }: IndexedFile): FlowFacts {
  const key = FIRST_TEXT - flow!.texts.length
  const functions = flow!.functions.map((one) => {
    if (one.symbol === undefined || one.classSymbol !== undefined) return one
    const { column, endColumn, name } = symbols[one.symbol]
    const found = text.slice(one.at, one.end).indexOf(` ${name}`)
    const at = one.at + found + 1
    const call: CallInstruction = {
      op: 'call',
      kind: 'implicit',
      action: 'is given its dependencies',
      callee: OPAQUE,
      key,
      // A call of what is opaque is skipped unless it has an argument.
      args: [OPAQUE],
      at,
      end: at + endColumn - column,
    }
    return { ...one, code: [...one.code, call] }
  })
  return { ...flow!, functions, texts: [...flow!.texts, ADDED_ROUTE] }
}

export const ADDED_ROUTE_METHODS = tableOf({ [ADDERS.join(' ')]: addRoute })
