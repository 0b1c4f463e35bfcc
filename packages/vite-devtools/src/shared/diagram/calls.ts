import {
  type CallClause,
  dispatchesOf,
  indexPermissions,
  indexProhibitions,
  type Model,
  type Operation,
  prohibitionsOf,
} from '@unplugin-sage/core/model'
import { breadthFirst, firstTime } from '@unplugin-sage/core/util'
import { type Diagram, DiagramBuilder, type EdgeKind } from './diagram.ts'

export const DIRECTIONS = ['both', 'callees', 'callers'] as const
export const DEFAULT_DEPTH = 2

export interface CallOptions {
  /** How many calls away from the operation to go. */
  readonly depth: number
  readonly direction: (typeof DIRECTIONS)[number]
  /** The most nodes to draw. */
  readonly limit: number
}

interface Call {
  readonly caller: Operation
  readonly callee: Operation
  readonly kind: EdgeKind
}

/** The permitted calls around an operation, with the prohibitions that bind or protect it. */
export function callDiagram(model: Model, focus: Operation, options: CallOptions): Diagram {
  const { depth, direction, limit } = options
  const builder = new DiagramBuilder(limit)
  builder.add(focus, 'focus')

  // A crowd of prohibitions must leave room for the calls, and the reverse.
  const prohibitions = prohibitionsAround(model, focus, direction)
  const forbid = ({ caller, callee, kind }: Call): boolean => builder.connect(caller, callee, kind)
  prohibitions.slice(0, limit / 4).forEach(forbid)

  const walks = [
    ...(direction === 'callers'
      ? []
      : [walk(builder, focus, 'callee', (one) => callsFrom(model, one))]),
    ...(direction === 'callees'
      ? []
      : [walk(builder, focus, 'caller', (one) => callsTo(model, one))]),
  ]
  takeTurns(walks, depth)

  prohibitions.forEach(forbid)
  addProhibitionsWithin(builder)
  return builder.finish(`Calls around ${focus.id}`)
}

export function* callsFrom(model: Model, caller: Operation): Generator<Call> {
  for (const { targets } of caller.invokes) {
    yield { caller, callee: targets.declaration, kind: 'calls' }
  }
  for (const { targets } of caller.invokes) {
    for (const callee of targets.operations) {
      if (callee !== targets.declaration) yield { caller, callee, kind: 'override' }
    }
  }
  for (const callee of dispatchesOf(model, caller)) yield { caller, callee, kind: 'dispatches' }
}

function callsTo(model: Model, callee: Operation): Call[] {
  const callOf = ({ declaredBy, targets }: CallClause): Call => ({
    caller: declaredBy,
    callee,
    kind: targets.declaration === callee ? 'calls' : 'override',
  })
  return indexPermissions(model).covering(callee).map(callOf)
}

function prohibitionsAround(
  model: Model,
  focus: Operation,
  direction: CallOptions['direction'],
): Call[] {
  const binding = direction === 'callers' ? [] : prohibitionsOf(focus)
  const protecting = direction === 'callees' ? [] : indexProhibitions(model).covering(focus)
  const kind = 'forbids' as const
  return [
    ...binding.map(({ targets }) => ({ caller: focus, callee: targets.declaration, kind })),
    ...protecting.map(({ declaredBy }) => ({ caller: declaredBy, callee: focus, kind })),
  ]
}

/** Goes breadth first. Before it draws a call, it yields that call's distance from the start. */
function* walk(
  builder: DiagramBuilder,
  start: Operation,
  toward: 'caller' | 'callee',
  callsOf: (operation: Operation) => Iterable<Call>,
): Generator<number, void> {
  // Every call is drawn, but only the first one to an operation is followed further.
  const isNew = firstTime<Operation>()
  const callsOnce = (operation: Operation): Iterable<Call> =>
    isNew(operation) ? callsOf(operation) : []

  for (const { node, depth } of breadthFirst(callsOnce(start), (call) => callsOnce(call[toward]))) {
    yield depth + 1
    if (!builder.connect(node.caller, node.callee, node.kind)) return
  }
}

/** Draws the nearest calls first, and shares the room between callers and callees. */
function takeTurns(walks: readonly Generator<number, void>[], depth: number): void {
  const advance = (steps: Generator<number, void>): number => steps.next().value ?? Infinity
  const distances = walks.map(advance)
  for (;;) {
    const nearest = Math.min(...distances)
    if (nearest === Infinity || nearest > depth) return
    walks.forEach((steps, at) => {
      if (distances[at] === nearest) distances[at] = advance(steps)
    })
  }
}

function addProhibitionsWithin(builder: DiagramBuilder): void {
  const shown = builder.units as Operation[]
  for (const source of shown) {
    for (const { targets } of source.forbids) {
      // One line to the named method stands for its overrides too.
      const isNamedShown = shown.includes(targets.declaration)
      const covered = isNamedShown ? [targets.declaration] : shown.filter((one) => targets.has(one))
      for (const target of covered) builder.connect(source, target, 'forbids')
    }
  }
}
