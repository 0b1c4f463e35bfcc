/** The answer of `explore`, and its text, which is what the budget counts. */
import { plural } from '../../diagnostics/index.ts'
import type { Certainty } from '../../graph/index.ts'
import type { SymbolInfo } from '../describe.ts'
import { suggest } from '../lookup/nearest.ts'
import { doubt, idList, indent } from '../tools/format.ts'
import { renderSource, type Source } from './excerpt.ts'

type CallPath = (SymbolInfo & { status: Certainty })[]

export interface Governing {
  id: string
  summary: string
  invokes: string[]
  forbids: string[]
}

/** A boundary, with those of its clauses that bear on the code that is shown. */
export interface Bounding {
  name: string
  summary: string
  clauses: string[]
}

export interface Pointer {
  file: string
  symbols: { name: string; line: number }[]
}

export interface Exploration {
  budget: number
  paths: CallPath[]
  contracts: Governing[]
  /** Only if one applies. */
  boundaries?: Bounding[]
  sources: Source[]
  /** How many symbols with some bearing on the question are not there whole, and the best of them. */
  leftOut: { symbols: number; pointers: Pointer[] }
  /** Only if nothing matches. */
  nearest?: string[]
}

export function renderExploration({
  paths,
  contracts,
  boundaries = [],
  sources,
  leftOut,
  nearest,
}: Exploration): string[] {
  if (nearest) {
    return [`Nothing matches; ${suggest(nearest, 'try other words, or `get_repository_tree`.')}`]
  }

  const heading = `Left out or cut: ${plural(leftOut.symbols, 'related symbol')}`
  return [
    ...titled('Call paths', paths.map(pathLine)),
    ...titled('Contracts', contracts.map(contractLine)),
    ...titled('Boundaries', boundaries.map(boundaryLine)),
    ...sources.flatMap(renderSource),
    ...(leftOut.symbols > 0 ? ['', `## ${heading}`, ...leftOut.pointers.map(pointerLine)] : []),
  ].slice(1)
}

export function pathLine([first, ...rest]: CallPath): string {
  const steps = rest.map((step) => ` → ${step.name}${doubt(step)}`)
  return first.name + steps.join('')
}

export function contractLine({ id, summary, invokes, forbids }: Governing): string {
  const calls = `\n  may call: ${idList(invokes) || 'no operation'}`
  const prohibitions = forbids.length > 0 ? `\n  must never reach: ${idList(forbids)}` : ''
  return `${id}: ${summary}${calls}${prohibitions}`
}

export function boundaryLine({ name, summary, clauses }: Bounding): string {
  return [`${name}: ${summary}`, ...indent(clauses)].join('\n')
}

export function pointerLine({ file, symbols }: Pointer): string {
  return `${file}: ${symbols.map(({ name, line }) => `${name} ${line}`).join(', ')}`
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', `## ${title}`, ...lines] : []
}
