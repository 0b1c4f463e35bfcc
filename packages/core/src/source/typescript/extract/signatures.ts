import type * as ast from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import type { Context, TypeRole } from './context.ts'
import type { Draft, SignatureDraft } from './drafts.ts'
import { readDocType } from './jsdoc.ts'
import type { DocType } from './jsdoc.ts'
import { isIdentifier } from './nodes.ts'
import { readType } from './types.ts'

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
): Draft[] | undefined {
  return node?.params.map(({ name, constraint }) => {
    const term: Draft & { constraint?: Draft } = { is: 'typeParameter' }
    context.scope.declareType(name.name, term)
    if (constraint) term.constraint = readType(constraint, context)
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
): SignatureDraft {
  const use = (role: TypeRole['role']): TypeRole | undefined =>
    symbol === undefined ? outer : { role, from: symbol }

  const signature: SignatureDraft = {
    is: 'signature',
    typeParameters: readTypeParameters(node.typeParameters, context),
    parameters: [],
    required: 0,
  }

  for (const parameter of node.params) {
    const { annotation, optional } = parameterTarget(parameter)
    const type = readType(annotation, context, use('param'))

    if (parameter.type === 'RestElement') {
      signature.rest = true
    } else if (!isIdentifier(parameter, 'this')) {
      signature.parameters.push(type)
      if (!optional) signature.required = signature.parameters.length
    }
  }

  if (node.returnType) {
    signature.returns = readType(node.returnType.typeAnnotation, context, use('return'))
  }
  return signature
}

/** Fills in what `@param` and `@returns` say. */
export function addDocumentedTypes(
  signature: SignatureDraft,
  { params }: SignatureNode,
  documented: DocType[],
  context: Context,
): void {
  for (const written of documented) {
    if (written.tag === 'returns') signature.returns = readDocType(written, context)
    if (written.tag !== 'param' || !written.name) continue

    const index = params.findIndex((each) =>
      isIdentifier(parameterTarget(each).pattern, written.name!),
    )
    const type = index >= 0 && index < signature.parameters.length && readDocType(written, context)
    if (type) signature.parameters[index] = type
  }
}
