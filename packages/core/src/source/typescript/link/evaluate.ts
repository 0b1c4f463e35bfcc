/** Finds the value of a term. */
import type { HolderTerm, Term, TermId } from '../terms.ts'
import { exportedType, globalNamed, importedModule } from './exports.ts'
import { applyType, boundThis, leaveBody } from './generics.ts'
import { awaited, elementOf } from './library.ts'
import { instanceOf, memberOf } from './members.ts'
import { Cell } from './memo.ts'
import { expectedArgument, expectedParameter, resultOf } from './signatures.ts'
import type { Unit } from './unit.ts'
import { EXTERNAL, NOTHING, plain, PRIMITIVE, unionOf, UNKNOWN } from './values.ts'
import type { Env, Held, Instance, Value } from './values.ts'

export function valueOf(unit: Unit, id: TermId): Value {
  const cell = (unit.values[id] ??= new Cell(() => compute(unit, id, undefined), UNKNOWN))
  return unit.program.memo.read(cell)
}

/** The terms that a written type can be, and whose value may depend on `Env`. */
const OPEN_TERMS = new Set<Term['is']>([
  'apply',
  'this',
  'union',
  'all',
  'array',
  'shape',
  'function',
  'holder',
  'member',
  'element',
])

/** The value that has a written type. */
export function typeIn(unit: Unit, id: TermId, env: Env | undefined): Value {
  if (!env || !OPEN_TERMS.has(unit.terms[id].is)) return valueOf(unit, id)
  return bounded(unit, () => compute(unit, id, env))
}

/** Runs a step that types which mention themselves could repeat without end. */
export function bounded(unit: Unit, step: () => Value): Value {
  const { memo } = unit.program
  if (!memo.enter()) return UNKNOWN

  const value = step()
  memo.leave()
  return value
}

function compute(unit: Unit, id: TermId, env: Env | undefined): Value {
  const term = unit.terms[id]

  switch (term.is) {
    case 'member':
      return memberOf(typeIn(unit, term.of, env), term.name)
    case 'call':
    case 'new':
      return resultOf(unit, term)
    case 'holder':
      return held(unit, term, env)
    case 'same':
    case 'export':
      return valueOf(unit, term.of)
    case 'import':
    case 'require':
      return importedModule(unit, term.site, term.is)
    case 'global':
    case 'globalType':
      return globalNamed(unit, term.name, term.is === 'global' ? 'values' : 'types')
    case 'typeMember':
      return exportedType(valueOf(unit, term.of), term.name)
    case 'apply': {
      const args = term.typeArguments && { unit, ids: term.typeArguments, env }
      return applyType(valueOf(unit, term.of), args, env)
    }
    case 'shape':
      return { kind: 'instance', unit, term, env }
    case 'function':
      return { kind: 'function', unit, term, env }
    case 'class':
      return { kind: 'class', unit, term }
    case 'namespace':
      return { kind: 'namespace', unit, term }
    case 'alias':
      return { kind: 'alias', unit, term }
    case 'typeParameter':
      return { kind: 'typeParameter', unit, term }
    case 'this':
      return boundThis({ ...(valueOf(unit, term.of) as Instance), isThis: true }, env)
    case 'instance':
      return instanceOf(valueOf(unit, term.of))
    case 'array':
    case 'promise':
      return { kind: term.is, of: typeIn(unit, term.of, env) }
    case 'await':
      return awaited(valueOf(unit, term.of))
    case 'element':
      return elementOf(typeIn(unit, term.of, env))
    case 'union':
    case 'branches':
      return unionOf(typesIn(unit, term.options, env), term.is === 'union')
    case 'all':
      return { kind: 'all', parts: typesIn(unit, term.parts, env) }
    case 'narrowed':
      return { kind: 'narrowed', of: valueOf(unit, term.of), to: typesIn(unit, term.to, undefined) }
    case 'argument':
      return expectedArgument(unit, term.of, term.index)
    case 'parameter':
      return expectedParameter(valueOf(unit, term.of), term.index)
    case 'external':
      return EXTERNAL
    case 'nothing':
      return NOTHING
    case 'primitive':
      return PRIMITIVE
    case 'unknown':
    case 'signature':
      return UNKNOWN
  }
}

function typesIn(unit: Unit, ids: readonly TermId[], env: Env | undefined): Value[] {
  return ids.map((id) => typeIn(unit, id, env))
}

function isOfDependency(type: Value): boolean {
  return type.kind === 'external' || (type.kind === 'library' && type.name === '')
}

function holdsOneFunction({ terms }: Unit, { value, varies }: HolderTerm): boolean {
  return value !== undefined && !varies && terms[value].is === 'function'
}

/** A declared type wins over the value, except that a method keeps the receiver's `Env`. */
export function held(unit: Unit, term: HolderTerm, env?: Env, receiver?: Instance): Held {
  let value = UNKNOWN

  if (term.type !== undefined) {
    value = plain(typeIn(unit, term.type, env))
    // `typeof load` is the type of many functions. Only a getter's type is its very result.
    if (value.kind === 'function' && value.term.symbol !== undefined && !term.wraps) {
      value = { ...value, term: { ...value.term, symbol: undefined } }
    }
    // A dependency's type tells us nothing, and the function's own body still does.
    if (isOfDependency(value) && holdsOneFunction(unit, term)) value = valueOf(unit, term.value!)
  } else if (term.value !== undefined) {
    const isMethod = unit.terms[term.value].is === 'function'
    value = isMethod ? typeIn(unit, term.value, env) : valueOf(unit, term.value)
    if (env && !isMethod) value = leaveBody(value, env)
  }

  value = plain(value)
  // A member that starts as `null` gets its real value from code that we do not see.
  return {
    kind: 'held',
    unit,
    term,
    value: value === NOTHING && term.name ? UNKNOWN : value,
    receiver,
  }
}
