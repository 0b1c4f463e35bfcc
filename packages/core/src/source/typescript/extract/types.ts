/** Types, as the values that have them. Reading one also records the names in it as type uses. */
import { visitorKeys } from 'oxc-parser'
import type * as ast from 'oxc-parser'
import { type Context, inBlock, type TypeRole } from './context.ts'
import { addMember } from './members.ts'
import { stringValue } from './nodes.ts'
import {
  allOf,
  emptyShape,
  member,
  NOTHING,
  oneOf,
  PRIMITIVE,
  raw,
  placeholder,
  UNKNOWN,
} from './raw-terms.ts'
import type { RawTerm } from './raw-terms.ts'
import { readSignature } from './signatures.ts'
import { moduleAt } from './sites.ts'
import { readTypeMembers } from './type-members.ts'

export function readType(node: ast.Node | undefined, context: Context, use?: TypeRole): RawTerm {
  switch (node?.type) {
    case undefined:
      return UNKNOWN
    case 'TSTypeReference':
      return readReference(node.typeName, typeNamed(node.typeName, context), node, context, use)
    case 'TSStringKeyword':
    case 'TSNumberKeyword':
    case 'TSBooleanKeyword':
    case 'TSBigIntKeyword':
    case 'TSSymbolKeyword':
      return raw({ is: 'primitive', keyword: node.type.slice('TS'.length, -'Keyword'.length) })
    case 'TSLiteralType':
      return PRIMITIVE
    case 'TSNullKeyword':
    case 'TSUndefinedKeyword':
    case 'TSVoidKeyword':
    case 'TSNeverKeyword':
      return NOTHING
    case 'TSThisType':
      return context.receiver?.value ?? UNKNOWN
    case 'TSArrayType':
      return raw({ is: 'array', of: readType(node.elementType, context, use) })
    case 'TSUnionType':
      return oneOf('union', [...new Set(readTypes(node.types, context, use))])
    case 'TSIntersectionType':
      return allOf(readTypes(node.types, context, use))
    case 'TSTupleType':
      return readTuple(node, context, use)
    case 'TSNamedTupleMember':
      return readType(node.elementType, context, use)
    case 'TSTypeOperator': {
      const operand = readType(node.typeAnnotation, context, use)
      return node.operator === 'readonly' ? operand : PRIMITIVE
    }
    case 'TSFunctionType': {
      const signature = readSignature(node, inBlock(context), undefined, use)
      return raw({ is: 'function', signatures: [signature] })
    }
    case 'TSConstructorType': {
      const signature = readSignature(node, inBlock(context), undefined, use)
      return raw({ ...emptyShape('interface'), constructs: [signature] })
    }
    case 'TSTypeLiteral':
      return readTypeMembers(node.members, emptyShape('interface'), context, use)
    case 'TSIndexedAccessType':
      return readIndexed(node, context, use)
    case 'TSTypeQuery':
      return raw({ is: 'holder', type: valueNamed(node.exprName, context, 'value') })
    case 'TSImportType':
      return readImportType(node, context, use)
    default:
      return readComputedType(node!, context, use)
  }
}

function readTypes(nodes: ast.Node[], context: Context, use?: TypeRole): RawTerm[] {
  return nodes.map((node) => readType(node, context, use))
}

export function readTypeArguments(
  node: ast.TSTypeParameterInstantiation | null | undefined,
  context: Context,
  use?: TypeRole,
): RawTerm[] | undefined {
  return node ? readTypes(node.params, context, use) : undefined
}

function readReference(
  name: ast.Node,
  of: RawTerm,
  { typeArguments }: ast.TSTypeReference | ast.TSImportType,
  context: Context,
  use?: TypeRole,
): RawTerm {
  if (use) addTypeUse(context, name, of, use)
  return raw({ is: 'apply', of, typeArguments: readTypeArguments(typeArguments, context, use) })
}

/** Returns the use's position, unless the node is no name or names a type parameter. */
export function addTypeUse(
  context: Context,
  node: ast.Node,
  type: RawTerm,
  { role, from }: TypeRole,
): number | undefined {
  const id = splitName(node)?.last ?? node
  if (id.type !== 'Identifier') return undefined

  const declared = id === node ? context.scope.find(id.name, 'type') : undefined
  if (declared?.types![0].is === 'typeParameter') return undefined

  const { facts, lines, types } = context.file
  const { line, column, endColumn } = lines.span(id.start, id.end)
  types.push(type)
  return facts.typeUses.push({ name: id.name, line, column, endColumn, role, from }) - 1
}

function splitName(node: ast.Node): { rest: ast.Node; last: ast.IdentifierName } | undefined {
  if (node.type === 'TSQualifiedName') return { rest: node.left, last: node.right }
  if (node.type !== 'MemberExpression' || node.property.type !== 'Identifier') return undefined
  return node.computed
    ? undefined
    : { rest: node.object, last: node.property as ast.IdentifierName }
}

/** `root` is the module in which an `import()` type looks up its first name. */
export function typeNamed(node: ast.Node, context: Context, root?: RawTerm): RawTerm {
  const parts = splitName(node)
  if (parts) {
    const of = valueNamed(parts.rest, context, 'namespace', root)
    return raw({ is: 'typeMember', of, name: parts.last.name })
  }

  if (node.type !== 'Identifier') return UNKNOWN
  if (root) return raw({ is: 'typeMember', of: root, name: node.name })
  if (context.file.inDocComment) return docTypeNamed(node.name, context)
  return context.scope.refer(node.name, 'type')
}

export function valueNamed(
  node: ast.Node,
  context: Context,
  meaning: 'value' | 'namespace',
  root?: RawTerm,
): RawTerm {
  const parts = splitName(node)
  if (parts) return member(valueNamed(parts.rest, context, meaning, root), parts.last.name)

  if (node.type === 'TSImportType') {
    const module = moduleAt(node.source, 'import', context)
    return node.qualifier ? valueNamed(node.qualifier, context, meaning, module) : module
  }

  if (node.type !== 'Identifier') return UNKNOWN
  return root ? member(root, node.name) : context.scope.refer(node.name, meaning)
}

function readImportType(node: ast.TSImportType, context: Context, use?: TypeRole): RawTerm {
  const { qualifier, source } = node
  const module = moduleAt(source, 'import', context)
  if (!qualifier) return UNKNOWN
  return readReference(qualifier, typeNamed(qualifier, context, module), node, context, use)
}

function readTuple(node: ast.TSTupleType, context: Context, use?: TypeRole): RawTerm {
  const shape = emptyShape('interface')
  shape.bases = [raw({ is: 'array', of: UNKNOWN })]
  let fixed = true

  node.elementTypes.forEach((element, index) => {
    const type = readType(element, context, use)
    fixed &&= element.type !== 'TSRestType'
    if (fixed) addMember(shape, { name: String(index), type })
  })
  return shape
}

function readIndexed(node: ast.TSIndexedAccessType, context: Context, use?: TypeRole): RawTerm {
  const { objectType, indexType } = node
  const of = readType(objectType, context, use)
  readType(indexType, context, use)

  if (indexType.type === 'TSNumberKeyword') return raw({ is: 'element', of })
  const name = indexType.type === 'TSLiteralType' ? stringValue(indexType.literal) : undefined
  return name === undefined ? UNKNOWN : raw({ is: 'holder', type: member(of, name) })
}

/** Conditional and mapped types are not evaluated, but the names in them are still uses. */
function readComputedType(node: ast.Node, outer: Context, use?: TypeRole): RawTerm {
  const opensScope = node.type === 'TSConditionalType' || node.type === 'TSMappedType'
  const context = opensScope ? inBlock(outer) : outer

  if (node.type === 'TSMappedType' || node.type === 'TSInferType') {
    const { name } = node.type === 'TSMappedType' ? node.key : node.typeParameter.name
    context.scope.declareType(name, raw({ is: 'typeParameter' }))
  }

  const children = node as unknown as Record<string, ast.Node | ast.Node[] | null>
  for (const key of visitorKeys[node.type]) {
    const child = children[key]
    if (child) readTypes(Array.isArray(child) ? child : [child], context, use)
  }

  return node.type === 'TSTemplateLiteralType' ? PRIMITIVE : UNKNOWN
}

/** Comments are not checked, so any other name that the file does not declare says nothing. */
const LIBRARY_TYPES = new Set(
  'Array ReadonlyArray Promise Map WeakMap Set Iterable Readonly Partial Date RegExp Error'.split(
    ' ',
  ),
)

/** In a comment, a class that was required is a type too. */
function docTypeNamed(name: string, { file, scope }: Context): RawTerm {
  const type = placeholder()

  file.afterWalk.push(() => {
    if (scope.find(name, 'type') || LIBRARY_TYPES.has(name)) type.of = scope.refer(name, 'type')
    else if (scope.find(name, 'value')) type.of = raw({ is: 'instance', of: scope.refer(name) })
  })
  return type
}
