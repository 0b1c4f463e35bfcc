/** Which files import which, and which symbols. */
import { type CodeGraph, type ImportLink, type ImportSite, NO_SYMBOL } from '../source/index.ts'
import { addTo, cached } from '../util/index.ts'
import { type Definition, definitionAt, definitionIn } from './definitions.ts'
import { type Certainty, type Neighbours, type Walk, walk } from './walk.ts'

export interface Import {
  readonly site: ImportSite
  readonly link: ImportLink
  /** The top level of the importing file. */
  readonly from: Definition
  readonly status: Certainty
}

const importsOf = cached((graph: CodeGraph) => {
  const byFile = new Map<string, Import[]>()
  const bySymbol = new Map<Definition, Import[]>()

  for (const { facts, links } of graph.files.values()) {
    const from = definitionIn(facts, NO_SYMBOL)
    for (const [at, link] of links.imports.entries()) {
      const status = link.status === 'resolved' ? 'resolved' : 'ambiguous'
      const edge: Import = { site: facts.imports[at], link, from, status }
      for (const target of link.targets) addTo(byFile, target, edge)
      for (const symbol of new Set(link.symbols.map((ref) => definitionAt(graph, ref)))) {
        addTo(bySymbol, symbol, edge)
      }
    }
  }
  return { byFile, bySymbol }
})

export function importsOfFile(graph: CodeGraph, file: string): readonly Import[] {
  return importsOf(graph).byFile.get(file) ?? []
}

export function importsOfSymbol(graph: CodeGraph, definition: Definition): readonly Import[] {
  return importsOf(graph).bySymbol.get(definition) ?? []
}

export function walkImporters(graph: CodeGraph, file: string, maxDepth: number): Walk<string> {
  const importersOf = (imported: string): Neighbours<string>[] =>
    importsOfFile(graph, imported).map((edge) => ({
      status: edge.status,
      nodes: [edge.from.file],
    }))
  return walk(new Map([[file, 'resolved']]), importersOf, maxDepth)
}
