/** What the project ships, and what that code imports and uses. */
import {
  type External,
  mapFilesToPackages,
  testsMatcher,
  type Universe,
} from '../../check/index.ts'
import {
  type Definition,
  importsIn,
  indexExternalUses,
  isReexport,
  type ModuleImport,
  reexportsBehind,
} from '../../graph/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import { memoize } from '../../util/index.ts'
import { isHandwrittenSource, pathFrom } from '../plan/selection.ts'

/** One import, with the files that it names or takes names from. */
export interface Dependency {
  readonly targets: readonly string[]
  readonly isErased: boolean
  readonly isReexport: boolean
}

export interface Survey {
  readonly graph: CodeGraph
  /** No test, example, tool or output. */
  readonly shipped: readonly string[]
  /** Neither shipped nor a test: output, tools, and what supports the tests. */
  readonly aside: readonly string[]
  readonly hasTests: boolean
  packageOf(this: void, file: string): string
  dependenciesOf(file: string): readonly Dependency[]
  /** What the shipped code imports from outside the project, and what it calls or reads there. */
  readonly imported: readonly External[]
  readonly used: readonly External[]
}

/** These names mean something at the top of the project or of a package only. */
const NOT_SHIPPED =
  /^(?:examples?|demos?|samples?|(?:dev-)?docs?|website|playgrounds?|bench(?:marks?)?|scripts|contrib|xtask|public|static|cypress)\//
export const TEST_SUPPORT = /(?:^|\/)(?:testing|mocks|test[-_]?(?:utils?|helpers?|support))(?=\/)/

export function surveyProject(universe: Universe): Survey {
  const { graph } = universe
  const isTest = testsMatcher(universe)
  const findPackage = mapFilesToPackages(graph.manifests)
  const packageOf = memoize((file: string) => findPackage(file)?.folder ?? '')

  const isShipped = memoize((file: string) => {
    const inPackage = pathFrom(packageOf(file), file)
    return (
      // A header may say that a file is generated, but it is as much in its layer as any other.
      isHandwrittenSource({ ...graph.files.get(file)!, text: '' }, inPackage) &&
      ![file, inPackage].some((path) => NOT_SHIPPED.test(path)) &&
      !TEST_SUPPORT.test(file)
    )
  })
  const code = [...graph.files.keys()].filter((file) => !isTest(file))
  const shipped = code.filter(isShipped)

  const dependencyOf = (imported: ModuleImport): Dependency => ({
    targets: [imported, ...reexportsBehind(graph, imported)].flatMap(({ link }) => link.targets),
    isErased: imported.isErased,
    isReexport: isReexport(graph, imported),
  })
  return {
    graph,
    shipped,
    aside: code.filter((file) => !isShipped(file)),
    hasTests: code.length < graph.files.size,
    packageOf,
    dependenciesOf: memoize((file: string) => importsIn(graph, file).map(dependencyOf)),
    imported: shipped.flatMap((file) => importedBy(graph, file)),
    used: shipped.flatMap((file) => usedBy(graph, file).filter(({ from }) => !isTest(from))),
  }
}

function importedBy(graph: CodeGraph, file: string): External[] {
  const { language } = graph.files.get(file)!.facts
  return importsIn(graph, file).flatMap(({ site, link: { origin } }) =>
    origin ? { origin, name: site.name, file, language } : [],
  )
}

function usedBy(graph: CodeGraph, file: string): (External & { from: Definition })[] {
  const indexed = graph.files.get(file)!
  return [...indexExternalUses(indexed).values()].flat().map(({ from, site, origin }) => ({
    from,
    origin,
    file,
    name: site.name,
    language: indexed.facts.language,
    withoutArguments: 'kind' in site ? site.withoutArguments : undefined,
  }))
}
