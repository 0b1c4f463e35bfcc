/** Which crate each file goes to, and the `crates` setting that makes the checker agree. */
import {
  claimsOf,
  type CrateFolders,
  mapFilesToCrates,
  mapFilesToPackages,
  type Package,
} from '../../check/index.ts'
import type { Model } from '../../model/index.ts'
import type { CodeGraph } from '../../source/index.ts'
import { groupBy, parentOf } from '../../util/index.ts'
import { freeName, spell } from './names.ts'

export interface PackageOptions {
  readonly model: Model
  readonly graph: CodeGraph
  /** Names the crate of the files that are in no package. */
  readonly projectName: string
  readonly crates?: CrateFolders
  /** Whether the `crates` setting may be added to. */
  readonly canClaim: boolean
}

/** `hasUnits` tells whether a file would give its package anything to draft. */
export function assignPackages(
  options: PackageOptions,
  hasUnits: (file: string, home: Package) => boolean,
): Map<string, Package> {
  const { model, graph, projectName, crates, canClaim } = options
  const claimOf = claimsOf(crates)
  const packageOf = mapFilesToPackages(graph.manifests)
  const loose: Package = { folder: '', crateName: spell(projectName, 'app') }
  const homeOf = (file: string): Package => claimOf(file) ?? packageOf(file) ?? loose

  const filesByHome = groupBy(graph.files.keys(), homeOf)
  const homes = [...filesByHome.keys()].filter((home) =>
    filesByHome.get(home)!.some((file) => hasUnits(file, home)),
  )
  const isClaim = (home: Package): boolean => claimOf(filesByHome.get(home)![0]) === home
  const isAnnotated = (home: Package): boolean =>
    filesByHome
      .get(home)!
      .some((file) => graph.files.get(file)!.facts.annotations.some(({ kind }) => kind !== 'allow'))

  const [only] = model.crates.size === 1 ? model.crates.keys() : []
  const namesOnly = homes.some(({ crateName }) => crateName === only)
  // Of two packages with one name, the larger keeps it.
  const sizeOf = (home: Package): number => filesByHome.get(home)!.length
  const named = homes.filter((home) => home !== loose).sort((a, b) => sizeOf(b) - sizeOf(a))
  const taken = new Map(named.filter(isClaim).map((home) => [home.crateName, home.folder]))

  function nameFor(home: Package): string {
    if (isClaim(home)) return home.crateName
    // A model of one crate owns what no crate claims. Only a new package beside it is a new crate.
    const isNewPackage = namesOnly && home !== loose && !isAnnotated(home)
    if (only !== undefined && !isNewPackage) return only
    if (home === loose && named.length === 1 && model.crates.size === 0) return named[0].crateName
    if (!canClaim || (home !== loose && model.crates.has(home.crateName))) return home.crateName

    const name = freeName(
      [home.crateName],
      (one) => (taken.get(one) ?? home.folder) === home.folder,
    )
    taken.set(name, home.folder)
    return name
  }

  const assigned = new Map<string, Package>()
  for (const home of [...named, ...homes.filter((one) => one === loose)]) {
    const renamed = { ...home, crateName: nameFor(home) }
    for (const file of filesByHome.get(home)!) assigned.set(file, renamed)
  }
  return assigned
}

/** The fewest paths that give each of `files` the crate that it was assigned in `model`. */
export function missingClaims(
  { model, graph, crates }: Pick<PackageOptions, 'model' | 'graph' | 'crates'>,
  assigned: ReadonlyMap<string, Package>,
  files: Iterable<string>,
): Map<string, string[]> {
  const crateOf = mapFilesToCrates(model, graph.manifests, crates)
  const cratesBelow = new Map<string, Set<string>>()
  for (const [file, { crateName }] of assigned) {
    for (const path of pathsDownTo(file)) {
      cratesBelow.set(path, (cratesBelow.get(path) ?? new Set<string>()).add(crateName))
    }
  }

  const claims = new Map<string, Set<string>>()
  for (const file of files) {
    const { crateName, folder } = assigned.get(file)!
    if (crateOf(file)?.name === crateName) continue
    const isOwn = (path: string): boolean =>
      path.length >= folder.length && cratesBelow.get(path)!.size === 1
    const path = pathsDownTo(file).find(isOwn)!
    claims.set(crateName, (claims.get(crateName) ?? new Set<string>()).add(path))
  }
  return new Map([...claims].map(([name, paths]) => [name, [...paths]]))
}

function pathsDownTo(file: string): string[] {
  const paths = []
  for (let path = file; path !== ''; path = parentOf(path)) paths.unshift(path)
  return paths
}
