/** Under the rule `imports.declared`, the `depends` lines of a crate are a team's decision. */
import {
  type CrateFolders,
  type CrateOf,
  importsBetweenCrates,
  Unclaimed,
  type WrittenCall,
} from '../check/index.ts'
import { type Crate, mayImport, type Model } from '../model/index.ts'
import type { CodeGraph } from '../source/index.ts'
import { addTo } from '../util/index.ts'

/** Leaves out the calls that need a new dependency of a crate that `earlier` has. */
export function withinDependencies(earlier: Model, calls: readonly WrittenCall[]): WrittenCall[] {
  return calls.filter(
    ({ caller: { module }, callee }) =>
      !earlier.crates.has(module.crate.name) || mayImport(module.crate, callee.module.crate),
  )
}

export interface Dependencies {
  /** What each new crate imports from, so that it passes at once. */
  readonly imported: ReadonlyMap<Crate, readonly string[]>
  /** For the `crates` setting, so that a dependency on a crate does not cover new folders too. */
  readonly claims: ReadonlyMap<string, readonly string[]>
}

/** `graph` is the code before it is annotated. */
export function draftDependencies(
  earlier: Model,
  graph: CodeGraph,
  crateOf: CrateOf,
  setting: CrateFolders | undefined,
): Dependencies {
  const unclaimed = new Unclaimed(graph, crateOf, setting)
  const imported = new Map<Crate, string[]>()
  const claims = new Map<string, Set<string>>()

  for (const { file, crate, target, other } of importsBetweenCrates(graph, crateOf, unclaimed)) {
    const isNew = !earlier.crates.has(crate.name)
    if (isNew) addTo(imported, crate, other.name)
    if (!unclaimed.isEntered(file, target)) continue
    // Once it is annotated, only the setting can tell an unknown folder from the crate's own.
    if (!isNew && !(mayImport(crate, other) && unclaimed.isInUnknownFolder(target))) continue

    const isFirst = !claims.has(other.name) && !setting?.[other.name]
    const paths =
      claims.get(other.name) ?? new Set(isFirst ? unclaimed.annotatedPaths(other.name) : [])
    if (isNew) paths.add(unclaimed.pathOf(target))
    if (paths.size > 0) claims.set(other.name, paths)
  }
  return {
    imported,
    claims: new Map([...claims].map(([name, paths]) => [name, [...paths].sort()])),
  }
}
