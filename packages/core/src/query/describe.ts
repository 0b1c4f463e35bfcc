/** The plain data that answers are made of. */
import { type Certainty, type Definition, type Edge, idOf, linesOf } from '../graph/index.ts'
import type { CallSite, CodeGraph, SymbolKind, TypeUse } from '../source/index.ts'
import { cap, type Capped } from './lists.ts'

export const MOST_CANDIDATES = 5
export const DEFAULT_LIMIT = 50
const LONGEST_EXCERPT = 120

/** The source, and how an answer spells its paths. */
export interface CodeView {
  readonly graph: CodeGraph
  /** Takes a path relative to the project's root. */
  showPath(this: void, file: string): string
  /** Whether symbols come with their `id`. */
  readonly showsIds?: boolean
}

export interface SymbolInfo {
  id?: string
  /** `Owner::name`, or `(top level)` for code outside every symbol. */
  name: string
  kind: SymbolKind
  file: string
  line: number
}

export interface Counts {
  resolved: number
  viaAmbiguous: number
}

/** A list whose resolved items come first. */
export interface Counted<Item> extends Counts, Capped<Item> {}

export interface SiteInfo {
  file: string
  line: number
  column: number
  /** The symbol that holds the site. */
  from: SymbolInfo
  /** The line of source, trimmed. */
  code: string
}

export interface UseInfo extends SiteInfo {
  tag: CallSite['kind'] | TypeUse['role'] | 'import'
  status: Certainty
  /** The interface, trait or abstract method that an ambiguous call goes through. */
  through?: string
  /** How many definitions an ambiguous site may mean. */
  candidates?: number
}

export function describeSymbol(
  { showPath, showsIds }: CodeView,
  definition: Definition,
): SymbolInfo {
  const { name, file, symbol } = definition
  const info = { name, kind: symbol.kind, file: showPath(file), line: symbol.line }
  return showsIds ? { ...info, id: idOf(definition) } : info
}

export function describeSite(
  view: CodeView,
  { site, from }: Pick<Edge<{ line: number; column: number }>, 'site' | 'from'>,
): SiteInfo {
  const { line, column } = site
  const text = linesOf(view.graph.files.get(from.file)!)[line - 1] ?? ''
  const code = excerpt(text, column)
  return { file: view.showPath(from.file), line, column, from: describeSymbol(view, from), code }
}

/** The first few sites that bear a symbol's name but lead nowhere. */
export function describeUnresolved(
  view: CodeView,
  edges: readonly Edge<CallSite | TypeUse>[],
): Capped<SiteInfo> {
  return cap(edges, MOST_CANDIDATES, (edge) => describeSite(view, edge))
}

export function describeUse(view: CodeView, use: Edge<CallSite | TypeUse>): UseInfo {
  const { site, status, declaration, targets } = use
  const info = { ...describeSite(view, use), tag: 'role' in site ? site.role : site.kind, status }
  if (status === 'resolved') return info

  return { ...info, through: declaration?.name, candidates: targets.length }
}

function countsOf(values: readonly { status: Certainty }[]): Counts {
  const resolved = values.filter(({ status }) => status === 'resolved').length
  return { resolved, viaAmbiguous: values.length - resolved }
}

export function counted<Value extends { status: Certainty }, Item>(
  values: readonly Value[],
  limit: number,
  describe: (value: Value) => Item,
): Counted<Item> {
  const resolvedFirst = values.toSorted(
    (a, b) => Number(b.status === 'resolved') - Number(a.status === 'resolved'),
  )
  return { ...countsOf(values), ...cap(resolvedFirst, limit, describe) }
}

/** A line without its indentation. Of a long one, the part around the column. */
export function excerpt(line: string, column = 1): string {
  const trimmed = line.trim()
  if (trimmed.length <= LONGEST_EXCERPT) return trimmed

  const offset = column - 1 - line.search(/\S/)
  const start = offset > LONGEST_EXCERPT - 30 ? offset - LONGEST_EXCERPT / 2 : 0
  const end = start + LONGEST_EXCERPT
  return `${start > 0 ? '…' : ''}${trimmed.slice(start, end)}${end < trimmed.length ? '…' : ''}`
}
