import type * as ast from 'oxc-parser'
import type { SymbolIndex, SymbolKind } from '../../facts.ts'
import type { Supertype } from '../terms.ts'
import { derive, inBlock } from './context.ts'
import type { Context, TypeRole } from './context.ts'
import { draft, emptyShape, PRIMITIVE, UNKNOWN } from './drafts.ts'
import type { Draft, FunctionDraft, ShapeDraft } from './drafts.ts'
import { addMember, declaredMember, findMember } from './members.ts'
import { Scope } from './scope.ts'
import { readSignature, readTypeParameters } from './signatures.ts'
import { addSymbol, bindSymbol, extendSymbol, nameOf } from './symbols.ts'
import type { Declared } from './symbols.ts'
import { addTypeUse, readType, readTypeArguments, typeNamed } from './types.ts'
import { visit } from './walk.ts'

export function visitInterface(
  node: ast.TSInterfaceDeclaration,
  outer: Context,
  declared: Declared,
): void {
  const symbol = addSymbol(outer, declared, 'interface')
  const shape: ShapeDraft = { ...emptyShape('interface'), symbol }
  bindSymbol(outer.scope.declareType(declared.name, shape), symbol)

  const receiver = { value: draft({ is: 'this', of: shape }) }
  const context = derive(outer, { scope: new Scope(outer.scope), parent: symbol, receiver })
  shape.typeParameters = readTypeParameters(node.typeParameters, context)

  if (node.extends.length > 0) {
    shape.bases = node.extends.map((clause) => readSupertype(clause, context, 'extends', symbol))
    outer.file.shapes.push(shape)
  }
  readTypeMembers(node.body.body, shape, context)
}

export function visitAlias(
  node: ast.TSTypeAliasDeclaration,
  outer: Context,
  declared: Declared,
): void {
  const symbol = addSymbol(outer, declared, 'type alias')
  const context = derive(outer, { scope: new Scope(outer.scope), parent: symbol })
  const typeParameters = readTypeParameters(node.typeParameters, context)

  const written = node.typeAnnotation
  const parts = written.type === 'TSIntersectionType' ? written.types : [written]
  const types = parts.map((part) => {
    if (part.type === 'TSFunctionType') {
      return draft({ is: 'function', signatures: [readSignature(part, inBlock(context), symbol)] })
    }
    if (part.type !== 'TSTypeLiteral') return readType(part, context)
    return readTypeMembers(part.members, { ...emptyShape('interface'), symbol }, context)
  })

  const type = types.length === 1 ? types[0] : draft({ is: 'all', parts: types })
  const alias = draft({ is: 'alias', symbol, typeParameters, type })
  bindSymbol(outer.scope.declareType(declared.name, alias), symbol)
}

export function visitEnum(node: ast.TSEnumDeclaration, outer: Context, declared: Declared): void {
  const symbol = addSymbol(outer, declared, 'enum')
  const context = derive(outer, { scope: new Scope(outer.scope), parent: symbol })

  for (const { id, initializer } of node.body.members) {
    if (id.type === 'Identifier') context.scope.declareValue(id.name, PRIMITIVE)
    if (initializer) visit(initializer, context)
  }

  const binding = outer.scope.declareType(
    declared.name,
    draft({ is: 'alias', symbol, type: PRIMITIVE }),
  )
  // As a value it is like a namespace of constants, and merges with one.
  ;(binding.namespaces ??= []).push(draft({ is: 'namespace', symbol, values: [], types: [] }))
  bindSymbol(binding, symbol)
}

export function readSupertype(
  { expression, typeArguments }: ast.TSInterfaceHeritage | ast.TSClassImplements,
  context: Context,
  relation: Supertype['relation'],
  subtype: SymbolIndex | undefined,
): Draft {
  const of = typeNamed(expression, context)
  addSupertype(context, relation, subtype, expression, of)
  return draft({ is: 'apply', of, typeArguments: readTypeArguments(typeArguments, context) })
}

export function addSupertype(
  context: Context,
  relation: Supertype['relation'],
  subtype: SymbolIndex | undefined,
  name: ast.Node,
  type: Draft,
): void {
  if (subtype === undefined) return
  const typeUse = addTypeUse(context, name, type, { role: 'supertype', from: subtype })
  const { supertypes } = context.file.facts.detail
  if (typeUse !== undefined) supertypes.push({ relation, subtype, typeUse })
}

/** Members get symbols where the shape has one. Those of an inline type count as `use`. */
export function readTypeMembers(
  nodes: ast.TSSignature[],
  shape: ShapeDraft,
  context: Context,
  use?: TypeRole,
): Draft {
  for (const node of nodes) {
    if (node.type === 'TSPropertySignature') {
      readProperty(node, shape, context, use)
    } else if (node.type === 'TSMethodSignature') {
      readMethod(node, shape, context, use)
    } else if (node.type === 'TSIndexSignature') {
      const from = shape.symbol
      readType(node.typeAnnotation, context, from === undefined ? use : { role: 'field', from })
    } else {
      const list = node.type === 'TSCallSignatureDeclaration' ? 'calls' : 'constructs'
      ;(shape[list] ??= []).push(readSignature(node, inBlock(context), shape.symbol, use))
    }
  }
  return shape
}

function memberSymbol(
  shape: ShapeDraft,
  context: Context,
  declared: Declared,
  kind: SymbolKind,
): SymbolIndex | undefined {
  const wanted = shape.symbol !== undefined || context.file.comments.annotates(declared.start)
  return wanted ? addSymbol(context, declared, kind) : undefined
}

function readProperty(
  node: ast.TSPropertySignature,
  shape: ShapeDraft,
  context: Context,
  use?: TypeRole,
): void {
  const declared = declaredMember(node, context, nameOf(context, shape.symbol))
  const written = node.typeAnnotation?.typeAnnotation
  const isMethod = written?.type === 'TSFunctionType'
  const symbol = memberSymbol(shape, context, declared, isMethod ? 'method' : 'field')

  const type = isMethod
    ? draft({ is: 'function', signatures: [readSignature(written, inBlock(context), symbol, use)] })
    : readType(written, context, symbol === undefined ? use : { role: 'field', from: symbol })

  const optional = node.optional || undefined
  addMember(shape, { name: declared.name, symbol, type, abstract: true, optional })
}

function readMethod(
  node: ast.TSMethodSignature,
  shape: ShapeDraft,
  context: Context,
  use?: TypeRole,
): void {
  const declared = declaredMember(node, context, nameOf(context, shape.symbol))
  const earlier = node.kind === 'method' ? findMember(shape, declared.name) : undefined

  if (earlier?.type?.is === 'function') {
    if (earlier.symbol !== undefined) extendSymbol(context.file, earlier.symbol, declared, false)
    const overload = readSignature(node, inBlock(context), earlier.symbol, use)
    ;(earlier.type as FunctionDraft).signatures.push(overload)
    return
  }

  const kind = node.kind === 'method' ? 'method' : (`${node.kind}ter` as const)
  const symbol = memberSymbol(shape, context, declared, kind)
  const signature = readSignature(node, inBlock(context), symbol, use)
  if (kind === 'setter') return

  const type =
    kind === 'getter'
      ? (signature.returns ?? UNKNOWN)
      : draft({ is: 'function', signatures: [signature] })
  const optional = node.optional || undefined
  addMember(shape, { name: declared.name, symbol, type, abstract: true, optional })
}
