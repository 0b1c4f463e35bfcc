/** Holds the imports of the source to the model's crates. */
import { errorAt } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/imports.ts'
import type { Crate, Model } from '../model/index.ts'
import { type CodeGraph, type ImportLink, type ImportSite, isTestFile } from '../source/index.ts'
import { groupBy } from '../util/index.ts'
import type { CrateOf } from './crates.ts'
import { type Finding, gapAt, placeIn } from './finding.ts'
import { crateNameOf, packagesIn } from './packages.ts'
import { mayImport } from './permission.ts'

interface Import {
  readonly file: string
  readonly crate: Crate
  readonly site: ImportSite
  readonly link: ImportLink
}

export function checkImports(model: Model, graph: CodeGraph, crateOf: CrateOf): Finding[] {
  if (model.crates.size < 2) return []
  const imports = [...importsOfCrates(graph, crateOf)]
  return [
    ...imports.flatMap((one) => findUndeclared(one, crateOf)),
    ...findMissingSources(imports, model, graph, crateOf),
  ]
}

/** Those that may run code, outside tests. */
function* importsOfCrates({ files }: CodeGraph, crateOf: CrateOf): Generator<Import> {
  for (const [file, { facts, links }] of files) {
    const crate = links.unreachable || isTestFile(file) ? undefined : crateOf(file)
    if (!crate) continue
    for (const [at, site] of facts.imports.entries()) {
      if (!site.typeOnly) yield { file, crate, site, link: links.imports[at] }
    }
  }
}

/** The rule `imports.declared`. */
function findUndeclared({ file, crate, site, link }: Import, crateOf: CrateOf): Finding[] {
  const other = link.status === 'resolved' ? crateOf(link.targets[0]) : undefined
  if (!other || mayImport(crate, other)) return []

  const describe = crate.dependencies.has(other.name) ? messages.onlyForbidden : messages.undeclared
  const diagnostic = errorAt(placeIn(file, site), describe(crate.name, other.name))
  return [{ diagnostic, subject: file, target: other.name }]
}

const PACKAGE_NAME = /^(?:@[^/]+\/)?[^/]*/
const ASSET = /^(?:@[^/]+\/)?[^@/][^/]*\/.*\.(?![cm]?[jt]sx?$)\w+(?:\?\w*)?$/

/** Calls into a crate whose source is not found would pass as calls of third-party code. */
function findMissingSources(
  imports: readonly Import[],
  model: Model,
  graph: CodeGraph,
  crateOf: CrateOf,
): Finding[] {
  const inside = new Map(
    [...packagesIn(graph.manifests)]
      .filter(([manifest]) => manifest.endsWith('package.json'))
      .map(([manifest, { name }]) => [name, crateOf(manifest)?.name]),
  )
  const outside = cratesOutside(model, graph, crateOf)
  const lost = imports.filter(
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
