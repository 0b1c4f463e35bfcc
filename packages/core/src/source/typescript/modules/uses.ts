/** Tells a use of a value from a use in a type, as the compiler does when it erases imports. */
import type { Use } from './detail.ts'
import { isName, type Node, parametersOf, type Tree } from './tree.ts'

/** All that stands inside these is a type. */
const TYPES = new Set(
  `TSTypeAnnotation TSTypeReference TSTypeQuery TSTypeLiteral TSTypeAliasDeclaration
   TSTypeParameterDeclaration TSTypeParameterInstantiation TSImportType TSFunctionType
   TSConstructorType TSMappedType TSTupleType TSInterfaceDeclaration TSClassImplements
   TSIndexSignature`.split(/\s+/),
)
/** What may stand between an annotation and the class that `emitDecoratorMetadata` writes for it. */
const SERIALIZED = /^TS(?:TypeReference|QualifiedName|UnionType|ArrayType)$/
const MEMBER = /^(?:TSAbstract)?(?:MethodDefinition|PropertyDefinition|AccessorProperty)$/

/** Nothing if the name at the end of the path refers to no variable, as a property's does not. */
export function useAt(tree: Tree, path: readonly Node[]): Use | undefined {
  if (!isReference(tree, path.at(-1)!, path.at(-2)!)) return undefined
  if (!path.some((node) => TYPES.has(node.type) || isAmbient(node))) return 'value'
  return isInMetadata(path) ? 'metadata' : 'none'
}

/** A field that is marked `declare` still has its decorators. */
function isAmbient(node: Node): boolean {
  return node.declare === true && !MEMBER.test(node.type)
}

function isReference(tree: Tree, name: Node, parent: Node): boolean {
  if (tree.isLazy) return name.type === 'IdentifierReference'
  if (!isName(name) || name === parent.label || name === parent.qualifier) return false
  if (name === parent.key || name === parent.property) return parent.computed === true
  if (parent.type === 'TSQualifiedName') return name === parent.left
  if (name.type !== 'JSXIdentifier') return name !== parent.id && parent.type !== 'MetaProperty'
  return name === parent.object || (parent.type.endsWith('Element') && !/^[a-z]|-/.test(name.name!))
}

/** The type of a decorated member or of its parameters, or those of a decorated class's constructor. */
function isInMetadata(path: readonly Node[]): boolean {
  const annotation = path.findLastIndex((node) => !isName(node) && !SERIALIZED.test(node.type))
  if (path[annotation].type !== 'TSTypeAnnotation') return false

  const at = path.findLastIndex(({ type }) => MEMBER.test(type))
  const isInCode = ({ type }: Node): boolean =>
    TYPES.has(type) || /(?:Statement|Declaration|ArrowFunctionExpression)$/.test(type)
  if (at < 0 || path.slice(at, annotation).some(isInCode)) return false

  const member = path[at]
  const parameters = member.value ? parametersOf(member.value as Node) : []
  const owners = member.key!.name === 'constructor' ? [path[at - 2]] : [member]
  return [...owners, ...parameters].some(({ decorators }) => Boolean(decorators?.length))
}
