/** A file that cannot be read may hide a fault, so it is a gap wherever it matters. */
import { extname } from 'pathe'
import { type Fault, type Finding, gapAt, placeIn } from '../diagnostics/index.ts'
import { unparsed, unusableConfig } from '../diagnostics/messages/correspondence.ts'
import { flowStopped } from '../diagnostics/messages/limits.ts'
import {
  unknownAliases,
  unreadImport,
  unreadTemplate,
  unsupportedFiles,
} from '../diagnostics/messages/unread.ts'
import { importsIn, type ModuleImport, stoppedFlows, unreadBehind } from '../graph/index.ts'
import type { CodeGraph, IndexedFile, SyntaxFault } from '../source/index.ts'
import { firstTime, groupBy, isWithin, reachable } from '../util/index.ts'

/** The target of the gap for a template of a kind that is never read. */
export const UNSUPPORTED_TEMPLATE = 'template'

export function findUnparsedFiles(
  graph: CodeGraph,
  matters: (file: IndexedFile) => boolean,
): Finding[] {
  return [...graph.files.values()]
    .filter(({ facts, links }) => (facts.error ?? facts.templateFault) && !links.unreachable)
    .filter(matters)
    .map(({ facts: { file, error, templateFault: fault } }) => {
      if (error) return gapIn(file, error, unparsed(error.message))
      const gap = gapIn(file, fault!, unreadTemplate(fault!.message, fault!.isUnsupported))
      return fault!.isUnsupported ? { ...gap, target: UNSUPPORTED_TEMPLATE } : gap
    })
}

/** With a broken `tsconfig.json`, an import of `files` through an alias would pass as a package's. */
export function findProjectFaults({ faults }: CodeGraph, files: readonly string[]): Finding[] {
  // Several tsconfigs may share the base that is at fault.
  const isNew = firstTime<string>()
  return faults
    .filter(({ file, affects }) => files.some((one) => isWithin(one, affects)) && isNew(file))
    .map((fault) =>
      gapIn(fault.file, fault, fault.hidesAliases ? unknownAliases : unusableConfig(fault.message)),
    )
}

/**
 * One gap for each thing that `imports` lead to and that was not read. An erased import runs
 * nothing, and a call on one of its types has the methods of that name for candidates.
 */
export function findUnreadImports(graph: CodeGraph, imports: readonly ModuleImport[]): Finding[] {
  const isNew = firstTime<string>()
  return imports.flatMap((imported) => {
    const { file, site, isErased } = imported
    const unread = isErased ? undefined : unreadBehind(graph, imported)
    if (!unread) return []

    const isLocal = site.computed || site.name.startsWith('.')
    const key = 'target' in unread ? unread.target : `${isLocal ? file : ''}\0${site.name}`
    if (!isNew(key)) return []
    const diagnostic = gapAt(placeIn(file, site), unreadImport(site.name, unread))
    return { diagnostic, subject: file, target: site.name }
  })
}

/** One gap for each kind of file, since a site may have hundreds of pages. */
export function findUnsupportedFiles(
  { unsupported = [] }: CodeGraph,
  matters: (file: string) => boolean,
  boundary?: string,
): Finding[] {
  return [...groupBy(unsupported.filter(matters), (file) => extname(file))].map(([kind, files]) => {
    const fault = unsupportedFiles(kind, files.length, boundary)
    const diagnostic = gapAt(placeIn(files[0], { line: 1, column: 1 }), fault)
    return { diagnostic, subject: files[0] }
  })
}

/** Ask once the calls have been followed. */
export function findStoppedFlows(graph: CodeGraph): Finding[] {
  return Array.from(stoppedFlows(graph), ([language, { file, symbol }]) => ({
    diagnostic: gapAt(placeIn(file, symbol), flowStopped),
    subject: language,
  }))
}

/** `starts`, and every file that they may get code from. */
export function filesBehind(graph: CodeGraph, starts: Iterable<string>): Set<string> {
  return reachable(starts, (file) => importsIn(graph, file).flatMap(({ link }) => link.targets))
}

function gapIn(file: string, place: SyntaxFault, fault: Fault): Finding {
  return { diagnostic: gapAt(placeIn(file, place), fault), subject: file }
}
