/** The calls that Rust makes where none is written. The types of a file's steps decide them. */
import type { FileLinks, SymbolLink } from '../../../links.ts'
import type { Unit } from '../definitions.ts'
import type { Program } from '../program.ts'
import type { Values } from '../values.ts'
import { Collector } from './collector.ts'
import { findConversions } from './conversions.ts'
import { findDrops } from './drops.ts'
import { findHandedTraits } from './handed-traits.ts'
import { findSyntaxCalls } from './syntax.ts'

/** It also narrows those `links` whose target depends on the type that is expected of the call. */
export function findImplicitCalls(
  program: Program,
  unit: Unit,
  values: Values,
  links: (SymbolLink | null)[],
): NonNullable<FileLinks['implicitCalls']> {
  const found = new Collector(program, unit, values)
  findSyntaxCalls(found)
  findConversions(found, links)
  for (const [index, call] of values.calls) findHandedTraits(found, call, index)
  if (program.traitRuns.isWritten('Drop')) findDrops(found)
  return found.calls()
}
