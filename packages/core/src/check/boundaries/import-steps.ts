/** The steps of the verbs that speak of files. */
import { importsIn, type ModuleImport, type Reexport, reexportsBehind } from '../../graph/index.ts'
import { type CodeGraph, isTestFile } from '../../source/index.ts'
import type { Link, Step } from './chains.ts'
import type { Item } from './items.ts'

export interface ImportOptions {
  readonly counts: (imported: ModuleImport) => boolean
  /** Picks among the file's own imports, and says nothing of the re-exports behind them. */
  readonly takes?: (imported: ModuleImport) => boolean
  /** Whether a name that the file re-exports counts as imported from where it is defined. */
  readonly looksThrough?: (barrel: string) => boolean
}

export function importSteps(
  graph: CodeGraph,
  file: string,
  { counts, takes = () => true, looksThrough }: ImportOptions,
): Step[] {
  // A file with a `#[cfg(test)]` module is no test itself, and does not answer for that module.
  return importsIn(graph, file)
    .filter(({ site }) => !site.testOnly || isTestFile(file))
    .filter((imported) => counts(imported) && takes(imported))
    .flatMap((imported) => {
      const links = [linkOf(imported, 'imports')]
      const direct = stepsOf(graph, imported, links)
      if (!looksThrough || !imported.link.targets.some(looksThrough)) return direct

      const linksTo = new Map<Reexport | undefined, Link[]>([[undefined, links]])
      const behind = reexportsBehind(graph, imported).flatMap((reexport) => {
        const earlier = linksTo.get(reexport.previous)
        if (!earlier || !looksThrough(reexport.file) || !counts(reexport)) return []
        linksTo.set(reexport, [...earlier, linkOf(reexport, 're-exports')])
        return stepsOf(graph, reexport, linksTo.get(reexport)!)
      })
      return [...direct, ...behind]
    })
}

const linkOf = ({ file, site }: ModuleImport, verb: string): Link => ({ from: file, site, verb })

function stepsOf(graph: CodeGraph, imported: ModuleImport, links: readonly Link[]): Step[] {
  const doubt = imported.link.status === 'ambiguous' ? 'candidate' : undefined
  return targetsOf(graph, imported).map((to) => ({ to, links, doubt }))
}

/** `from urllib import request` imports `urllib.request`, so each name is a target of its own. */
function targetsOf(
  graph: CodeGraph,
  { file, site, link: { origin, targets } }: ModuleImport,
): readonly Item[] {
  if (!origin) return targets
  const { language } = graph.files.get(file)!.facts
  const isWhole = (name: string): boolean =>
    name === '*' || name === 'default' || name === origin.path.at(-1)
  const members =
    site.names.length > 0 ? site.names.map((name) => (isWhole(name) ? [] : [name])) : [[]]
  return members.map((member) => ({
    origin: { ...origin, path: [...origin.path, ...member] },
    name: site.name,
    file,
    language,
    modulePath: language === 'typescript' ? origin.path : undefined,
  }))
}
