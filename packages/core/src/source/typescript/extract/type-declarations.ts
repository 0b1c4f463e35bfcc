import type * as ast from 'oxc-parser'
import type { SymbolIndex } from '../../facts.ts'
import type { Supertype } from '../terms.ts'
import { type Context, type Declared, derive, inBlock } from './context.ts'
import { emptyShape, PRIMITIVE, raw, type RawShape, type RawTerm } from './raw-terms.ts'
import { Scope } from './scope.ts'
import { readSignature, readTypeParameters } from './signatures.ts'
import { addSymbol, bindSymbol } from './symbols.ts'
import { readTypeMembers } from './type-members.ts'
import { addTypeUse, readType, readTypeArguments, typeNamed } from './types.ts'
import { visit } from './visit.ts'

export function visitInterface(
  node: ast.TSInterfaceDeclaration,
  outer: Context,
  declared: Declared,
): void {
  const symbol = addSymbol(outer, declared, 'interface')
  const shape: RawShape = { ...emptyShape('interface'), symbol }
  bindSymbol(outer.scope.declareType(declared.name, shape), symbol)

  const receiver = { value: raw({ is: 'this', of: shape }) }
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
      return raw({ is: 'function', signatures: [readSignature(part, inBlock(context), symbol)] })
    }
    if (part.type !== 'TSTypeLiteral') return readType(part, context)
    return readTypeMembers(part.members, { ...emptyShape('interface'), symbol }, context)
  })

  const type = types.length === 1 ? types[0] : raw({ is: 'all', parts: types })
  const alias = raw({ is: 'alias', symbol, typeParameters, type })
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
    raw({ is: 'alias', symbol, type: PRIMITIVE }),
  )
  // As a value it is like a namespace of constants, and merges with one.
  ;(binding.namespaces ??= []).push(raw({ is: 'namespace', symbol, values: [], types: [] }))
  bindSymbol(binding, symbol)
}

export function readSupertype(
  { expression, typeArguments }: ast.TSInterfaceHeritage | ast.TSClassImplements,
  context: Context,
  relation: Supertype['relation'],
  subtype: SymbolIndex | undefined,
): RawTerm {
  const of = typeNamed(expression, context)
  addSupertype(context, relation, subtype, expression, of)
  return raw({ is: 'apply', of, typeArguments: readTypeArguments(typeArguments, context) })
}

export function addSupertype(
  context: Context,
  relation: Supertype['relation'],
  subtype: SymbolIndex | undefined,
  name: ast.Node,
  type: RawTerm,
): void {
  if (subtype === undefined) return
  const typeUse = addTypeUse(context, name, type, { role: 'supertype', from: subtype })
  const { supertypes } = context.file.facts.detail
  if (typeUse !== undefined) supertypes.push({ relation, subtype, typeUse })
}
