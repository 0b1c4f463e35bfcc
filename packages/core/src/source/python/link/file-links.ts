import type { FileLinks, Inheritance, SymbolLink } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import type { TermId } from '../detail.ts'
import type { CallLinker } from './call-links.ts'
import { linkImport } from './import-links.ts'
import { termOrigin } from './origins.ts'
import type { Program } from './program.ts'
import type { Unit } from './types.ts'
import { optionsOf } from './values.ts'

export function linkFile(program: Program, calls: CallLinker, unit: Unit): FileLinks {
  const { facts } = unit
  const { callees, types, baseUses } = facts.detail
  const typeLinks = new Map<TermId, SymbolLink>()
  for (const term of types) {
    if (!typeLinks.has(term)) typeLinks.set(term, linkType(program, unit, term))
  }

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
