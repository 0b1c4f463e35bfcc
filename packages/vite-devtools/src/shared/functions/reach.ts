/** Whether the code of one function can come to run another. */
import { trailOf, type Visit } from '@unplugin-sage/core/util'
import type { Position, SourceFunction, Unparsed } from '../code.ts'
import type { Arrival, CallFault, Functions, Hop } from './call-map.ts'

const MOST_LISTED = 200
const MOST_OPEN = 3

export interface CodeReach {
  /** The functions that each id means. None if it is unknown, or an operation without code. */
  readonly from: readonly SourceFunction[]
  readonly to: readonly SourceFunction[]
  /** A shortest one of the most certain. */
  readonly chain?: readonly ChainStep[]
  /** With one end only: all that it reaches, or that reaches it. */
  readonly others?: { readonly items: readonly Reached[]; readonly total: number }
  /** The calls within reach of `from` whose target is unknown. With no `from`, all of them. */
  readonly open: { readonly places: readonly Position[]; readonly total: number }
  readonly unparsed: Unparsed
  readonly isCurrent: boolean
}

export interface ChainStep extends Pick<Hop, 'verb' | 'doubt' | 'line'> {
  readonly caller: SourceFunction
  readonly callee: SourceFunction
  readonly fault?: CallFault
}

export interface Reached extends SourceFunction {
  readonly depth: number
  readonly isCertain: boolean
}

export function findCodeReach(functions: Functions, fromId?: string, toId?: string): CodeReach {
  const { unparsed, isCurrent, nodes } = functions.map
  const [from, to] = [fromId, toId].map((id) => functions.find(id))
  const chain = from.length > 0 && to.length > 0 ? findChain(functions, from, to) : undefined

  const ahead = (): number[] =>
    Array.from(functions.search(from, 'to', true), ({ node }) => node.node)
  const within = fromId ? new Set(chain ? [] : [...from, ...ahead()]) : nodes.keys()
  const open = [...within].flatMap((node) =>
    (nodes[node].code?.isTest && !fromId ? [] : (nodes[node].open ?? [])).map((line) => {
      return { file: functions.map.files[nodes[node].code!.file], line, column: 1 }
    }),
  )
  return {
    from: from.map((node) => functions.describe(node)),
    to: to.map((node) => functions.describe(node)),
    chain,
    others:
      fromId && toId
        ? undefined
        : listOthers(functions, fromId ? from : to, fromId ? 'to' : 'from'),
    open: { places: fromId ? open.slice(0, MOST_OPEN) : [], total: open.length },
    unparsed,
    isCurrent,
  }
}

function findChain(
  functions: Functions,
  from: readonly number[],
  to: readonly number[],
): ChainStep[] | undefined {
  for (const takesDoubts of [false, true]) {
    for (const visit of functions.search(from, 'to', takesDoubts)) {
      if (to.includes(functions.originalOf(visit.node.node))) return stepsAlong(functions, visit)
    }
  }
  return undefined
}

function stepsAlong(functions: Functions, last: Visit<Arrival>): ChainStep[] {
  const hops = trailOf(last).flatMap(({ hop }) => hop ?? [])
  const isFunction = (node: number): boolean => functions.map.nodes[node].code !== undefined
  return hops.flatMap(({ from, to, ...rest }, at) => {
    if (!isFunction(from)) return []
    // A list of candidates is followed by the step to one of them.
    const callee = functions.describe(isFunction(to) ? to : hops[at + 1].to)
    return { ...rest, caller: functions.describe(from), callee }
  })
}

function listOthers(
  functions: Functions,
  starts: readonly number[],
  toward: 'to' | 'from',
): CodeReach['others'] {
  const { nodes } = functions.map
  const found = new Map<number, { depth: number; isCertain: boolean }>()
  for (const isCertain of [true, false]) {
    const depths = new Map<Visit<Arrival> | undefined, number>()
    for (const visit of functions.search(starts, toward, !isCertain)) {
      const { node, previous } = visit
      const depth = (depths.get(previous) ?? depths.get(previous?.previous) ?? 0) + 1
      depths.set(visit, depth)
      const original = functions.originalOf(node.node)
      if (!found.has(original) && !nodes[original].code!.isUnlisted) {
        found.set(original, { depth, isCertain })
      }
    }
  }
  const isTest = (node: number): number => Number(nodes[node].code!.isTest ?? false)
  const items = [...found]
    .sort(([a], [b]) => isTest(a) - isTest(b))
    .slice(0, MOST_LISTED)
    .map(([node, how]) => ({ ...functions.describe(node), ...how }))
  return { items, total: found.size }
}
