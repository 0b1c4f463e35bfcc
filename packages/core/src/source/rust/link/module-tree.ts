/** Joins files into crates, from each target down through its `mod` declarations. */
import { dirname, join } from 'pathe'
import { addTo } from '../../../util/index.ts'
import { NO_SYMBOL } from '../../facts.ts'
import { foreign, UNSEEN } from './definitions.ts'
import type { Crate, Definition, Meaning, Scope, Unit } from './definitions.ts'
import type { Package } from './manifest.ts'

const CRATE_ROOT = /(?:^|\/)(?:lib|main)\.rs$/

type Units = ReadonlyMap<string, Unit>

export function mountModules(units: Units, packages: readonly Package[]): void {
  for (const own of packages) {
    const externs = externsOf(own, units)
    for (const { file, isAuxiliary } of own.targets) {
      const root = units.get(file)
      if (root) mountCrate(units, root, { package: own, externs }, !isAuxiliary)
    }
  }

  // Files that no target reaches are linked too, as far as they can be.
  const byFolder = new Map(packages.map((own) => [own.folder, own]))
  const strays = [...units.values()].filter(({ crates }) => crates.length === 0)
  for (const unit of strays) {
    if (unit.crates.length > 0 || !CRATE_ROOT.test(unit.file)) continue
    const own = packageAround(unit.file, byFolder)
    mountCrate(units, unit, { package: own, externs: externsOf(own, units) }, !own)
  }
  for (const unit of strays) {
    if (unit.crates.length > 0) continue
    const own = packageAround(unit.file, byFolder)
    mountFiles(units, unit, crateOfStray(unit, own, units), false)
  }
  spliceIncludes(units)
}

/** Moves the items of each included file into the module that includes it. */
function spliceIncludes(units: Units): void {
  const hosts = new Set([...units.values()].filter((unit) => !unit.isIncluded))
  for (const { includes } of hosts) {
    for (const { scope, unit } of includes) {
      if (!unit) continue
      const [top] = unit.scopes
      const { module } = scope
      if (module === top) continue
      for (const [name, bindings] of top.bindings ?? []) {
        for (const binding of bindings) addTo((module.bindings ??= new Map()), name, binding)
      }
      if (top.globs) module.globs = [...(module.globs ?? []), ...top.globs]
      if (hosts.has(unit)) continue

      hosts.add(unit)
      top.parent = module
      for (const inner of unit.scopes) if (inner.module === top) inner.module = module
      for (const child of unit.definitions.flatMap(({ bodies }) => bodies ?? [])) {
        if (child.is !== 'scope') continue
        child.unit.parents = child.unit.parents.map((parent) => (parent === top ? module : parent))
      }
    }
  }
}

function externsOf(own: Package | undefined, units: Units): Map<string, Meaning> {
  const externs = new Map<string, Meaning>()
  const libraryOf = ({ library }: Package): Meaning =>
    (library && units.get(library.file)?.scopes[0]) ?? UNSEEN

  for (const name of ['std', 'core', 'alloc', 'proc_macro']) externs.set(name, foreign('std'))
  for (const [name, dependency] of own?.dependencies ?? []) {
    externs.set(name, dependency ? libraryOf(dependency) : foreign(name))
  }
  if (own?.library && !externs.has(own.library.name)) externs.set(own.library.name, libraryOf(own))
  return externs
}

function packageAround(file: string, byFolder: Map<string, Package>): Package | undefined {
  let folder = dirname(file)
  while (!byFolder.has(folder) && folder !== dirname(folder)) folder = dirname(folder)
  return byFolder.get(folder)
}

/** A macro may declare a module. Its `crate` is known if just one target lies above its file. */
function crateOfStray({ file }: Unit, own: Package | undefined, units: Units): Crate {
  const above = own?.targets.filter((target) => file.startsWith(`${dirname(target.file)}/`)) ?? []
  const known = above.length === 1 ? units.get(above[0].file)?.crates[0] : undefined
  return known ?? { package: own, externs: externsOf(own, units) }
}

function mountCrate(units: Units, root: Unit, crate: Crate, isReachable: boolean): void {
  mountFiles(units, root, { ...crate, root: root.scopes[0] }, isReachable)
}

function mountFiles(units: Units, first: Unit, crate: Crate, isReachable: boolean): void {
  // Each file, with the folder that holds the files of its modules.
  const folders = new Map([
    [first, crate.root === first.scopes[0] ? dirname(first.file) : ownFolder(first.file)],
  ])
  for (const [unit, folder] of folders) {
    if (!unit.crates.includes(crate)) unit.crates.push(crate)
    unit.isReachable ||= isReachable

    for (const include of unit.includes) {
      const child = units.get(join(dirname(unit.file), include.path))
      if (!child || child === first) continue
      include.unit = child
      child.isIncluded = true
      if (!folders.has(child)) folders.set(child, dirname(child.file))
    }

    for (const definition of unit.definitions) {
      if (definition.item.kind !== 'module' || definition.inner) continue
      const children = filesOf(definition, folder, units)
      definition.bodies ??=
        children.length > 0 ? children.map(([child]) => child.scopes[0]) : [UNSEEN]

      for (const [child, childFolder] of children) {
        const { module } = definition.scope
        if (!child.parents.includes(module)) child.parents.push(module)
        if (definition.item.symbol !== NO_SYMBOL) child.declaration ??= definition
        if (!folders.has(child)) folders.set(child, childFolder)
      }
    }
  }
}

function ownFolder(file: string): string {
  return file.replace(/(?:^|\/)mod\.rs$|\.rs$/, '') || '.'
}

/** The files that a `mod name;` may load, each with the folder of its own modules. */
function filesOf({ item, scope }: Definition, folder: string, units: Units): [Unit, string][] {
  const inner = folderInside(scope, folder)
  const base = scope.module.parent ? inner : dirname(scope.unit.file)
  const named = item.path === undefined ? [] : [item.path]
  const usual = join(inner, item.name)

  const paths = [...named, ...(item.conditionalPaths ?? [])].map((path) => join(base, path))
  const options = paths.map((path) => [path, dirname(path)])
  if (named.length === 0) options.push([`${usual}.rs`, usual], [`${usual}/mod.rs`, usual])

  return options.flatMap(([file, childFolder]): [Unit, string][] => {
    const unit = units.get(file)
    return unit ? [[unit, childFolder]] : []
  })
}

/** Each inline module adds a folder. */
function folderInside({ module }: Scope, fileFolder: string): string {
  if (!module.parent) return fileFolder

  const { name, path } = module.owner!.item
  const isOutermost = !module.parent.module.parent
  if (path !== undefined && isOutermost) return join(dirname(module.unit.file), path)
  return join(folderInside(module.parent, fileFolder), path ?? name)
}
