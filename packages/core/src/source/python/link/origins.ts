/** Which dependency, standard module or built-in a value comes from. It changes no link's targets. */
import type { Origin, SymbolRef } from '../../links.ts'
import type { TermId } from '../detail.ts'
import { termDefinition } from './definitions.ts'
import { lazilyIn } from './lazy.ts'
import { madeFrom, memberOf, named, ofType, oneOf } from './library-values.ts'
import { findBase, findMember, mroOf } from './mro.ts'
import type { Program } from './program.ts'
import type { FunctionValue, LibraryValue, Mro, Unit, Value } from './types.ts'
import { typingName } from './typing.ts'
import { optionsOf } from './values.ts'

const MAY_BE_FOREIGN = new Set<Value['kind']>([
  'unknown',
  'external',
  'builtin object',
  'library object',
  'foreign attribute',
  'awaitable',
  'either',
])

export function originOf(program: Program, unit: Unit, id: TermId): Origin | undefined {
  return trace(program, unit, id)?.origin
}

function trace(program: Program, unit: Unit, id: TermId | undefined): LibraryValue | undefined {
  if (id === undefined) return undefined
  const value = program.value(unit, id)
  if (value.kind === 'external') return named(value)
  if (!MAY_BE_FOREIGN.has(value.kind)) return undefined
  return program.solver.get(lazilyIn(unit.libraryValues, traceTerm, unit, id, undefined))
}

function traceTerm(program: Program, unit: Unit, id: TermId): LibraryValue | undefined {
  const term = unit.facts.detail.terms[id]
  switch (term[0]) {
    case 'global':
      return variable(program, unit, term[1]) ?? imported(program, unit, id)
    case 'import':
      return imported(program, unit, id)
    case 'attribute':
      return attribute(program, unit, id, term[1], term[2])
    case 'call':
      return result(program, unit, term[1])
    case 'await':
    case 'enter':
    case 'async enter':
      return trace(program, unit, term[1])
    case 'instance':
      return ofType(program.value(unit, term[1]))
    case 'cast':
      return typingName(program.value(unit, term[1])) === 'cast'
        ? ofType(program.value(unit, term[2]))
        : undefined
    case 'either':
      return oneOf(term[1].map((option) => trace(program, unit, option)))
    case 'narrowed':
      return declared(
        trace(program, unit, term[1]),
        term[2].map((hint) => trace(program, unit, hint)),
      )
    default:
      return undefined
  }
}

/** A declared type says what a value is, and what is assigned says who made it. */
function declared(
  typed: LibraryValue | undefined,
  assigned: (LibraryValue | undefined)[],
): LibraryValue | undefined {
  const made = oneOf(assigned.filter((value) => value?.is === 'made'))
  if (!typed || !made) return typed ?? made
  return { is: 'made', origin: { ...made.origin, ...typed.origin } }
}

function withMaker(value: LibraryValue | undefined, madeBy: SymbolRef): LibraryValue | undefined {
  if (value?.is !== 'made' || value.origin.madeBy) return value
  return { is: 'made', origin: { ...value.origin, madeBy } }
}

function variable(program: Program, unit: Unit, name: string): LibraryValue | undefined {
  const own = unit.globals.get(name)
  const value = trace(program, unit, own?.value)
  if (own?.symbol === undefined) return value
  return withMaker(value, { file: unit.facts.file, index: own.symbol })
}

function imported(program: Program, unit: Unit, id: TermId): LibraryValue | undefined {
  const definition = termDefinition(program, unit, id)
  if (!definition) return undefined
  const home = program.modules.unitOf(definition.file)
  return variable(program, home, home.facts.symbols[definition.index].name)
}

function attribute(
  program: Program,
  unit: Unit,
  id: TermId,
  object: TermId,
  name: string,
): LibraryValue | undefined {
  const [holder] = optionsOf(program.value(unit, object))
  switch (holder.kind) {
    case 'module':
      return imported(program, unit, id)
    case 'class':
      return member(program, mroOf(program, holder), name)
    case 'instance':
    case 'some class':
      return holder.type.kind === 'class'
        ? member(program, mroOf(program, holder.type), name)
        : undefined
    case 'super':
      return inherited(mroOf(program, holder.type), name)
    default:
      return memberOf(trace(program, unit, object), name)
  }
}

function member(program: Program, order: Mro, name: string): LibraryValue | undefined {
  const owner = findMember(order, name)?.first
  if (owner?.kind !== 'class') return inherited(order, name)

  const { unit, members, ref } = owner
  const { type, value, assigned } = members.get(name)!
  const bound = value === undefined ? undefined : program.value(unit, value)
  if (bound?.kind === 'function') {
    return bound.symbol.kind === 'getter' ? returnedBy(program, bound) : undefined
  }

  const values = [trace(program, unit, assigned), trace(program, unit, value)]
  const typed = type === undefined ? undefined : ofType(program.value(unit, type))
  return withMaker(type === undefined ? oneOf(values) : typed && declared(typed, values), ref)
}

function inherited(order: Mro, name: string): LibraryValue | undefined {
  if (findBase(order, 'unknown')) return undefined
  const bases: (LibraryValue | undefined)[] = []
  for (let at = findBase(order, 'external'); at; at = findBase(at.rest, 'external')) {
    bases.push(ofType(at.first))
  }
  return memberOf(oneOf(bases), name)
}

function result(program: Program, unit: Unit, callee: TermId): LibraryValue | undefined {
  const value = program.value(unit, callee)
  if (value.kind === 'function') return returnedBy(program, value)
  return madeFrom(trace(program, unit, callee))
}

function returnedBy(program: Program, callee: FunctionValue): LibraryValue | undefined {
  const { unit, detail, ref } = callee
  if (detail?.returnType === undefined) {
    return withMaker(trace(program, unit, detail?.returned), ref)
  }
  const typed = ofType(program.value(unit, detail.returnType))
  return typed && withMaker({ ...typed, is: 'made' }, ref)
}
