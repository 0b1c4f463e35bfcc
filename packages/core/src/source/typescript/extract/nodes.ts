/** Questions about syntax that need no scope. */
import type * as ast from 'oxc-parser'

export type FunctionNode = ast.Function | ast.ArrowFunctionExpression

/** The expression inside casts and other wrappers that do nothing at run time. */
export function unwrap(node: ast.Node): ast.Node {
  for (;;) {
    switch (node.type) {
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSTypeAssertion':
      case 'TSNonNullExpression':
      case 'TSInstantiationExpression':
      case 'ChainExpression':
        node = node.expression
        break
      default:
        return node
    }
  }
}

export function isFunction(node: ast.Node): node is FunctionNode {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression'
}

export function isIdentifier(node: ast.Node, name: string): boolean {
  return node.type === 'Identifier' && node.name === name
}

export function stringValue(node: ast.Node | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined
  if (node?.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined
  return node.quasis[0].value.cooked ?? undefined
}

/** The name of a property, unless it is computed at run time. */
export function keyName(key: ast.Node, computed = false): string | undefined {
  if (key.type === 'PrivateIdentifier') return `#${key.name}`
  if (key.type === 'Identifier') return computed ? undefined : key.name
  if (key.type === 'Literal' && typeof key.value === 'number') return String(key.value)
  return stringValue(key)
}

export function memberName(node: ast.MemberExpression): string | undefined {
  return keyName(node.property, node.computed)
}

/** Whether the node is `object.name`, for a plain name `object`. */
export function isMemberOf(node: ast.Node, object: string, name: string): boolean {
  return (
    node.type === 'MemberExpression' &&
    isIdentifier(node.object, object) &&
    memberName(node) === name
  )
}

/** Methods of collections and promises, whose result is data and not their callback. */
const CONSUMES_CALLBACK = new Set(
  `map flatMap filter find findIndex findLast findLastIndex some every reduce reduceRight sort
   toSorted forEach from then catch finally replace replaceAll`.split(/\s+/),
)

const MAX_WRAPPERS = 8

/** The one inline function in `memo(() => …)` or `memo(forwardRef(() => …))`. */
export function wrappedFunction(value: ast.Node): FunctionNode | undefined {
  const found = inlineFunctions(value, MAX_WRAPPERS)
  return found.length === 1 ? found[0] : undefined
}

function inlineFunctions(value: ast.Node, depth: number): FunctionNode[] {
  const node = unwrap(value)
  if (isFunction(node)) return [node]
  if (node.type !== 'CallExpression' || depth === 0) return []
  return node.arguments.flatMap((argument) => inlineFunctions(argument, depth - 1))
}

export function consumesCallback(value: ast.Node): boolean {
  const node = unwrap(value)
  if (node.type !== 'CallExpression') return false

  const callee = unwrap(node.callee)
  return callee.type === 'MemberExpression' && CONSUMES_CALLBACK.has(memberName(callee) ?? '')
}

/** Decorators may stand before `export`, outside the statement's own range. */
export function startOf(node: ast.Node, statement: ast.Node = node): number {
  const decorators = 'decorators' in node ? node.decorators : undefined
  return Math.min(statement.start, decorators?.[0]?.start ?? Infinity)
}
