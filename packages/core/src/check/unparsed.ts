/** A file that cannot be read may hide a fault, so it is a gap wherever it matters. */
import { type Fault, type Finding, gapAt, placeIn } from '../diagnostics/index.ts'
import { unparsed, unusableConfig } from '../diagnostics/messages/correspondence.ts'
import type { CodeGraph, IndexedFile, SyntaxFault } from '../source/index.ts'
import { isWithin, reachable } from '../util/index.ts'

export function findUnparsedFiles(
  graph: CodeGraph,
  matters: (file: IndexedFile) => boolean,
): Finding[] {
  return [...graph.files.values()]
    .filter((file) => file.facts.error && !file.links.unreachable && matters(file))
    .map(({ facts: { file, error } }) => gapIn(file, error!, unparsed(error!.message)))
}

/** With a broken `tsconfig.json`, an import of `files` through an alias would pass as a package's. */
export function findProjectFaults({ faults }: CodeGraph, files: readonly string[]): Finding[] {
  return faults
    .filter(({ affects }) => files.some((file) => isWithin(file, affects)))
    .map((fault) => gapIn(fault.file, fault, unusableConfig(fault.message)))
}

/** Whether a file is among `starts`, or is loaded by them. It searches only once it is asked. */
export function isLoadedBy(graph: CodeGraph, starts: Iterable<string>): (file: string) => boolean {
  let loaded: Set<string> | undefined
  function importsOf(file: string): readonly string[] {
    const { facts, links } = graph.files.get(file) ?? {}
    return (
      links?.imports.flatMap(({ targets }, at) => (facts!.imports[at].typeOnly ? [] : targets)) ??
      []
    )
  }
  return (file) => (loaded ??= reachable(starts, importsOf)).has(file)
}

function gapIn(file: string, place: SyntaxFault, fault: Fault): Finding {
  return { diagnostic: gapAt(placeIn(file, place), fault), subject: file }
}
