/** A file's imports, as rules about them see them. It reads nothing of the call graph. */
import {
  type CodeGraph,
  type FileFacts,
  type ImportLink,
  type ImportSite,
  isErased,
} from '../source/index.ts'
import { cached, firstTime } from '../util/index.ts'
import { type Route, routesOf } from './forwards.ts'

export interface ModuleImport {
  readonly file: string
  readonly site: ImportSite
  readonly link: ImportLink
  /** The compiler leaves it out of the output. */
  readonly isErased: boolean
}

interface FileImports {
  /** Parallel to `FileFacts.imports`. */
  readonly written: readonly ModuleImport[]
  readonly dependencies: readonly ModuleImport[]
}

const indexImports = cached((_graph: CodeGraph) => new Map<string, FileImports>())

/**
 * The same objects each time. A file that is not in the graph has none. In Rust, a path to another
 * module or crate is an import, and a `mod` line or a `use` of the file's own items is not.
 */
export function importsIn(graph: CodeGraph, file: string): readonly ModuleImport[] {
  return graph.files.has(file) ? fileImports(graph, file).dependencies : []
}

function fileImports(graph: CodeGraph, file: string): FileImports {
  const known = indexImports(graph)
  if (!known.has(file)) {
    const { facts, links } = graph.files.get(file)!
    const toImport = (site: ImportSite, link: ImportLink): ModuleImport => ({
      file,
      site,
      link,
      isErased: isErased(site, link),
    })
    const written = facts.imports.map((site, at) => toImport(site, links.imports[at]))
    const inline = links.inlineImports?.map(({ site, link }) => toImport(site, link)) ?? []
    const dependencies = [
      ...written.filter(({ site, link }) => !site.declaresModule && !link.inner),
      ...inline,
    ]
    known.set(file, { written, dependencies })
  }
  return known.get(file)!
}

/** Whether the file only passes on what the import names, and has no use of its own for it. */
export function isReexport(graph: CodeGraph, { file, site }: ModuleImport): boolean {
  return site.reexport === true || forwardedSites(graph.files.get(file)!.facts).has(site)
}

/** A file that defines names of its own may use any of its imports for them. */
const forwardedSites = cached(
  ({ imports, forwards = [], ownNames }: FileFacts) =>
    new Set(ownNames?.length === 0 ? forwards.map(({ site }) => imports[site]) : []),
)

/** A re-export that a name passes through, behind the import that takes the name. */
export interface Reexport extends ModuleImport {
  /** The re-export before it. Absent if it stands in the imported file itself. */
  readonly previous: Reexport | undefined
}

/** A name that is asked of the file behind a re-export, or behind the import itself. */
interface Request {
  readonly name: string
  readonly through: Reexport | undefined
  readonly isErased: boolean
}

/**
 * The re-exports that the imported names come through, up to the files or packages that define
 * them, each after its `previous`. A barrel's other exports are not among them. One that only
 * names of types pass through `isErased`. Where a name may come from any of several packages
 * behind `export *`, their links are `ambiguous`.
 */
export function reexportsBehind(graph: CodeGraph, imported: ModuleImport): readonly Reexport[] {
  return reexportFinder(graph)(imported)
}

/** Every clause asks about the same imports. */
const reexportFinder = cached((graph: CodeGraph) =>
  cached((imported: ModuleImport) => findReexports(graph, imported)),
)

function findReexports(graph: CodeGraph, imported: ModuleImport): readonly Reexport[] {
  const { site, link } = imported
  if (!link.targets.some((file) => graph.files.get(file)?.facts.forwards)) return []

  const found: Reexport[] = []
  const following = new Map<Reexport | undefined, Map<ModuleImport, Reexport>>()
  // Values go first, so that a re-export which passes on both values and types is not erased.
  const queues: [values: Request[], types: Request[]] = [[], []]
  const ask = (request: Request): void => void queues[request.isErased ? 1 : 0].push(request)

  function follow({ steps, name, isGuess }: Route, { through, isErased }: Request): void {
    for (const [at, { file, forward }] of steps.entries()) {
      const step = fileImports(graph, file).written[forward.site]
      isErased ||= step.isErased || forward.typeOnly === true

      if (!following.has(through)) following.set(through, new Map())
      const known = following.get(through)!
      if (!known.has(step) || (known.get(step)!.isErased && !isErased)) {
        const isOpen = isGuess && at === steps.length - 1
        const link: ImportLink = isOpen ? { ...step.link, status: 'ambiguous' } : step.link
        known.set(step, { ...step, link, isErased, previous: through })
        found.push(known.get(step)!)
      }
      through = known.get(step)
    }
    ask({ name, through, isErased })
  }

  const erasedNames = new Set(link.erasedNames)
  for (const name of link.names ?? site.members ?? site.names) {
    ask({ name, through: undefined, isErased: imported.isErased || erasedNames.has(name) })
  }

  const isNew = firstTime<string>()
  for (const queue of queues) {
    // A queue grows while it is read.
    for (const request of queue) {
      const { status, targets } = (request.through ?? imported).link
      for (const file of status === 'resolved' ? targets : []) {
        if (!isNew(`${file}\0${request.name}`)) continue
        for (const route of routesOf(graph, file, request.name)) follow(route, request)
      }
    }
  }
  return found
}
