/** The names at the top of a module. */
import type { Global } from '../detail.ts'
import { BUILTINS } from '../standard-names.ts'
import { lazilyIn } from './lazy.ts'
import type { Program } from './program.ts'
import { searchStars, type StarSearch } from './stars.ts'
import type { ModuleValue, Unit, Value } from './types.ts'
import { isDefinition, join, UNKNOWN } from './values.ts'

/** A name as the module's own code sees it. */
export function globalValue(program: Program, unit: Unit, name: string): Value {
  return moduleVariable(program, unit, name) ?? builtin(program, name)
}

/** A name before the module has bound it. */
export function inheritedValue(program: Program, unit: Unit, name: string): Value {
  return starValue(program, searchStars(program, unit, name, 0), name) ?? builtin(program, name)
}

function builtin(program: Program, name: string): Value {
  return BUILTINS.has(name) ? program.external(`builtins.${name}`) : UNKNOWN
}

/** `module.name`, or `from module import name` in the file `importer`. */
export function moduleMember(
  program: Program,
  module: ModuleValue,
  name: string,
  importer?: Unit,
): Value {
  const { unit } = module
  const submodule = program.modules.submodule(module, name)
  if (submodule && (!unit || unit === importer || !binds(program, unit, name))) return submodule
  return (unit && moduleVariable(program, unit, name)) ?? UNKNOWN
}

function binds(program: Program, unit: Unit, name: string): boolean {
  return unit.globals.has(name) || searchStars(program, unit, name, 0).providers.length > 0
}

function moduleVariable(program: Program, unit: Unit, name: string): Value | undefined {
  // Most names are one `def` or `class` that nothing can replace.
  const own = unit.globals.get(name)
  const { terms, stars } = unit.facts.detail
  if (!own && stars.length === 0) return undefined
  if (own?.starsBefore === stars.length && terms[own.value][0] === 'definition') {
    return program.value(unit, own.value)
  }

  unit.lookups ??= new Map()
  return program.solver.get(lazilyIn(unit.lookups, findVariable, unit, name, UNKNOWN))
}

function findVariable(program: Program, unit: Unit, name: string): Value | undefined {
  const own = unit.globals.get(name)
  const search = searchStars(program, unit, name, own?.starsBefore ?? 0)
  if (!own) return starValue(program, search, name)

  const value = boundValue(program, unit, own)
  program.sawReplaceable ||= !isDefinition(value)
  const stores = (!isDefinition(value) && unit.stores?.get(name)) || []
  const starred = starValue(program, search, name)
  if (stores.length === 0 && !starred) return value

  const stored = stores.map((store) => program.stored(store))
  const doubt = stores.length > 0 && value.kind === 'none' ? [UNKNOWN] : []
  return join([value, ...stored, ...doubt, starred ?? value])
}

/** A module may import a name from itself, under `if __name__ == "__main__"`. That adds nothing. */
function boundValue(program: Program, unit: Unit, { name, value }: Global): Value {
  const { terms } = unit.facts.detail
  const term = terms[value]
  if (term[0] !== 'either') return program.value(unit, value)

  const bindings = term[1].filter((id) => {
    const binding = terms[id]
    if (binding[0] !== 'import' || binding[2] !== name) return true
    const module = program.imported(unit, binding[1])
    return (
      module.kind !== 'module' ||
      module.unit !== unit ||
      program.modules.submodule(module, name) !== undefined
    )
  })
  return join(bindings.map((id) => program.value(unit, id)))
}

function starValue(program: Program, search: StarSearch, name: string): Value | undefined {
  const values = providedValues(program, search, name)
  if (values.length === 0 && BUILTINS.has(name)) return undefined

  if (search.external) values.push(program.external(`${search.external}.${name}`))
  if (search.unknown) values.push(UNKNOWN)
  return values.length > 0 ? join(values) : undefined
}

function providedValues(program: Program, { providers }: StarSearch, name: string): Value[] {
  return providers.map(({ unit, submodule }) => submodule ?? moduleVariable(program, unit, name)!)
}
