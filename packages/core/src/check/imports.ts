/** Holds the imports of the source to the model's crates. */
import { errorAt, type Finding, gapAt, placeIn } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/imports.ts'
import { type Crate, mayImport, type Model } from '../model/index.ts'
import { type CodeGraph, type ImportLink, type ImportSite, isTestFile } from '../source/index.ts'
import { groupBy } from '../util/index.ts'
import type { CrateOf } from './crates.ts'
import { crateNameOf, packagesIn } from './packages.ts'

interface Import {
  readonly file: string
  readonly crate: Crate
  readonly site: ImportSite
  readonly link: ImportLink
}

/** Those whose imports are held to `depends`: all that belong to a crate, outside tests. */
export function filesOfCrates({ files }: CodeGraph, crateOf: CrateOf): string[] {
  return [...files]
    .filter(([file, { links }]) => !links.unreachable && !isTestFile(file) && crateOf(file))
    .map(([file]) => file)
}

/** Those that may run code. */
function importsOfCrates(graph: CodeGraph, crateOf: CrateOf): Import[] {
  return filesOfCrates(graph, crateOf).flatMap((file) => {
    const { facts, links } = graph.files.get(file)!
    const crate = crateOf(file)!
    return facts.imports.flatMap((site, at) =>
      site.typeOnly ? [] : { file, crate, site, link: links.imports[at] },
    )
  })
}

/** The rule `imports.declared`. */
export function findUndeclaredImports(graph: CodeGraph, crateOf: CrateOf): Finding[] {
  return importsOfCrates(graph, crateOf).flatMap(({ file, crate, site, link }) => {
    const other = link.status === 'resolved' ? crateOf(link.targets[0]) : undefined
    if (!other || mayImport(crate, other)) return []

    const describe = crate.dependencies.has(other.name)
      ? messages.onlyForbidden
      : messages.undeclared
    const diagnostic = errorAt(placeIn(file, site), describe(crate.name, other.name))
    return { diagnostic, subject: file, target: other.name }
  })
}

const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]*/
const ASSET = /^(?:@[^/]+\/)?[^@/][^/]*\/.*\.(?![cm]?[jt]sx?$)\w+(?:\?\w*)?$/

/** Calls into a crate whose source is not found would pass as calls of third-party code. */
export function findMissingSources(model: Model, graph: CodeGraph, crateOf: CrateOf): Finding[] {
  const inside = new Map(
    [...packagesIn(graph.manifests)]
      .filter(([manifest]) => manifest.endsWith('package.json'))
      .map(([manifest, { name }]) => [name, crateOf(manifest)?.name]),
  )
  const outside = cratesOutside(model, graph, crateOf)
  const lost = importsOfCrates(graph, crateOf).filter(
    ({ site, link }) =>
      site.names.length > 0 &&
      !ASSET.test(site.name) &&
      !link.targets.some((target) => graph.files.has(target)),
  )

  return [...groupBy(lost, ({ site }) => site.name).values()].flatMap(([{ file, site }]) => {
    const [name] = PACKAGE_NAME.exec(site.name)!
    const isOutside = outside.has(crateNameOf(name))
    const crate = isOutside ? crateNameOf(name) : inside.get(name)
    if (crate === undefined) return []

    const fault = messages.missingSource(site.name, crate, isOutside)
    return [{ diagnostic: gapAt(placeIn(file, site), fault), subject: crate, target: site.name }]
  })
}

/** A package that borrows its workspace's model sees only its own source. */
function cratesOutside(model: Model, { files }: CodeGraph, crateOf: CrateOf): Set<string> {
  const isBorrowed = [...model.sources.keys()].some((file) => file.startsWith('../'))
  if (!isBorrowed) return new Set()

  const seen = new Set([...files.keys()].map(crateOf))
  return new Set([...model.crates].flatMap(([name, crate]) => (seen.has(crate) ? [] : name)))
}
