/** `from module import *`. */
import { addTo } from '../../../util/index.ts'
import { BUILTINS } from '../standard-names.ts'
import type { Program } from './program.ts'
import type { ModuleValue, StarIndex, Unit, Value } from './types.ts'

/** What some star imports give for one name. */
export interface StarSearch {
  /** The modules that bind it, and the submodules that an `__all__` lists under it. */
  providers: { unit: Unit; submodule?: ModuleValue }[]
  /** A dependency that may bind it as well. */
  external?: string
  /** So may a module that we cannot read. */
  unknown?: boolean
}

/** With fewer star imports than this, trying each is cheaper than listing their names. */
const MIN_STARS_TO_INDEX = 8

/** Follows star imports from the last to the first, since a later one replaces an earlier. */
export function searchStars(
  program: Program,
  start: Unit,
  name: string,
  firstStar: number,
): StarSearch {
  const search: StarSearch = { providers: [] }
  if (start.facts.detail.stars.length <= firstStar) return search

  const seen = new Set([start])
  const pending = starsWith(program, start, name, firstStar)
  for (let module = pending.pop(); module; module = pending.pop()) {
    const unit = readableUnit(module)
    if (!unit) {
      if (search.providers.length > 0 || name.startsWith('_')) continue
      if (module.kind === 'external') search.external ??= module.name
      else search.unknown = true
    } else if (!seen.has(unit)) {
      seen.add(unit)
      if (!searchModule(program, module as ModuleValue, name, search)) continue
      for (const next of starsWith(program, unit, name, 0)) pending.push(next)
    }
  }
  return search
}

function readableUnit(module: Value): Unit | undefined {
  return module.kind === 'module' && !module.unit?.facts.error ? module.unit : undefined
}

/** Returns whether the name may come from the module's own star imports instead. */
function searchModule(
  program: Program,
  module: ModuleValue,
  name: string,
  search: StarSearch,
): boolean {
  const unit = module.unit!
  const { exports } = unit.facts.detail
  const isListed = exports && (unit.listed ??= new Set(exports.names)).has(name)
  if (!isListed && (name.startsWith('_') || (exports && !exports.open))) return false

  const isBound = unit.globals.has(name)
  const submodule = isListed && !isBound ? program.modules.submodule(module, name) : undefined
  if (!isBound && !submodule) return true

  search.providers.push({ unit, submodule })
  // If a computed `__all__` leaves it out, the name means whatever else it can.
  if (exports && !isListed && BUILTINS.has(name)) search.unknown = true
  return false
}

/** The star imports of a module that may give a name, in source order. */
function starsWith(program: Program, unit: Unit, name: string, firstStar: number): Value[] {
  if (unit.facts.detail.stars.length === 0) return []

  const { modules, byName, open } = (unit.stars ??= indexStars(program, unit))
  return [...open, ...(byName.get(name) ?? [])]
    .filter((position) => position >= firstStar)
    .sort((a, b) => a - b)
    .map((position) => modules[position])
}

function indexStars(program: Program, importer: Unit): StarIndex {
  const modules = importer.facts.detail.stars.map((specifier) =>
    program.imported(importer, specifier),
  )
  const index: StarIndex = { modules, byName: new Map(), open: [] }

  for (const [position, module] of modules.entries()) {
    const unit = readableUnit(module)
    if (!unit || unit.facts.detail.stars.length > 0 || modules.length < MIN_STARS_TO_INDEX) {
      index.open.push(position)
      continue
    }

    for (const name of [...unit.globals.keys(), ...(unit.facts.detail.exports?.names ?? [])]) {
      addTo(index.byName, name, position)
    }
  }
  return index
}
