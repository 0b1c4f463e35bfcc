import type { TermId } from '../detail.ts'
import { attributeOf } from './attributes.ts'
import { globalValue, inheritedValue, moduleMember } from './globals.ts'
import type { Program } from './program.ts'
import { awaited, resultOf, selfOf } from './results.ts'
import { applyGeneric, instanceOf, typingName, unionType } from './typing.ts'
import type { Unit } from './unit.ts'
import { BUILTIN_OBJECT, join, narrow, NONE, optionsOf, UNKNOWN, type Value } from './values.ts'

export function evaluate(program: Program, unit: Unit, id: TermId): Value {
  const term = unit.facts.detail.terms[id]
  const valueOf = (operand: TermId): Value => program.value(unit, operand)

  switch (term[0]) {
    case 'unknown':
      return UNKNOWN
    case 'literal':
      return BUILTIN_OBJECT
    case 'none':
      return NONE
    case 'definition':
      return unit.definition(term[1])
    case 'wrapper': {
      const made = valueOf(term[2])
      return made === UNKNOWN ? unit.definition(term[1]) : made
    }
    case 'module':
      return program.imported(unit, term[1])
    case 'import':
      return importedName(program, unit, term[1], term[2])
    case 'global':
      return globalValue(program, unit, term[1])
    case 'inherited':
      return inheritedValue(program, unit, term[1])
    case 'attribute':
      return attributeOf(program, valueOf(term[1]), term[2])
    case 'call':
      return callResult(program, unit, term[1])
    case 'await':
      return awaited(valueOf(term[1]))
    case 'enter':
      return entered(program, valueOf(term[1]), '__enter__')
    case 'async enter':
      return awaited(entered(program, valueOf(term[1]), '__aenter__'))
    case 'instance':
      return instanceOf(valueOf(term[1]))
    case 'super': {
      const type = valueOf(term[2])
      const isBuiltin = valueOf(term[1]) === program.external('builtins.super')
      return isBuiltin && type.kind === 'class' ? { kind: 'super', type } : UNKNOWN
    }
    case 'cast':
      if (typingName(valueOf(term[1])) !== 'cast') return callResult(program, unit, term[1])
      return instanceOf(valueOf(term[2]))
    case 'record':
      if (valueOf(term[1]) !== program.external('types.SimpleNamespace')) {
        return callResult(program, unit, term[1])
      }
      return {
        kind: 'record',
        fields: new Map(term[2].map(([name, value]) => [name, valueOf(value)])),
      }
    case 'generic':
      return applyGeneric(valueOf(term[1]), () => term[2].map(valueOf))
    case 'either':
      return join(term[1].map(valueOf))
    case 'union':
      return unionType(term[1].map(valueOf))
    case 'narrowed':
      return narrow(valueOf(term[1]), term[2].map(valueOf))
  }
}

function importedName(program: Program, importer: Unit, specifier: string, name: string): Value {
  const values = optionsOf(program.imported(importer, specifier)).map((module) =>
    module.kind === 'module'
      ? moduleMember(program, module, name, importer)
      : attributeOf(program, module, name),
  )
  return join(values)
}

function callResult(program: Program, unit: Unit, callee: TermId): Value {
  const term = unit.facts.detail.terms[callee]
  const self = term[0] === 'attribute' ? selfOf(program.value(unit, term[1])) : UNKNOWN
  return resultOf(program, program.value(unit, callee), self)
}

function entered(program: Program, manager: Value, method: string): Value {
  if (manager === BUILTIN_OBJECT) return manager
  return resultOf(program, attributeOf(program, manager, method), selfOf(manager))
}
