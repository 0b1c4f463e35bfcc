import type * as ast from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import type { Context, TypeRole } from './context.ts'
import { isIdentifier } from './nodes.ts'
import type { RawSignature, RawTerm } from './raw-terms.ts'

export interface SignatureNode {
  typeParameters?: ast.TSTypeParameterDeclaration | null
  params: ast.ParamPattern[]
  returnType?: ast.TSTypeAnnotation | null
}

interface ParameterTarget {
  pattern: ast.Node
  annotation: ast.TSType | undefined
  fallback?: ast.Expression
  optional: boolean
}

export function parameterTarget(node: ast.ParamPattern): ParameterTarget {
  const parameter = node.type === 'TSParameterProperty' ? node.parameter : node

  if (parameter.type === 'AssignmentPattern') {
    const { left, right } = parameter
    const annotation = left.typeAnnotation?.typeAnnotation
    return { pattern: left, annotation, fallback: right, optional: true }
  }

  return {
    pattern: parameter.type === 'RestElement' ? parameter.argument : parameter,
    annotation: parameter.typeAnnotation?.typeAnnotation,
    optional: Boolean(parameter.optional),
  }
}

/** Declares them in the context's scope, which must be their own. */
export function readTypeParameters(
  node: ast.TSTypeParameterDeclaration | null | undefined,
  context: Context,
): RawTerm[] | undefined {
  return node?.params.map(({ name, constraint }) => {
    const term: RawTerm & { constraint?: RawTerm } = { is: 'typeParameter' }
    context.scope.declareType(name.name, term)
    if (constraint) term.constraint = context.file.walker.readType(constraint, context)
    return term
  })
}

/**
 * Its types count as uses by `symbol`. Those of a function type inside another type take the
 * role of that `outer` type.
 */
export function readSignature(
  node: SignatureNode,
  context: Context,
  symbol?: SymbolIndex,
  outer?: TypeRole,
): RawSignature {
  const use = (role: TypeRole['role']): TypeRole | undefined =>
    symbol === undefined ? outer : { role, from: symbol }

  const signature: RawSignature = {
    is: 'signature',
    typeParameters: readTypeParameters(node.typeParameters, context),
    parameters: [],
    required: 0,
  }

  for (const parameter of node.params) {
    const { annotation, optional } = parameterTarget(parameter)
    const type = context.file.walker.readType(annotation, context, use('param'))

    if (parameter.type === 'RestElement') {
      signature.rest = true
    } else if (!isIdentifier(parameter, 'this')) {
      signature.parameters.push(type)
      if (!optional) signature.required = signature.parameters.length
    }
  }

  if (node.returnType) {
    signature.returns = context.file.walker.readType(
      node.returnType.typeAnnotation,
      context,
      use('return'),
    )
  }
  return signature
}
