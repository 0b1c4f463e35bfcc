import { cached, groupBy, memoize, reachable } from '../../../util/index.ts'
import type { FileFacts } from '../../facts.ts'
import type { SymbolLink } from '../../links.ts'
import { createOriginLinks, indexCandidatesByName } from '../../shared/index.ts'
import { isCallable } from '../../symbols.ts'
import type { RustDetail } from '../detail.ts'
import { indexAffectedFiles } from './affected.ts'
import type { Definition, Unit } from './definitions.ts'
import { Impls } from './impls.ts'
import { Carriers } from './flow/carriers.ts'
import { TraitRuns } from './implicit/trait-runs.ts'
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
  /** The items that a link leads to. */
  definitionsOf: (link: SymbolLink) => readonly Definition[]
  traitRuns: TraitRuns
  carriers: Carriers
  withOrigin: ReturnType<typeof createOriginLinks>
  /** The candidates for a call on a value of unknown type, and for one on an unknown type. */
  methodsNamed: (name: string) => SymbolLink
  associatedNamed: (name: string) => SymbolLink
  callablesNamed: (name: string) => SymbolLink
  functionsNamed: (name: string) => SymbolLink
  /** The candidates for a path that leads into what a macro makes. */
  unseenNamed: (name: string) => SymbolLink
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

  const traitScopes = new TraitScopes(names, types)
  const testUnits = findTestUnits(units)
  const affectedBy = indexAffectedFiles(units)
  const withOrigin = createOriginLinks()
  const traitRuns = new TraitRuns(types, impls)
  const definitionsOf = indexDefinitions(units)
  return {
    units,
    names,
    types,
    impls,
    traitScopes,
    testUnits,
    affectedBy,
    withOrigin,
    traitRuns,
    carriers: new Carriers(types, impls, units),
    definitionsOf,
    ...indexByName(files, units, impls),
  }
}

/** Drops what was derived from functions, after an edit of theirs was applied to the units. */
export function forgetFunctions(program: Program, files: readonly FileFacts[]): void {
  program.names.forgetFunctions()
  program.types.forgetFunctions()
  program.impls.forgetFunctions()
  program.traitRuns = new TraitRuns(program.types, program.impls)
  program.definitionsOf = indexDefinitions(program.units)
  Object.assign(program, indexByName(files, program.units, program.impls))
}

function indexDefinitions(units: readonly Unit[]): Program['definitionsOf'] {
  const byFile = new Map(units.map((unit) => [unit.file, unit]))
  // A variant has the symbol of its enum, which comes first.
  const bySymbol = cached(({ definitions }: Unit) =>
    groupBy(definitions, ({ item }) => item.symbol),
  )
  const ofTargets = cached((targets: SymbolLink['targets']) =>
    targets.flatMap(({ file, index }) => bySymbol(byFile.get(file)!).get(index)?.[0] ?? []),
  )
  return ({ targets }) => ofTargets(targets)
}

function findTestUnits(units: readonly Unit[]): Set<Unit> {
  const bodiesOf = (modules: Definition[]): Unit[] =>
    modules.flatMap(
      ({ bodies }) => bodies?.flatMap((it) => (it.is === 'scope' ? it.unit : [])) ?? [],
    )
  const declared = units.flatMap((unit) => unit.definitions.filter(({ item }) => item.testOnly))
  return reachable(bodiesOf(declared), ({ definitions }) => bodiesOf(definitions))
}

function indexByName(
  files: readonly FileFacts[],
  units: readonly Unit[],
  { macros }: Impls,
): Pick<Program, `${string}Named` & keyof Program> {
  const withMade = (linkOf: (name: string) => SymbolLink): typeof linkOf =>
    memoize((name: string) => {
      const made = macros.defining(name)
      if (made.length === 0) return linkOf(name)
      return { status: 'ambiguous', targets: [...linkOf(name).targets, ...made], byName: true }
    })
  // A macro may declare a module, whose file then seems to be in no crate.
  const strays = files.filter((_, at) => !units[at].parents.length && !units[at].isReachable)
  return {
    methodsNamed: withMade(
      indexCandidatesByName(files, ({ kind, static: isStatic }) => kind === 'method' && !isStatic),
    ),
    associatedNamed: withMade(indexCandidatesByName(files)),
    callablesNamed: withMade(indexCandidatesByName(files, isCallable)),
    functionsNamed: indexCandidatesByName(
      files,
      ({ kind, owner }) => kind === 'function' && !owner,
    ),
    unseenNamed: withMade(indexCandidatesByName(strays, isCallable)),
  }
}
