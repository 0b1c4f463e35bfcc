/** What the page of one boundary or part has beyond its verdicts. */
import {
  type BoundaryAnalysis,
  importSteps,
  isExternal,
  isItem,
  type Item,
} from '@unplugin-sage/core/check'
import type { Diagnostic, SourceText } from '@unplugin-sage/core/diagnostics'
import {
  ancestorsOf,
  type Definition,
  indexExternalUses,
  nameOfOrigin,
} from '@unplugin-sage/core/graph'
import type { Snapshot } from '@unplugin-sage/core/project'
import type { SetNode } from '@unplugin-sage/core/syntax'
import { cached, firstTime, groupBy } from '@unplugin-sage/core/util'
import type { Held, SetContents } from '../../shared/boundaries.ts'
import {
  type BoundaryDetails,
  lookupPath,
  type Messages,
  type Problem,
} from '../../shared/protocol.ts'
import { describeProblems } from '../channels/problems.ts'
import { type FileFilter, type Host, shownFiles } from '../host.ts'
import { findDebt, findExcepted } from './excused.ts'

const MOST_HELD = 200

export async function lookUpBoundary(
  host: Host,
  { name = '' }: { name?: string },
): Promise<BoundaryDetails | undefined> {
  const snapshot = await host.project.currentWithGraph()
  return describeDetails(snapshot, name, shownFiles(host, snapshot))
}

export async function answersAboutBoundaries(host: Host): Promise<Messages['answers']> {
  const snapshot = await host.project.currentWithGraph()
  const isShown = shownFiles(host, snapshot)
  const { boundaries, parts } = snapshot.model
  return [...new Set([...boundaries.keys(), ...parts.keys()])].map((name) => [
    lookupPath('boundary', { name }),
    describeDetails(snapshot, name, isShown),
  ])
}

function describeDetails(
  snapshot: Snapshot,
  name: string,
  isShown: FileFilter,
): BoundaryDetails | undefined {
  const { model, boundaries: analysis } = snapshot
  const [boundary, part] = [model.boundaries.get(name), model.parts.get(name)]
  const isServed = [boundary, part].every((one) => !one || isShown(one.source.file))
  if (!analysis || !(boundary ?? part) || !isServed) return undefined

  const written: [SourceText, SetNode][] = [
    ...(boundary?.node.clauses ?? []).flatMap(({ sets }) =>
      sets.map((set): [SourceText, SetNode] => [boundary!.source, set]),
    ),
    ...(part ? [[part.source, part.node.set] as [SourceText, SetNode]] : []),
  ]
  const sets = written
    .filter(firstTime(([source, set]) => source.slice(set)))
    .map(([source, set]) => ({
      text: source.slice(set),
      ...contentsOf(analysis, set, isShown),
    }))

  const describe = (diagnostics: readonly Diagnostic[]): readonly Problem[] =>
    describeProblems({ ...snapshot, diagnostics, excused: [] }, isShown).problems
  const debt = findDebt(snapshot).filter((one) => one.boundary === name)
  const exceptions = [...findExcepted(snapshot)]
    .filter(([exception]) => exception.boundary === name)
    .map(([{ file, annotation, reason }, breaches]) => ({
      boundary: name,
      place: { file, line: annotation.line, column: annotation.column },
      ...(isShown(file) && { reason }),
      problems: describe(breaches.map((breach) => ({ ...breach, help: undefined }))),
    }))
  return { sets, debt: describe(debt), debtCount: debt.length, exceptions }
}

/** Each thing once: a file stands for its code, and a function or a class for what is inside it. */
function contentsOf(
  analysis: BoundaryAnalysis,
  node: SetNode,
  isShown: FileFilter,
): Omit<SetContents, 'text'> {
  const { sets } = analysis
  const { memberOf, words } = sets.of(node)
  const sources = sets.files.filter((file) => memberOf(file))
  const files = sources.length > 0 ? sources : sets.universe.files.filter((file) => memberOf(file))
  const code = (sets.code as Definition[]).filter(
    (one) => !memberOf(one.file) && memberOf(one) && !ancestorsOf(one).some((up) => memberOf(up)),
  )
  const outside = outsideOf(analysis)
    .filter(({ item }) => memberOf(item))
    .filter(firstTime(({ name }) => name))

  const held: Held[] = [
    ...files.map((file) => ({ file })),
    ...code.map(({ file, name, symbol: { line } }) => ({ file, line, name })),
    ...outside.map(({ file, line, name }) => ({ file, line, name })),
  ]
  const members = words.has('each') ? groupBy(files, (file) => memberOf(file)!.name) : []
  return {
    counts: {
      files: files.length,
      tests: files.filter(sets.isTest).length,
      code: code.length,
      outside: outside.length,
    },
    members: [...members].slice(0, MOST_HELD).map(([name, own]) => [name, own.length]),
    held: held
      .slice(0, MOST_HELD)
      .map((one) => (one.name && !isShown(one.file) ? { ...one, name: undefined } : one)),
  }
}

/** Every import and use of a package, a standard module or a global. */
const outsideOf = cached(({ sets }: BoundaryAnalysis) => {
  const { graph } = sets.universe
  return sets.files.flatMap((file): (Required<Held> & { item: Item })[] => {
    const indexed = graph.files.get(file)!
    const { language } = indexed.facts
    const imports = importSteps(graph, file, { counts: () => true }).flatMap(({ to, links }) =>
      isItem(to) && isExternal(to)
        ? { item: to, file, line: links[0].site.line, name: to.name }
        : [],
    )
    const uses = [...indexExternalUses(indexed).values()].flat().map(({ site, origin }) => {
      const name = nameOfOrigin(origin, language)
      const withoutArguments = 'kind' in site && site.withoutArguments
      const item = { origin, name, file, language, withoutArguments }
      return { item, file, line: site.line, name }
    })
    return [...imports, ...uses]
  })
})
