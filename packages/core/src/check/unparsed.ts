/** A file that cannot be read may hide a fault, so it is a gap wherever it matters. */
import type { Fault } from '../diagnostics/index.ts'
import { unparsed, unusableConfig } from '../diagnostics/messages/correspondence.ts'
import type { CodeGraph, IndexedFile, SyntaxFault } from '../source/index.ts'
import { isWithin } from '../util/index.ts'
import { mentionsAnnotation } from './correspondence.ts'
import { type Finding, gapAt, placeIn } from './finding.ts'
import type { Reach } from './reach.ts'

/** A gap for each file that does not parse, and holds annotations or may hold helpers. */
export function findUnparsedFiles(
  graph: CodeGraph,
  reach: Reach,
): { annotated: Finding[]; imported: Finding[] } {
  const broken = [...graph.files.values()].filter(
    ({ facts, links }) => facts.error && !links.unreachable,
  )
  const annotated = broken.filter(mentionsAnnotation)
  const others = broken.filter((file) => !mentionsAnnotation(file))
  const needed = others.length > 0 ? importedFrom(reach.files, graph) : new Set()
  return {
    annotated: annotated.map(toGap),
    imported: others.filter((file) => needed.has(file)).map(toGap),
  }
}

/** With a broken `tsconfig.json`, an import through an alias would pass as third-party code. */
export function findProjectFaults({ faults }: CodeGraph, reach: Reach): Finding[] {
  return faults
    .filter(({ affects }) => [...reach.files].some(({ facts }) => isWithin(facts.file, affects)))
    .map((fault) => gapIn(fault.file, fault, unusableConfig(fault.message)))
}

function importedFrom(starts: ReadonlySet<IndexedFile>, graph: CodeGraph): Set<IndexedFile> {
  const files = new Set(starts)
  for (const { facts, links } of files) {
    const paths = links.imports.flatMap(({ targets }, at) =>
      facts.imports[at].typeOnly ? [] : targets,
    )
    for (const path of paths) if (graph.files.has(path)) files.add(graph.files.get(path)!)
  }
  return files
}

function toGap({ facts: { file, error } }: IndexedFile): Finding {
  return gapIn(file, error!, unparsed(error!.message))
}

function gapIn(file: string, { line, column }: SyntaxFault, fault: Fault): Finding {
  const place = placeIn(file, { line, column, endColumn: column })
  return { diagnostic: gapAt(place, fault), subject: file }
}
