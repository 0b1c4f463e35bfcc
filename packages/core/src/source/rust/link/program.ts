import type { FileFacts } from '../../facts.ts'
import type { SymbolLink } from '../../links.ts'
import { candidatesByName } from '../../shared/index.ts'
import type { RustDetail } from '../detail.ts'
import type { Package } from './cargo.ts'
import { Impls } from './impls.ts'
import { Methods } from './methods.ts'
import { mountModules } from './module-tree.ts'
import { Names } from './names.ts'
import { Types } from './types.ts'
import { createUnit } from './world.ts'
import type { Unit } from './world.ts'

/** All that the outlines of the files say together. Function bodies play no part in it. */
export interface Program {
  /** Parallel to the files. */
  units: Unit[]
  names: Names
  types: Types
  impls: Impls
  methods: Methods
  methodsNamed: (name: string) => SymbolLink
}

export function createProgram(
  files: readonly FileFacts<RustDetail>[],
  packages: Package[],
): Program {
  const units = files.map(createUnit)
  mountModules(new Map(units.map((unit) => [unit.file, unit])), packages)

  const names = new Names(units)
  const types = new Types(names, units)
  const impls = new Impls(types, units)
  for (const { detail } of files) {
    for (const name of detail.outline.macroFunctions) impls.macroFunctions.add(name)
  }

  const methods = new Methods(names, types, impls)
  const methodsNamed = candidatesByName(
    files,
    (symbol) => symbol.kind === 'method' && !symbol.static,
  )
  return { units, names, types, impls, methods, methodsNamed }
}
