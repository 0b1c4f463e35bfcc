/** The graph as flat lists, in the shape that `sage graph --format json` prints. */
import { flowStopped } from '../diagnostics/index.ts'
import {
  type CallSite,
  type CodeGraph,
  type EdgeStatus,
  type IndexedFile,
  isErased,
  linkedSites,
  NO_SYMBOL,
  type Origin,
  type Span,
  symbolAt,
  type SymbolKind,
  type SymbolLink,
  type SyntaxFault,
  type TypeUse,
} from '../source/index.ts'
import { byPlace } from '../source/shared/index.ts'
import type { Definition } from './definitions.ts'
import { indexCalls, stoppedFlows } from './edges.ts'

export interface ListedSymbol {
  file: string
  line: number
  column: number
  name: string
  kind: SymbolKind
  owner?: string
  decorators?: string[]
}

export interface ListedOrigin extends Pick<Origin, 'kind' | 'path'> {
  /** The top level of a file has no line. */
  madeBy?: { file: string; line?: number }
}

export interface ListedRead {
  file: string
  line: number
  column: number
  name: string
  origin: ListedOrigin
}

export interface ListedEdge {
  file: string
  line: number
  column: number
  name: string
  /** Calls only. */
  kind?: CallSite['kind']
  /** What the code does, where the call is not written as one. */
  action?: string
  /** Type uses only. */
  role?: TypeUse['role']
  status: EdgeStatus
  /** Imports only: the compiler leaves it out. */
  erased?: true
  /** Imports only: it runs when the code around it does. */
  dynamic?: true
  /** An import's targets have no line. */
  targets: { file: string; line?: number }[]
  /** How many candidates there are beyond those in `targets`. */
  omittedTargets?: number
  /** Calls only: value flow found these targets. The linker's own answer for the place follows. */
  flow?: true
  origin?: ListedOrigin
}

export interface GraphListing {
  symbols: Iterable<ListedSymbol>
  imports: Iterable<ListedEdge>
  calls: Iterable<ListedEdge>
  reads: Iterable<ListedRead>
  typeUses: Iterable<ListedEdge>
  unparsed: Iterable<SyntaxFault & { file: string }>
}

/** Every method of a name at every call of that name would grow with the square of the project. */
const MAX_TARGETS = 100

type ListedSite = Pick<ListedEdge, 'name' | 'kind' | 'action' | 'role'>
type ShowPath = (file: string) => string

/** Each list is produced as it is read, and can be read once. */
export function listGraph(graph: CodeGraph, show: ShowPath = (file) => file): GraphListing {
  return {
    symbols: listSymbols(graph, show),
    imports: listImports(graph, show),
    calls: listSymbolEdges(graph, show, 'calls'),
    reads: listReads(graph, show),
    typeUses: listSymbolEdges(graph, show, 'typeUses'),
    unparsed: listUnparsed(graph, show),
  }
}

function* listSymbols({ files }: CodeGraph, show: ShowPath): Iterable<ListedSymbol> {
  for (const [file, { facts }] of files) {
    for (const { line, column, name, kind, owner, decorators } of facts.symbols) {
      yield { file: show(file), line, column, name, kind, owner, decorators }
    }
  }
}

function* listImports({ files }: CodeGraph, show: ShowPath): Iterable<ListedEdge> {
  for (const [file, { facts, links }] of files) {
    for (const [at, site] of facts.imports.entries()) {
      const { line, column, name, dynamic } = site
      const { status, targets: paths, origin } = links.imports[at]
      const targets = paths.map((path) => ({ file: show(path) }))
      const erased = isErased(site, links.imports[at]) || undefined
      yield { file: show(file), line, column, name, status, targets, erased, dynamic, origin }
    }
  }
}

function* listSymbolEdges(
  graph: CodeGraph,
  show: ShowPath,
  list: 'calls' | 'typeUses',
): Iterable<ListedEdge> {
  for (const [file, indexed] of graph.files) {
    const sites: LinkedSite[] =
      list === 'calls' ? callsIn(graph, indexed) : linkedSites(indexed, list)
    for (const { site, link, flow } of sites) {
      const { line, column, name, kind, action, role }: Span & ListedSite = site
      const { status } = link
      const targets = link.targets.slice(0, MAX_TARGETS).map((target) => ({
        file: show(target.file),
        line: ((target as Definition).symbol ?? symbolAt(graph, target)).line,
      }))
      const omittedTargets = link.targets.length - targets.length || undefined
      const origin = link.origin && listOrigin(graph, show, link.origin)
      yield {
        file: show(file),
        line,
        column,
        name,
        kind,
        action,
        role,
        status,
        targets,
        omittedTargets,
        flow,
        origin,
      }
    }
  }
}

interface LinkedSite {
  readonly site: CallSite | TypeUse
  readonly link: SymbolLink
  readonly flow?: true
}

/** The linker's answers, each after what value flow adds to it. */
function callsIn(graph: CodeGraph, file: IndexedFile): LinkedSite[] {
  const linked = linkedSites(file, 'calls')
  const added = indexCalls(graph)
    .withHandedIn(file.facts.file)
    .filter(({ stores }) => stores)
    .map(({ site, status, targets }): LinkedSite => ({
      site,
      link: { status, targets },
      flow: true,
    }))
  return [...added, ...linked].sort((a, b) => byPlace(a.site, b.site))
}

function* listReads(graph: CodeGraph, show: ShowPath): Iterable<ListedRead> {
  for (const [file, { facts, links }] of graph.files) {
    for (const [at, { line, column, name }] of (facts.reads ?? []).entries()) {
      const origin = links.reads?.[at]
      if (origin) {
        yield { file: show(file), line, column, name, origin: listOrigin(graph, show, origin) }
      }
    }
  }
}

function listOrigin(
  graph: CodeGraph,
  show: ShowPath,
  { kind, path, madeBy }: Origin,
): ListedOrigin {
  if (!madeBy) return { kind, path }
  const line = madeBy.index === NO_SYMBOL ? undefined : symbolAt(graph, madeBy).line
  return { kind, path, madeBy: { file: show(madeBy.file), line } }
}

/** Read after the calls, it also has the places where value flow was given up. */
function* listUnparsed(graph: CodeGraph, show: ShowPath): GraphListing['unparsed'] {
  const { files, faults } = graph
  for (const { file, symbol } of stoppedFlows(graph).values()) {
    yield {
      file: show(file),
      line: symbol.line,
      column: symbol.column,
      message: flowStopped.message,
    }
  }
  for (const { file, line, column, message } of faults) {
    yield { file: show(file) || '.', line, column, message }
  }
  for (const [file, { facts }] of files) {
    const fault = facts.error ?? facts.templateFault
    if (!fault) continue
    const { line, column, message } = fault
    yield { file: show(file), line, column, message }
  }
}
