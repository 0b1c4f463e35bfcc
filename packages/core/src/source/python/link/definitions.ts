/** Where a module's names are defined, whatever their values are. */
import type { SymbolRef } from '../../links.ts'
import type { TermId } from '../detail.ts'
import { lazilyIn } from './lazy.ts'
import type { Program } from './program.ts'
import { searchStars } from './stars.ts'
import type { Unit } from './types.ts'

/** The definition behind a module's name, at the end of any chain of re-exports. */
export function definitionOf(program: Program, unit: Unit, name: string): SymbolRef | undefined {
  const index = unit.globals.get(name)?.symbol
  if (index !== undefined) return { file: unit.facts.file, index }

  unit.definedAt ??= new Map()
  return program.solver.get(lazilyIn(unit.definedAt, findDefinition, unit, name, undefined))
}

function findDefinition(program: Program, unit: Unit, name: string): SymbolRef | undefined {
  const own = unit.globals.get(name)
  if (own) return termDefinition(program, unit, own.value)

  const { providers } = searchStars(program, unit, name, 0)
  const isCertain = providers.length === 1 && !providers[0].submodule
  return isCertain ? definitionOf(program, providers[0].unit, name) : undefined
}

/** The definition that a term names, if it is a name at the top of some module. */
export function termDefinition(program: Program, unit: Unit, id: TermId): SymbolRef | undefined {
  const term = unit.facts.detail.terms[id]
  if (term[0] === 'global') return definitionOf(program, unit, term[1])
  if (term[0] !== 'import' && term[0] !== 'attribute') return undefined

  const holder =
    term[0] === 'import' ? program.imported(unit, term[1]) : program.value(unit, term[1])
  return holder.kind === 'module' && holder.unit
    ? definitionOf(program, holder.unit, term[2])
    : undefined
}
