/** Finds the value of a term. */
import type { TermId } from '../terms.ts'
import { exportedType, exportedValue, globalNamed, importedModule } from './exports.ts'
import { applyType, boundThis } from './generics.ts'
import { held } from './held.ts'
import { awaited, elementOf } from './library.ts'
import { instanceOf, memberOf } from './members.ts'
import { expectedArgument, expectedParameter, resultOf, returnType } from './signatures.ts'
import { typeIn, valueOf } from './term-values.ts'
import { globalTrail, trailOf, withTrail } from './trails.ts'
import type { Env, Evaluator, Instance, Unit, Value } from './types.ts'
import { EXTERNAL, NOTHING, PRIMITIVE, unionOf, UNKNOWN } from './values.ts'

export const EVALUATOR: Evaluator = { evaluate, exportedValue, instanceOf, returnType }

function evaluate(unit: Unit, id: TermId, env: Env | undefined): Value {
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
      return term.name ? withTrail(EXTERNAL, globalTrail(term.name, unit)) : EXTERNAL
    case 'returned':
      return withTrail(valueOf(unit, term.of), trailOf(valueOf(unit, term.by)))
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
