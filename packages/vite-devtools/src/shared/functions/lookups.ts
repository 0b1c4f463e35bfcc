/** The questions about functions. A server answers them, and in an exported file the page does. */
import { cached } from '@unplugin-sage/core/util'
import type { SourceFunction } from '../code.ts'
import { DEFAULT_DEPTH, DIRECTIONS } from '../diagram/around.ts'
import { wordsOf } from '../words.ts'
import type { Functions } from './call-map.ts'
import { type CodeCalls, drawCodeCalls } from './diagram.ts'
import { type CodeReach, findCodeReach } from './reach.ts'

export interface FunctionLookups {
  /** The best matches. With no words, the functions that call the most. */
  functions: { params: { query: string }; answer: readonly SourceFunction[] }
  /** Either end may be empty. Each is the id of a function or of an operation. */
  reach: { params: Record<'from' | 'to', string>; answer: CodeReach }
  calls: { params: Record<'of' | 'depth' | 'direction', string>; answer: CodeCalls }
}

/** Where an exported file keeps its `CallMap` among its answers. */
export const CALL_MAP_PATH = 'call-map'

export const MOST_CALL_NODES = 60
const MOST_MATCHES = 50

export const FUNCTION_LOOKUPS: {
  readonly [Name in keyof FunctionLookups]: (
    functions: Functions,
    params: Partial<FunctionLookups[Name]['params']>,
  ) => FunctionLookups[Name]['answer'] | undefined
} = {
  functions: (functions, { query = '' }) => searchFunctions(functions, query),
  reach: (functions, { from, to }) => findCodeReach(functions, from, to),
  calls: (functions, { of, depth = '', direction }) =>
    drawCodeCalls(functions, of, {
      depth: Math.max(1, parseInt(depth) || DEFAULT_DEPTH),
      direction: DIRECTIONS.find((one) => one === direction) ?? 'both',
      limit: MOST_CALL_NODES,
    }),
}

/** In lower case, the busiest first and tests last. */
const entriesOf = cached(({ map: { nodes, files } }: Functions) =>
  nodes
    .flatMap(({ code, steps }, node) => {
      if (!code || code.isUnlisted) return []
      const id = `${files[code.file]}${code.key}`.toLowerCase()
      const weight = code.isTest ? -1 : new Set(steps.map(({ to }) => to)).size
      return { node, id, name: code.name.toLowerCase(), weight }
    })
    .sort((a, b) => b.weight - a.weight),
)

function searchFunctions(functions: Functions, query: string): SourceFunction[] {
  const words = wordsOf(query)
  const whole = query.trim().toLowerCase()
  const last = words.at(-1) ?? ''
  const ending = `::${words.join('::')}`
  const rankOf = ({ id, name }: { id: string; name: string }): number => {
    if (id === whole) return 0
    if (`::${name}`.endsWith(ending)) return 1
    if (name.startsWith(last)) return 2
    return name.includes(last) ? 3 : 4
  }
  return entriesOf(functions)
    .filter(({ id, name }) => words.every((word) => id.includes(word) || name.includes(word)))
    .map((entry) => ({ node: entry.node, rank: rankOf(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_MATCHES)
    .map(({ node }) => functions.describe(node))
}
