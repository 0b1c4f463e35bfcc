/** Holds the imports of the source to the model's crates. */
import { type Code, errorAt, type Finding, gapAt, placeIn } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/imports.ts'
import { importsIn, type ModuleImport } from '../graph/index.ts'
import { type Crate, mayImport, type Model } from '../model/index.ts'
import { type CodeGraph, isTestFile } from '../source/index.ts'
import { firstTime, groupBy } from '../util/index.ts'
import { claimsIn, type CrateFolders, type CrateOf } from './crates.ts'
import { crateNameOf, packagesIn } from './packages.ts'
import { Unclaimed } from './unclaimed.ts'
import { filesBehind, findUnreadImports } from './unparsed.ts'

interface Import extends ModuleImport {
  readonly crate: Crate
}

/** Those whose imports are held to `depends`: all that belong to a crate, outside tests. */
export function filesOfCrates({ files }: CodeGraph, crateOf: CrateOf): string[] {
  return [...files]
    .filter(([file, { links }]) => !links.unreachable && !isTestFile(file) && crateOf(file))
    .map(([file]) => file)
}

/** Those that may run code. One that is not used yet counts, since it was not written as a type's. */
function importsOfCrates(graph: CodeGraph, crateOf: CrateOf): Import[] {
  return filesOfCrates(graph, crateOf).flatMap((file) => {
    const crate = crateOf(file)!
    return importsIn(graph, file).flatMap((one) =>
      one.isErased && !one.site.unused ? [] : { ...one, crate },
    )
  })
}

interface Crossing extends Import {
  readonly target: string
  readonly other: Crate
}

const CODE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|mdx|pyi?|rs)$/

/** The imports from one crate into another. An asset that no crate claims is shared by all. */
export function importsBetweenCrates(
  graph: CodeGraph,
  crateOf: CrateOf,
  unclaimed: Unclaimed,
): Crossing[] {
  return importsOfCrates(graph, crateOf).flatMap((one) => {
    // A glob crosses into each crate once, however many of its files it takes.
    const isNew = firstTime<Crate>()
    return one.link.targets.flatMap((target) => {
      const other = crateOf(target)
      if (!other || other === one.crate) return []
      const isShared = !CODE.test(target) && unclaimed.isEntered(one.file, target)
      return isShared || !isNew(other) ? [] : { ...one, target, other }
    })
  })
}

/** The rule `imports.declared`. */
export function findUndeclaredImports(
  graph: CodeGraph,
  crateOf: CrateOf,
  setting?: CrateFolders,
): Finding[] {
  const unclaimed = new Unclaimed(graph, crateOf, setting)
  return importsBetweenCrates(graph, crateOf, unclaimed).flatMap(
    ({ file, crate, site, link, target, other }) => {
      if (mayImport(crate, other)) {
        if (!unclaimed.isEntered(file, target) || !unclaimed.isInUnknownFolder(target)) return []
        const folder = unclaimed.pathOf(target)
        const fault = messages.unclaimedFolder(crate.name, folder, other.name)
        return { diagnostic: gapAt(placeIn(file, site), fault), subject: file, target: folder }
      }

      const isAllowed = (one: Crate | undefined): boolean =>
        !one || one === crate || mayImport(crate, one)
      if (link.status === 'ambiguous' && link.targets.map(crateOf).some(isAllowed)) {
        const fault = messages.mayBeUndeclared(crate.name, other.name, link.targets)
        return { diagnostic: gapAt(placeIn(file, site), fault), subject: file, target: other.name }
      }

      const describe = crate.dependencies.has(other.name)
        ? messages.onlyForbidden
        : messages.undeclared
      const diagnostic = errorAt(placeIn(file, site), describe(crate.name, other.name))
      return { diagnostic, subject: file, target: other.name }
    },
  )
}

/** The imports that may cross into any crate. Where the file is known, so is its crate. */
export function findUnreadOfCrates(graph: CodeGraph, crateOf: CrateOf): Finding[] {
  const imports = importsOfCrates(graph, crateOf).filter(({ link }) => link.targets.length === 0)
  return findUnreadImports(graph, imports.filter(isNoPackageOf(graph)))
}

/** The imports through which the functions in `files` may get code that was not read. */
export function findUnreadWithinReach(graph: CodeGraph, files: ReadonlySet<string>): Finding[] {
  // A test's double may be a candidate for a call, but is in no real run.
  const imports = [
    ...filesBehind(
      graph,
      [...files].filter((file) => !isTestFile(file)),
    ),
  ]
    .flatMap((file) => importsIn(graph, file))
    // A lazy import matters where it runs, and one without names gives nothing to call.
    .filter(({ file, site }) => (site.dynamic ? files.has(file) : site.names.length > 0))
  return findUnreadImports(graph, imports.filter(isNoPackageOf(graph)))
}

/** `findMissingSources` speaks for the project's own packages. */
function isNoPackageOf({ manifests }: CodeGraph): (imported: ModuleImport) => boolean {
  const names = new Set([...packagesIn(manifests).values()].map(({ name }) => name))
  return ({ site }) => !names.has(PACKAGE_NAME.exec(site.name)![0])
}

/** The code that such an entry of the `crates` setting was meant for is held to no rule. */
export function findEmptyClaims(
  model: Model,
  graph: CodeGraph,
  setting: CrateFolders,
  code: Code,
): Finding[] {
  const claims = claimsIn(setting)
  if (claims.length === 0 || isBorrowed(model)) return []
  // An entry may hold assets alone, which are not indexed.
  const imported = [...graph.files.values()].flatMap(({ links }) =>
    links.imports.flatMap(({ targets }) => targets),
  )
  const paths = [...new Set([...graph.files.keys(), ...imported])]
  const ownerOf = (path: string): string | undefined =>
    claims.find((claim) => claim.holds(path))?.crateName

  return claims.flatMap((claim) => {
    const { crateName, path, isGlob } = claim
    const crate = model.crates.get(crateName)
    // A folder may be there for what is added to it later, though others claim all that it has.
    const isUsed = paths.some((one) => claim.holds(one) && (!isGlob || ownerOf(one) === crateName))
    if (isUsed || !crate) return []
    const fault = messages.emptyClaim(
      code,
      crateName,
      path,
      paths.some((one) => claim.holds(one)),
    )
    const place = crate.root.source.place(crate.manifest!.name)
    return { diagnostic: gapAt(place, fault), subject: crateName, target: path }
  })
}

function isBorrowed({ sources }: Model): boolean {
  return [...sources.keys()].some((file) => file.startsWith('../'))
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
  if (!isBorrowed(model)) return new Set()

  const seen = new Set([...files.keys()].map(crateOf))
  return new Set([...model.crates].flatMap(([name, crate]) => (seen.has(crate) ? [] : name)))
}
