/** The graph as flat lists, in the shape that `sage graph --format json` prints. */
import type { CallSite, SymbolKind, SyntaxFault, TypeUse, Words } from './facts.ts'
import { symbolAt, type CodeGraph } from './graph.ts'
import type { EdgeStatus, SymbolLink } from './links.ts'

export interface ListedSymbol {
  file: string
  line: number
  column: number
  name: string
  kind: SymbolKind
  owner?: string
}

export interface ListedEdge {
  file: string
  line: number
  column: number
  name: string
  /** Calls only. */
  kind?: CallSite['kind']
  /** Type uses only. */
  role?: TypeUse['role']
  status: EdgeStatus
  /** An import's targets have no line. */
  targets: { file: string; line?: number }[]
  /** How many candidates there are beyond those in `targets`. */
  omittedTargets?: number
}

export interface GraphListing {
  symbols: Iterable<ListedSymbol>
  imports: Iterable<ListedEdge>
  calls: Iterable<ListedEdge>
  typeUses: Iterable<ListedEdge>
  unparsed: Iterable<SyntaxFault & { file: string }>
}

/** Every method of a name at every call of that name would grow with the square of the project. */
const MAX_TARGETS = 100

/** Each list is produced as it is read, and can be read once. */
export function listGraph(graph: CodeGraph): GraphListing {
  return {
    symbols: listSymbols(graph),
    imports: listImports(graph),
    calls: listCalls(graph),
    typeUses: listTypeUses(graph),
    unparsed: listUnparsed(graph),
  }
}

function* listSymbols({ files }: CodeGraph): GraphListing['symbols'] {
  for (const [file, { facts }] of files) {
    for (const { line, column, name, kind, owner } of facts.symbols) {
      yield { file, line, column, name, kind, owner }
    }
  }
}

function* listImports({ files }: CodeGraph): GraphListing['imports'] {
  for (const [file, { facts, links }] of files) {
    for (const [at, { line, column, name }] of facts.imports.entries()) {
      const { status, targets } = links.imports[at]
      yield { file, line, column, name, status, targets: targets.map((path) => ({ file: path })) }
    }
  }
}

function* listCalls(graph: CodeGraph): GraphListing['calls'] {
  for (const [file, { facts, links }] of graph.files) {
    for (const [at, site] of facts.calls.entries()) {
      const link = links.calls[at]
      if (link) yield symbolEdge(graph, file, site, link)
    }
  }
}

function* listTypeUses(graph: CodeGraph): GraphListing['typeUses'] {
  for (const [file, { facts, links }] of graph.files) {
    for (const [at, site] of facts.typeUses.entries()) {
      yield symbolEdge(graph, file, site, links.typeUses[at])
    }
  }
}

function* listUnparsed({ files }: CodeGraph): GraphListing['unparsed'] {
  for (const [file, { facts }] of files) {
    if (!facts.error) continue
    const { line, column, message } = facts.error
    yield { file, line, column, message }
  }
}

function symbolEdge(
  graph: CodeGraph,
  file: string,
  { line, column, name, kind, role }: Words & Pick<ListedEdge, 'name' | 'kind' | 'role'>,
  { status, targets: all }: SymbolLink,
): ListedEdge {
  const targets = all
    .slice(0, MAX_TARGETS)
    .map((target) => ({ file: target.file, line: symbolAt(graph, target).line }))
  const omittedTargets = all.length - targets.length || undefined
  return { file, line, column, name, kind, role, status, targets, omittedTargets }
}
