/** What modules, namespaces and scripts offer under a name. */
import { bounded, valueOf } from './evaluate.ts'
import { findMember, instanceOf } from './members.ts'
import { Cell } from './memo.ts'
import type { Unit } from './unit.ts'
import { EXTERNAL, plain, unionOf, UNKNOWN } from './values.ts'
import type { NamespaceValue, Value } from './values.ts'

type List = 'values' | 'types'

const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte)$/

export function importedModule(unit: Unit, site: number, kind: 'import' | 'require'): Value {
  const resolution = unit.resolve(site, kind)
  if (typeof resolution === 'string') return resolution === 'external' ? EXTERNAL : UNKNOWN

  if (resolution.asAsset) return EXTERNAL

  const target = unit.program.units.get(resolution.file)
  if (!target) return SOURCE_FILE.test(resolution.file) ? UNKNOWN : EXTERNAL

  const module = valueOf(target, target.facts.detail.module)
  if (target.facts.detail.script) return UNKNOWN

  const assigned =
    kind === 'require' && module.kind === 'namespace' ? module.term.assigned : undefined
  return assigned === undefined ? module : valueOf(target, assigned)
}

export function globalNamed(unit: Unit, name: string, list: List): Value {
  const found = unit.program.scriptsDeclaring(name, unit).flatMap((script) => {
    const module = valueOf(script, script.facts.detail.module) as NamespaceValue
    return ownExport(module, name, list) ?? []
  })

  if (found.length === 0) return list === 'values' ? EXTERNAL : { kind: 'library', name }
  if (list === 'values') return unionOf(found)
  return found.length === 1 ? found[0] : { kind: 'all', parts: found }
}

export function exportedValue(namespace: NamespaceValue, name: string): Value | undefined {
  const { unit, term } = namespace
  const own = ownExport(namespace, name, 'values')
  if (own) return own
  if (term.assigned === undefined) return starExport(namespace, name, 'values')

  const assigned = valueOf(unit, term.assigned)
  const member = bounded(unit, () => findMember(assigned, name) ?? UNKNOWN)
  if (member !== UNKNOWN) return member
  return name === 'default' ? assigned : undefined
}

export function exportedType(container: Value, name: string): Value {
  const value = plain(container)
  if (value.kind === 'external') return EXTERNAL

  if (value.kind === 'all') {
    const parts = value.parts.map((part) => exportedType(part, name))
    return parts.find((part) => part !== UNKNOWN) ?? UNKNOWN
  }

  if (value.kind !== 'namespace') return UNKNOWN
  if (value.term.assigned !== undefined) return instanceOf(exportedValue(value, name) ?? UNKNOWN)
  return ownExport(value, name, 'types') ?? starExport(value, name, 'types') ?? UNKNOWN
}

function ownExport({ unit, term }: NamespaceValue, name: string, list: List): Value | undefined {
  const id = unit.byName(term[list]).get(name)
  return id === undefined ? undefined : valueOf(unit, id)
}

/** The modules directly behind a module's `export *`, indexed so that a wide barrel is cheap. */
export interface Stars {
  values: Map<string, NamespaceValue[]>
  types: Map<string, NamespaceValue[]>
  /** Those that offer more than their own exports. */
  deeper: NamespaceValue[]
  hasExternal: boolean
}

function starsOf(module: NamespaceValue): Stars {
  const { unit } = module
  return unit.program.memo.read((unit.stars ??= new Cell(() => indexStars(module))))
}

function indexStars({ unit, term }: NamespaceValue): Stars {
  const stars: Stars = { values: new Map(), types: new Map(), deeper: [], hasExternal: false }

  for (const id of term.stars!) {
    const module = valueOf(unit, id)
    if (module.kind === 'external') stars.hasExternal = true
    if (module.kind !== 'namespace') continue
    if (module.term.stars || module.term.assigned !== undefined) stars.deeper.push(module)

    for (const list of ['values', 'types'] as const) {
      for (const name of module.unit.byName(module.term[list]).keys()) {
        const offering = stars[list].get(name)
        if (offering) offering.push(module)
        else stars[list].set(name, [module])
      }
    }
  }
  return stars
}

function starExport(start: NamespaceValue, name: string, list: List): Value | undefined {
  if (!start.term.stars || name === 'default') return undefined

  // A set is iterated in the order of adding, and takes each module once.
  const modules = new Set([start])
  let hasExternal = false

  for (const module of modules) {
    if (!module.term.stars) {
      const found = list === 'values' ? exportedValue(module, name) : undefined
      if (found) return found
      continue
    }

    const stars = starsOf(module)
    const offering = stars[list].get(name)
    if (offering) return unionOf(offering.map((each) => ownExport(each, name, list)!))

    hasExternal ||= stars.hasExternal
    for (const deeper of stars.deeper) modules.add(deeper)
  }

  return hasExternal ? EXTERNAL : undefined
}
