import type { Linker, Workspace } from '../../language.ts'
import type { FileLinks, Inheritance, SymbolLink } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import { append } from '../append.ts'
import type { PythonDetail, TermId } from '../detail.ts'
import { CallLinker } from './call-links.ts'
import { termOrigin } from './globals.ts'
import { linkImport } from './import-links.ts'
import { ModulePaths } from './module-paths.ts'
import { Modules } from './modules.ts'
import { basesOf } from './order.ts'
import { Program } from './program.ts'
import { Unit } from './unit.ts'
import { optionsOf, type ClassValue, type Place, type Value } from './values.ts'

/** Every run works out all results afresh, and keeps only the tables of unchanged files. */
export function createLinker(workspace: Workspace): Linker<PythonDetail> {
  const modules = new Modules(new ModulePaths(workspace))
  let units: Unit[] = []

  return (files) => {
    units = files.map((facts, at) =>
      units[at]?.facts === facts ? units[at] : modules.add(new Unit(facts)),
    )
    for (const unit of units) unit.reset()

    const program = new Program(units, modules)
    findReplacements(program)
    const calls = new CallLinker(program)
    return program.units.map((unit) => linkFile(program, calls, unit))
  }
}

/** Notes each class's subclasses and each assignment from outside, which may replace a value. */
function findReplacements(program: Program): void {
  const stores: [holder: ClassValue | Unit, name: string, place: Place][] = []

  for (const unit of program.units) {
    for (const type of unit.classes) {
      for (const base of basesOf(program, type))
        if (base.kind === 'class') base.subclasses.push(type)
    }
    for (const [object, name, term] of unit.facts.detail.stores) {
      const holders = optionsOf(program.value(unit, object)).flatMap((it) => holderOf(it) ?? [])
      for (const holder of holders) stores.push([holder, name, { unit, term }])
    }
  }

  for (const [holder, name, place] of stores) append((holder.stores ??= new Map()), name, place)
  if (program.sawReplaceable) for (const unit of program.units) unit.forgetValues()
}

function holderOf(object: Value): ClassValue | Unit | undefined {
  if (object.kind === 'instance') return object.type
  if (object.kind === 'module') return object.unit
  return object.kind === 'class' ? object : undefined
}

function linkFile(program: Program, calls: CallLinker, unit: Unit): FileLinks {
  const { facts } = unit
  const { callees, types, baseUses } = facts.detail
  const typeLinks = new Map<TermId, SymbolLink>()
  for (const term of types)
    if (!typeLinks.has(term)) typeLinks.set(term, linkType(program, unit, term))

  return {
    imports: facts.imports.map((site) => linkImport(program, unit, site)),
    calls: facts.calls.map((site, index) => calls.link(unit, site, callees[index])),
    typeUses: types.map((term) => typeLinks.get(term)!),
    inheritance: baseUses.map((typeUse) => inheritanceAt(program, unit, typeUse)),
  }
}

/** An alias of one class leads to the class. Any other alias is a definition of its own. */
function linkType(program: Program, unit: Unit, term: TermId): SymbolLink {
  const value = program.value(unit, term)
  if (value.kind === 'class') return resolvedTo(value.ref)

  const alias = termOrigin(program, unit, term)
  const options = optionsOf(value)
  const classes = options.flatMap((option) => (option.kind === 'class' ? option.ref : []))
  if (alias && !classes.some(({ file, index }) => file === alias.file && index === alias.index)) {
    return resolvedTo(alias)
  }

  if (classes.length > 0) return { status: 'ambiguous', targets: classes }
  return options.every(({ kind }) => kind === 'external') ? EXTERNAL : UNRESOLVED
}

function inheritanceAt(program: Program, unit: Unit, typeUse: number): Inheritance {
  const { typeUses, detail } = unit.facts
  const { symbol, ref } = unit.definition(typeUses[typeUse].from)
  const base = program.value(unit, detail.types[typeUse])
  const isImplemented =
    base.kind === 'class' && base.symbol.kind === 'interface' && symbol.kind !== 'interface'

  return {
    relation: isImplemented ? 'implements' : 'extends',
    subtype: resolvedTo(ref),
    subtypeName: symbol.name,
    typeUse,
  }
}
