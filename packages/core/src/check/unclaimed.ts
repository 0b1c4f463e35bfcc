/**
 * Where the `crates` setting splits a package, all that it leaves goes to the package's own crate,
 * and so does every new folder. A dependency on that crate must not let those pass unseen.
 */
import type { CodeGraph } from '../source/index.ts'
import { foldersAbove, isWithin } from '../util/index.ts'
import { type Claim, claimsIn, type CrateFolders, type CrateOf } from './crates.ts'
import { mapFilesToPackages, type Package } from './packages.ts'

export class Unclaimed {
  readonly #claims: readonly Claim[]
  readonly #packageOf: (file: string) => Package | undefined
  readonly #graph: CodeGraph
  readonly #crateOf: CrateOf
  #annotated: Map<string, Set<string>> | undefined

  constructor(graph: CodeGraph, crateOf: CrateOf, setting?: CrateFolders) {
    this.#claims = claimsIn(setting)
    this.#packageOf = mapFilesToPackages(graph.manifests)
    this.#graph = graph
    this.#crateOf = crateOf
  }

  /** Whether an import leads from a claimed file to what the setting leaves of the same package. */
  isEntered(importer: string, target: string): boolean {
    const leavesClaims = this.#isClaimed(importer) && !this.#isClaimed(target)
    return leavesClaims && this.#packageOf(importer) === this.#packageOf(target)
  }

  /** The highest folder above an unclaimed file in which nothing can be claimed, or the file. */
  pathOf(file: string): string {
    const isSplit = (path: string): boolean =>
      this.#claims.some(
        ({ folder, isGlob }) => isWithin(folder, path) || (isGlob && isWithin(path, folder)),
      )
    return foldersAbove(file).find((path) => !isSplit(path)) ?? file
  }

  /**
   * Whether the project says where the file's crate lies, by the setting or else by annotations,
   * and the file's folder is elsewhere. A crate of which it says nothing is meant to be the rest.
   */
  isInUnknownFolder(file: string): boolean {
    const { name } = this.#crateOf(file)!
    const path = this.pathOf(file)
    if (path === file) return false
    if (this.#claims.some(({ crateName }) => crateName === name)) return true
    const annotated = this.annotatedPaths(name)
    return annotated.size > 0 && !annotated.has(path)
  }

  /** The unclaimed paths in which a crate has annotations. */
  annotatedPaths(crateName: string): ReadonlySet<string> {
    this.#annotated ??= this.#findAnnotated()
    return this.#annotated.get(crateName) ?? new Set()
  }

  #findAnnotated(): Map<string, Set<string>> {
    const paths = new Map<string, Set<string>>()
    for (const [file, { facts }] of this.#graph.files) {
      const crate = facts.annotations.length > 0 && !this.#isClaimed(file) && this.#crateOf(file)
      if (crate) {
        paths.set(crate.name, (paths.get(crate.name) ?? new Set<string>()).add(this.pathOf(file)))
      }
    }
    return paths
  }

  #isClaimed(file: string): boolean {
    return this.#claims.some((claim) => claim.holds(file))
  }
}
