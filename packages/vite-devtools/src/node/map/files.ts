import { importSteps, packagesIn, testsMatcher, type Universe } from '@unplugin-sage/core/check'
import { compareText } from '@unplugin-sage/core/diagnostics'
import { importsIn, type ModuleImport, unreadBehind } from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { CodeGraph } from '@unplugin-sage/core/source'
import { cached, groupBy } from '@unplugin-sage/core/util'
import { type ImportRow, type MapFiles, TIMINGS } from '../../shared/map/data.ts'
import type { FileFilter } from '../host.ts'
import { findMarks } from './marks.ts'

/** What sets are made from, whether or not the project has boundaries. */
export function universeOf(snapshot: Snapshot, graph: CodeGraph): Universe {
  const { model, files, settings, code } = snapshot
  return { model, graph, files, tests: settings.tests, correspondence: code?.correspondence }
}

export function describeFiles(snapshot: Snapshot, graph: CodeGraph, isShown: FileFilter): MapFiles {
  return {
    ...describeOutline(snapshot, graph, isShown),
    marks: findMarks(snapshot, graph, isShown),
  }
}

/** `graph` may be newer than the snapshot's own. */
export function describeOutline(
  snapshot: Snapshot,
  graph: CodeGraph,
  isShown: FileFilter,
): Omit<MapFiles, 'marks'> {
  const files = [...graph.files.keys()]
  const those = (test: (file: string) => unknown): number[] =>
    files.flatMap((file, at) => (test(file) ? at : []))

  return {
    files,
    tests: those(testsMatcher(universeOf(snapshot, graph))),
    unparsed: those((file) => graph.files.get(file)!.facts.error),
    ...importsOf(graph),
    packages: [...packagesIn(graph.manifests)].map(([manifest, { folder, name }]) => [
      folder,
      isShown(manifest) ? name : '',
    ]),
    parts: partsOf(snapshot, isShown)
      .map(({ name, holds }) => [name, those(holds)] as const)
      .filter(([, held]) => held.length > 0),
    isUnchecked: snapshot.results.model === 'failed' && snapshot.model.sources.size > 0,
  }
}

const importsOf = cached((graph: CodeGraph): Pick<MapFiles, 'imports' | 'unfollowed'> => {
  const files = [...graph.files.keys()]
  const numbers = new Map<unknown, number>(files.map((file, at) => [file, at]))
  return {
    imports: files.flatMap((file) => importRows(graph, file, numbers)),
    unfollowed: files.flatMap((file, at) =>
      importsIn(graph, file)
        .filter((one) => unreadBehind(graph, one))
        .map(({ site }) => [at, site.line] as const),
    ),
  }
})

function importRows(
  graph: CodeGraph,
  file: string,
  numbers: ReadonlyMap<unknown, number>,
): ImportRow[] {
  const imports = new Map<unknown, ModuleImport>(
    importsIn(graph, file).map((one) => [one.site, one]),
  )
  const steps = importSteps(graph, file, { counts: () => true, looksThrough: () => true }).filter(
    ({ to, doubt }) => !doubt && to !== file && numbers.has(to),
  )

  return [...groupBy(steps, ({ links }) => links[0].site)].flatMap(([written, own]) => {
    const { site, isErased } = imports.get(written)!
    const ifKept = site.dynamic ? 'lazy' : 'static'
    const timing = TIMINGS.indexOf(isErased ? 'types' : ifKept)
    const behind = new Set(own.flatMap(({ to, links }) => (links[1] ? numbers.get(to)! : [])))
    return own
      .filter(({ links }) => links.length === 1)
      .map(({ to }): ImportRow => [
        numbers.get(file)!,
        numbers.get(to)!,
        site.line,
        timing,
        ...behind,
      ])
  })
}

function partsOf(
  { model, boundaries }: Snapshot,
  isShown: FileFilter,
): { name: string; holds: (file: string) => unknown }[] {
  if (!boundaries) return []
  return [...model.parts.values()]
    .filter(({ source }) => isShown(source.file))
    .sort((a, b) => compareText(a.source.file, b.source.file) || a.node.start - b.node.start)
    .map(({ name, node }) => ({
      name,
      holds: (file) => boundaries.sets.of(node.set).memberOf(file),
    }))
}
