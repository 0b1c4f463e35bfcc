/** What a callee takes, and what its generic parameters stand for in one call. */
import { type Scope, type Type, UNKNOWN } from './definitions.ts'
import type { Program } from './program.ts'
import { isFunctionTrait, POINTERS } from './std.ts'
import { type Bindings, general, isStd, referenceTo, unify, withoutReferences } from './type.ts'
import type { Call, Values } from './values.ts'

/** The type of the parameter or field that each argument fills, with its generic parameters. */
export function declaredTypes({ types }: Program, { callee, step }: Call): readonly Type[] {
  if (callee?.constructs) {
    const { type, shape } = callee.constructs
    const self = types.selfOf(type.definition.inner!)
    const fields = shape.item.fields ?? []
    if (self.kind !== 'named') return []
    if (!('fields' in step)) return fields.map((field) => types.field(self, field))
    return step.fields!.map((name) => {
      const field = fields.find((one) => one.name === name)
      if (name === '..') return self
      return field ? types.field(self, field) : UNKNOWN
    })
  }

  const definition = callee?.signature?.definition
  if (definition?.item.kind !== 'function') return []
  const { receiver } = definition.item
  const parameters = types.parametersOf(definition)
  if (!receiver || step.kind === 'method') return parameters

  const isPlain = receiver !== 'wrapped' && definition.scope.outline.kind === 'members'
  const self = isPlain ? types.selfOf(definition.scope) : UNKNOWN
  return [receiver === 'value' ? self : referenceTo(self, receiver === 'mutable'), ...parameters]
}

/** From the receiver's type, the type arguments that are written, and then the arguments. */
export function bindArguments(program: Program, call: Call, values: Values): Bindings {
  const { types } = program
  const { step, scope } = call
  const { signature, constructs } = call.callee!
  const bindings: Bindings = new Map(signature?.bindings)
  const written = 'typeArguments' in step ? types.resolveAll(step.typeArguments, scope) : undefined

  const inner = (signature ?? constructs!.type).definition.inner
  if (signature?.self && signature.definition.scope.owner) {
    bindings.set(types.selfOf(signature.definition.scope), signature.self)
  }
  if (written ?? constructs) types.bind(inner, written ?? constructs!.type.args, bindings)
  if (!inner?.outline.generics && !signature?.definition.scope.outline.generics) return bindings

  for (const [parameter, type] of bindings) if (type === UNKNOWN) bindings.delete(parameter)
  declaredTypes(program, call).forEach((declared, at) => {
    const given = general(values.type(call.arguments[at]))
    const { result } = signatureOfValue(program, declared, inner ?? signature!.definition.scope)
    if (isStd(given, 'fn')) unify(result, given.args[0], bindings)
    unify(declared, given, bindings)
  })
  return bindings
}

/** That of a function pointer, a closure, or a value of which only `Fn` is known. */
export function signatureOfValue(
  { types }: Program,
  outer: Type,
  scope: Scope,
): { parameters: readonly Type[]; result: Type } {
  let type = withoutReferences(outer)
  while (type.kind === 'foreign' && POINTERS.has(type.name) && type.args[0]) {
    type = withoutReferences(type.args[0])
  }
  if (isStd(type, 'fn')) return { parameters: type.args.slice(1), result: type.args[0] }
  const bound = types.writtenBounds(type, scope).find(({ trait }) => isFunctionTrait(trait))
  return { parameters: bound?.args ?? [], result: bound?.yields ?? UNKNOWN }
}
