/** Under the rule `imports.declared`, the `depends` lines of a crate are a team's decision. */
import { type CodeCheck, type CrateOf, mayImport, type WrittenCall } from '../check/index.ts'
import type { Crate, Model } from '../model/index.ts'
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
  { findings }: CodeCheck,
  crateOf: CrateOf,
): Map<Crate, string[]> {
  const imported = new Map<Crate, string[]>()
  for (const { diagnostic, subject: file, target } of findings.calls) {
    const crate = diagnostic.code === 'imports.declared' ? crateOf(file) : undefined
    if (crate && !earlier.crates.has(crate.name)) addTo(imported, crate, target!)
  }
  return imported
}
