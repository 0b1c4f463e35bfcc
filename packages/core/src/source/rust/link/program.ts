import { reachable } from '../../../util/index.ts'
import type { FileFacts } from '../../facts.ts'
import type { SymbolLink } from '../../links.ts'
import { createOriginLinks, indexCandidatesByName } from '../../shared/index.ts'
import type { RustDetail } from '../detail.ts'
import { indexAffectedFiles } from './affected.ts'
import type { Definition, Unit } from './definitions.ts'
import { Impls } from './impls.ts'
import type { Package } from './manifest.ts'
import { mountModules } from './module-tree.ts'
import { Names } from './names.ts'
import { TraitScopes } from './trait-scopes.ts'
import { TypeResolver } from './type-resolver.ts'
import { createUnit } from './units.ts'

/** All that the outlines of the files say together. Function bodies play no part in it. */
export interface Program {
  /** Parallel to the files. */
  units: Unit[]
  names: Names
  types: TypeResolver
  impls: Impls
  traitScopes: TraitScopes
  /** The files that a `#[cfg(test)] mod` declares, and those below them. */
  testUnits: ReadonlySet<Unit>
  affectedBy: ReturnType<typeof indexAffectedFiles>
  withOrigin: ReturnType<typeof createOriginLinks>
  /** The candidates for a call on a value of unknown type, and for one on an unknown type. */
  methodsNamed: (name: string) => SymbolLink
  associatedNamed: (name: string) => SymbolLink
}

export function createProgram(
  files: readonly FileFacts<RustDetail>[],
  packages: Package[],
): Program {
  const units = files.map(createUnit)
  mountModules(new Map(units.map((unit) => [unit.file, unit])), packages)

  const names = new Names(units)
  const types = new TypeResolver(names, units)
  const impls = new Impls(types, units)
  for (const { detail } of files) {
    for (const name of detail.outline.macroFunctions) impls.macroFunctions.add(name)
  }

  const traitScopes = new TraitScopes(names, types)
  const testUnits = findTestUnits(units)
  const affectedBy = indexAffectedFiles(units)
  const withOrigin = createOriginLinks()
  return {
    units,
    names,
    types,
    impls,
    traitScopes,
    testUnits,
    affectedBy,
    withOrigin,
    ...indexMethods(files),
  }
}

/** Drops what was derived from functions, after an edit of theirs was applied to the units. */
export function forgetFunctions(program: Program, files: readonly FileFacts[]): void {
  program.names.forgetFunctions()
  program.types.forgetFunctions()
  program.impls.forgetFunctions()
  Object.assign(program, indexMethods(files))
}

function findTestUnits(units: readonly Unit[]): Set<Unit> {
  const bodiesOf = (modules: Definition[]): Unit[] =>
    modules.flatMap(
      ({ bodies }) => bodies?.flatMap((it) => (it.is === 'scope' ? it.unit : [])) ?? [],
    )
  const declared = units.flatMap((unit) => unit.definitions.filter(({ item }) => item.testOnly))
  return reachable(bodiesOf(declared), ({ definitions }) => bodiesOf(definitions))
}

function indexMethods(
  files: readonly FileFacts[],
): Pick<Program, 'methodsNamed' | 'associatedNamed'> {
  return {
    methodsNamed: indexCandidatesByName(
      files,
      (symbol) => symbol.kind === 'method' && !symbol.static,
    ),
    associatedNamed: indexCandidatesByName(files),
  }
}
