/** Under the rule `imports.declared`, the `depends` lines of a crate are a team's decision. */
import { type CrateOf, findUndeclaredImports, type WrittenCall } from '../check/index.ts'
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

/** What each new crate imports from, so that it passes at once. */
export function importedByNewCrates(
  earlier: Model,
  graph: CodeGraph,
  crateOf: CrateOf,
): Map<Crate, string[]> {
  const imported = new Map<Crate, string[]>()
  for (const { subject: file, target } of findUndeclaredImports(graph, crateOf)) {
    const crate = crateOf(file)!
    if (!earlier.crates.has(crate.name)) addTo(imported, crate, target!)
  }
  return imported
}
