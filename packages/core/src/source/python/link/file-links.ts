import type { FileLinks, Inheritance, Origin, SymbolLink } from '../../links.ts'
import { EXTERNAL, resolvedTo, UNRESOLVED } from '../../shared/index.ts'
import type { TermId } from '../detail.ts'
import type { CallLinker } from './call-links.ts'
import { linkImports } from './import-links.ts'
import { termDefinition } from './definitions.ts'
import { named } from './library-values.ts'
import { originOf } from './origins.ts'
import type { Program } from './program.ts'
import type { Unit, Value } from './types.ts'
import { optionsOf } from './values.ts'

export function linkFile(program: Program, calls: CallLinker, unit: Unit): FileLinks {
  const { facts } = unit
  const { callees, reads, types, baseUses } = facts.detail
  const typeLinks = new Map<TermId, SymbolLink>()
  for (const term of types) {
    if (!typeLinks.has(term)) typeLinks.set(term, linkType(program, unit, term))
  }

  return {
    imports: linkImports(program, unit),
    calls: facts.calls.map((site, index) => calls.link(unit, site, callees[index])),
    ...(facts.reads && { reads: reads.map((term) => linkRead(program.value(unit, term))) }),
    typeUses: types.map((term) => typeLinks.get(term)!),
    inheritance: baseUses.map((typeUse) => inheritanceAt(program, unit, typeUse)),
  }
}

/** To name a module is not yet to use it. */
function linkRead(value: Value): Origin | null {
  const origin = value.kind === 'external' ? named(value).origin : undefined
  return origin && origin.path.length > 1 ? origin : null
}

/** An alias of one class leads to the class. Any other alias is a definition of its own. */
function linkType(program: Program, unit: Unit, term: TermId): SymbolLink {
  const value = program.value(unit, term)
  if (value.kind === 'class') return resolvedTo(value.ref)

  const alias = termDefinition(program, unit, term)
  const options = optionsOf(value)
  const classes = options.flatMap((option) => (option.kind === 'class' ? option.ref : []))
  if (alias && !classes.some(({ file, index }) => file === alias.file && index === alias.index)) {
    return resolvedTo(alias)
  }

  if (classes.length > 0) return { status: 'ambiguous', targets: classes }
  if (!options.every(({ kind }) => kind === 'external')) return UNRESOLVED
  return program.withOrigin(EXTERNAL, originOf(program, unit, term))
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
