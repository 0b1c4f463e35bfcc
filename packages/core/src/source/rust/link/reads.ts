/** Macros, and functions that are handed on. Neither is a call of a library, yet both use it. */
import type { Origin } from '../../links.ts'
import type { WrittenPath } from '../detail.ts'
import type { Unit } from './definitions.ts'
import { originOf } from './origins.ts'
import type { Program } from './program.ts'
import { STD_MACROS } from './std.ts'

export function linkReads(
  { names }: Program,
  unit: Unit,
  reads: readonly (WrittenPath & { macro?: true })[],
): (Origin | null)[] {
  const imported = new Set(unit.imports.map(({ use }) => use.alias))

  return reads.map(({ names: path, scope, macro }) => {
    // A lone name that no `use` binds would only be guessed from a glob import.
    const isKnown = path.length > 1 || imported.has(path[0])
    const origin = isKnown ? originOf(names.path(unit.scopes[scope], path, 'value')) : undefined
    const name = path.at(-1)!
    // `use std::env` does not hide `env!`.
    const isStandard = origin ? origin.kind === 'standard' : !isKnown
    if (macro && isStandard && STD_MACROS.has(name)) return { kind: 'global', path: [name] }
    return origin ?? null
  })
}
