import { type CodeGraph, isTestFile, type SourceSymbol, symbolAt } from '../../source/index.ts'

export interface Supertype {
  readonly subtype: SourceSymbol
  readonly base: SourceSymbol
  readonly relation: 'extends' | 'implements'
  readonly inTests: boolean
}

/** Each inheritance whose two ends are known types of the project. */
export function* supertypesIn(graph: CodeGraph): Generator<Supertype> {
  for (const [file, { links }] of graph.files) {
    for (const { relation, subtype: link, typeUse } of links.inheritance) {
      const [subtype, base] = [link, links.typeUses[typeUse]].map(({ status, targets }) =>
        status === 'resolved' ? symbolAt(graph, targets[0]) : undefined,
      )
      if (subtype && base) yield { subtype, base, relation, inTests: isTestFile(file) }
    }
  }
}
