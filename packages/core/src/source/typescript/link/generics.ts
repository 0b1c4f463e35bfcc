/** Type arguments are followed where the text states them. They are never inferred. */
import { cached } from '../../../util/index.ts'
import type { TermId } from '../terms.ts'
import { applyLibraryType } from './library.ts'
import { typeArgument, typeIn } from './term-values.ts'
import { instanceTrail, withTrail } from './trails.ts'
import type { Env, Instance, TypeArguments, Unit, Value } from './types.ts'
import { plain, UNKNOWN } from './values.ts'

export function bind(
  unit: Unit,
  parameters: readonly TermId[] | undefined,
  args: TypeArguments | undefined,
  outer?: Env,
): Env | undefined {
  return parameters ? { outer, unit, parameters, args } : outer
}

/** The value of a type's name with these arguments, read where `env` holds. */
export function applyType(named: Value, args: TypeArguments | undefined, env?: Env): Value {
  const type = plain(named)

  switch (type.kind) {
    case 'instance': {
      const { unit, term } = type
      if (!term.typeParameters) return type
      return { kind: 'instance', unit, term, env: bind(unit, term.typeParameters, args) }
    }
    case 'alias':
      return typeIn(type.unit, type.term.type, bind(type.unit, type.term.typeParameters, args))
    case 'typeParameter':
      return boundParameter(type, env)
    case 'all':
      if (!type.partial && takesNoArguments(type.parts)) return type
      return { kind: 'all', parts: type.parts.map((part) => applyType(part, args, env)) }
    case 'library':
      return applyLibraryType(type.name, args, instanceTrail(type.trail))
    case 'external':
      return withTrail(args ? { kind: 'library', name: '', args } : type, instanceTrail(type.trail))
    default:
      return type
  }
}

/** Such a merged interface stays one value, so that its members are indexed once. */
const takesNoArguments = cached((parts: readonly Value[]) =>
  parts.every((part) => part.kind === 'instance' && !part.term.typeParameters),
)

function boundParameter(parameter: Value & { kind: 'typeParameter' }, start?: Env): Value {
  const { unit, term } = parameter

  for (let env = start; env; env = env.outer) {
    if (env.unit !== unit || !env.parameters) continue
    const index = env.parameters.findIndex((id) => unit.terms[id] === term)
    if (index >= 0) return typeArgument(env.args, index)
  }
  return parameter
}

export function boundThis(self: Instance, start: Env | undefined): Value {
  for (let env = start; env; env = env.outer) if (env.shape === self.term) return env.self!
  return self
}

/**
 * A function's result, where only its body says what that is. The body's type parameters mean
 * something else at each call, so what was built from them is forgotten.
 */
export function resultForCaller(result: Value, env: Env | undefined): Value {
  const value = plain(result)
  if (value.kind === 'instance' && value.isThis) return boundThis(value, env)
  if (value.kind === 'typeParameter') {
    const bound = boundParameter(value, env)
    return bound === value ? UNKNOWN : bound
  }
  // A declared type hides which function it is. An abstract member still has its implementations.
  const isGeneric = hasParameters(env)
  if (result.kind === 'held' && result.term.type !== undefined) {
    if (isGeneric || !result.term.abstract) result = value
  }
  if (!isGeneric) return result

  const isLiteral = value.kind === 'instance' && value.term.form === 'object'
  if (isLiteral || (value.kind === 'function' && value === result)) return { ...value, env }

  if (value.kind === 'instance' && value.env) {
    return applyType({ ...value, env: undefined }, undefined)
  }
  if (value.kind === 'library') return { kind: 'library', name: value.name, trail: value.trail }
  if (value.kind === 'array' || value.kind === 'promise') return { kind: value.kind, of: UNKNOWN }
  return result
}

function hasParameters(start: Env | undefined): boolean {
  for (let env = start; env; env = env.outer) if (env.parameters) return true
  return false
}
