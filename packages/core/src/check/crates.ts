/** Which crate of the model a source file belongs to. */
import type { Crate, Model } from '../model/index.ts'
import { globMatcher } from '../util/globs.ts'
import { isWithin, parentOf } from '../util/index.ts'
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

/** One path or glob of the `crates` setting. A glob's `folder` is its part before any wildcard. */
export interface Claim extends Package {
  /** As the setting spells it. */
  readonly path: string
  readonly isGlob: boolean
  holds(file: string): boolean
}

/** Brackets are no wildcard here, since routers name folders `[id]`. */
const WILDCARD = /[*?{]|[@+!]\(/

/** In the order in which they decide: the longest folder first, and there a glob before it. */
export function claimsIn(setting: CrateFolders = {}): Claim[] {
  return Object.entries(setting)
    .flatMap(([crateName, paths]) => [paths].flat().map((path) => toClaim(crateName, path)))
    .sort(
      (a, b) =>
        b.folder.length - a.folder.length ||
        Number(b.isGlob) - Number(a.isGlob) ||
        (a.isGlob ? b.path.length - a.path.length : 0),
    )
}

function toClaim(crateName: string, path: string): Claim {
  const tidy = tidyFolder(path)
  // A negated glob would claim nearly every file. As a plain path, it is reported to match none.
  const wildcard = /^!(?!\()/.test(tidy) ? -1 : tidy.search(WILDCARD)
  const isGlob = wildcard >= 0
  const matches = isGlob ? globMatcher([tidy.replace(/[[\]]/g, '\\$&')]) : undefined
  return {
    crateName,
    path,
    isGlob,
    folder: isGlob ? parentOf(tidy.slice(0, wildcard)) : tidy,
    holds: (file) => isWithin(file, tidy) || matches?.(file) === true,
  }
}

/** The entry of the `crates` setting that decides for a file. */
export function claimsOf(setting?: CrateFolders): (file: string) => Claim | undefined {
  const claims = claimsIn(setting)
  return (file) => claims.find((claim) => claim.holds(file))
}

/** A folder of the `crates` setting, as a root-relative path. */
function tidyFolder(path: string): string {
  const segments = path.replace(/\/\*\*$/, '').split(/[\\/]/)
  return segments.filter((segment) => segment !== '' && segment !== '.').join('/')
}
