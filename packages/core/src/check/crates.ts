/** Which crate of the model a source file belongs to. */
import type { Crate, Model } from '../model/index.ts'
import { isWithin } from '../util/index.ts'
import { mapFilesToPackages, type Package } from './packages.ts'

export type CrateFolders = Readonly<Record<string, string | readonly string[]>>

export type CrateOf = (file: string) => Crate | undefined

/** The `crates` setting first, then the nearest package, then the model's only crate. */
export function mapFilesToCrates(
  model: Model,
  manifests: ReadonlyMap<string, string>,
  setting: CrateFolders = {},
): CrateOf {
  const claimOf = claimsOf(setting)
  const packageOf = mapFilesToPackages(manifests)
  const only = model.crates.size === 1 ? [...model.crates.values()][0] : undefined

  return (file) => {
    const name = (claimOf(file) ?? packageOf(file))?.crateName
    return (name === undefined ? undefined : model.crates.get(name)) ?? only
  }
}

/** The longest path of the `crates` setting that holds a file. */
export function claimsOf(setting: CrateFolders = {}): (file: string) => Package | undefined {
  const claims = Object.entries(setting)
    .flatMap(([crateName, paths]) =>
      [paths].flat().map((path) => ({ crateName, folder: tidyFolder(path) })),
    )
    .sort((a, b) => b.folder.length - a.folder.length)
  return (file) => claims.find(({ folder }) => isWithin(file, folder))
}

/** A folder of the `crates` setting, as a root-relative path. */
export function tidyFolder(path: string): string {
  const segments = path.replace(/\/\*\*$/, '').split(/[\\/]/)
  return segments.filter((segment) => segment !== '' && segment !== '.').join('/')
}
