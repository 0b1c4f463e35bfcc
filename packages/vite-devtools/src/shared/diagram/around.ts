/** Draws the calls around one node, the nearest first. */
import { breadthFirst, firstTime } from '@unplugin-sage/core/util'
import type { DiagramBuilder, Drawn, EdgeKind } from './diagram.ts'

export const DIRECTIONS = ['both', 'callees', 'callers'] as const
export const DEFAULT_DEPTH = 2

export interface CallOptions {
  /** How many calls away from the focus to go. */
  readonly depth: number
  readonly direction: (typeof DIRECTIONS)[number]
  /** The most nodes to draw. */
  readonly limit: number
}

export interface Call<Item> {
  readonly caller: Item
  readonly callee: Item
  readonly kind: EdgeKind
}

type CallsOf<Item> = (node: Item) => Iterable<Call<Item>>

export function drawAround<Item extends Drawn>(
  builder: DiagramBuilder<Item>,
  foci: readonly Item[],
  calls: { from: CallsOf<Item>; to: CallsOf<Item> },
  { depth, direction }: CallOptions,
): void {
  const walks = [
    ...(direction === 'callers' ? [] : [walk(builder, foci, 'callee', calls.from)]),
    ...(direction === 'callees' ? [] : [walk(builder, foci, 'caller', calls.to)]),
  ]
  takeTurns(walks, depth)
}

/** Goes breadth first. Before it draws a call, it yields that call's distance from the start. */
function* walk<Item extends Drawn>(
  builder: DiagramBuilder<Item>,
  starts: readonly Item[],
  toward: 'caller' | 'callee',
  callsOf: CallsOf<Item>,
): Generator<number, void> {
  // Every call is drawn, but only the first one to a node is followed further.
  const isNew = firstTime<Item>()
  const callsOnce = (node: Item): Call<Item>[] => (isNew(node) ? [...callsOf(node)] : [])
  // The callers of an abstract method that can reach its override have their own edges to that.
  const onward = new Set<Call<Item>>()
  const next = (call: Call<Item>): Call<Item>[] => (onward.has(call) ? callsOnce(call[toward]) : [])

  for (const { node: call, depth } of breadthFirst(starts.flatMap(callsOnce), next)) {
    yield depth + 1
    // Once the diagram is full, this goes on only to count what each node leaves out.
    const isDrawn = builder.connect(call.caller, call.callee, call.kind)
    if (isDrawn && (call.kind !== 'dispatches' || toward === 'callee')) onward.add(call)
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
