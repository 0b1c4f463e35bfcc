/** The calls that the code makes around a function. */
import { memoize } from '@unplugin-sage/core/util'
import type { SourceFunction, Unparsed } from '../code.ts'
import { type Call, type CallOptions, drawAround } from '../diagram/around.ts'
import { type Diagram, DiagramBuilder, type EdgeKind } from '../diagram/diagram.ts'
import { DISPATCHES, type Functions, type Hop } from './call-map.ts'

/** A name that more functions have says nothing about any of them. */
const MOST_GUESSES = 3
/** The first to find room are first. */
const KINDS: readonly EdgeKind[] = ['breach', 'written', 'dispatches', 'possible']

export interface CodeCalls {
  readonly diagram: Diagram<SourceFunction>
  /** Calls of the focus and its callees that have no target, or many that match by name alone. */
  readonly undrawn: number
  readonly unparsed: Unparsed
  readonly isCurrent: boolean
}

export function drawCodeCalls(
  functions: Functions,
  id: string | undefined,
  options: CallOptions,
): CodeCalls | undefined {
  const { nodes, unparsed, isCurrent } = functions.map
  const describeOnce = memoize((node: number) => functions.describe(node))
  const describe = (node: number): SourceFunction => describeOnce(functions.originalOf(node))
  const nodeOf = (one: SourceFunction): number => functions.find(one.id)[0]
  const foci = functions.find(id).map(describe)
  if (foci.length === 0) return undefined

  const isVague = ({ to, doubt }: Hop): boolean =>
    doubt === 'name' && !nodes[to].code && nodes[to].steps.length > MOST_GUESSES
  const kindOf = ({ fault, doubt, verb }: Hop): EdgeKind => {
    if (verb === DISPATCHES) return 'dispatches'
    if (doubt) return 'possible'
    return fault ? 'breach' : 'written'
  }
  /** One for each pair, of its weightiest kind. Tests come last. */
  function callsOf(hops: readonly Hop[]): Call<SourceFunction>[] {
    const rank = (hop: Hop): number =>
      KINDS.indexOf(kindOf(hop)) + (nodes[hop.from].code!.isTest ? KINDS.length : 0)
    const calls = new Map<string, Call<SourceFunction>>()
    for (const hop of hops.toSorted((a, b) => rank(a) - rank(b))) {
      const key = `${functions.originalOf(hop.from)} ${functions.originalOf(hop.to)}`
      if (calls.has(key)) continue
      calls.set(key, { caller: describe(hop.from), callee: describe(hop.to), kind: kindOf(hop) })
    }
    return [...calls.values()]
  }

  const from = (caller: SourceFunction): Call<SourceFunction>[] =>
    callsOf(
      functions
        .hopsFrom(nodeOf(caller))
        .filter((hop) => !isVague(hop) && (hop.verb !== DISPATCHES || foci.includes(caller)))
        .flatMap((hop) =>
          nodes[hop.to].code ? hop : nodes[hop.to].steps.map(({ to }) => ({ ...hop, to })),
        ),
    )
  const to = (callee: SourceFunction): Call<SourceFunction>[] =>
    callsOf(
      functions
        .withVariants(nodeOf(callee))
        .flatMap((node) => functions.hopsTo(node))
        .flatMap((hop) => {
          if (nodes[hop.from].code) return hop
          const calls = functions.hopsTo(hop.from).filter((call) => !isVague(call))
          return calls.map((call) => ({ ...call, to: hop.to }))
        }),
    )

  const builder = new DiagramBuilder<SourceFunction>(options.limit)
  for (const focus of foci) builder.add(focus, 'focus')
  const followed = new Set<SourceFunction>()
  const follow = (one: SourceFunction): Call<SourceFunction>[] => {
    followed.add(one)
    return from(one)
  }
  drawAround(builder, foci, { from: follow, to }, options)

  const undrawn = [...followed]
    .map(nodeOf)
    .map(
      (node) => (nodes[node].open?.length ?? 0) + functions.hopsFrom(node).filter(isVague).length,
    )
    .reduce((sum, count) => sum + count, 0)
  return { diagram: builder.finish(`Calls around ${id}`), undrawn, unparsed, isCurrent }
}
