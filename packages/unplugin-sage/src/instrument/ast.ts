import type * as ast from 'oxc-parser'
import { visitorKeys } from 'oxc-parser'

export type FunctionNode = ast.Function | ast.ArrowFunctionExpression

/** A function that has a body. */
export function isFunction(node: ast.Node): node is FunctionNode {
  const { type } = node
  if (type === 'ArrowFunctionExpression') return true
  return (type === 'FunctionDeclaration' || type === 'FunctionExpression') && node.body !== null
}

export function isClass(node: ast.Node): node is ast.Class {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression'
}

export function childrenOf(node: ast.Node): ast.Node[] {
  const fields = node as unknown as Record<
    string,
    ast.Node | (ast.Node | null)[] | null | undefined
  >
  return (visitorKeys[node.type] ?? []).flatMap((key) => fields[key] ?? []).filter((one) => !!one)
}

/** The node and all below it, without entering those that `enters` rejects. */
export function* nodesIn(root: ast.Node, enters: (node: ast.Node) => boolean): Generator<ast.Node> {
  const waiting = [root]
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node
    if (node !== root && !enters(node)) continue
    for (const child of childrenOf(node).reverse()) waiting.push(child)
  }
}

/** What runs as part of the function's own body. */
export function ownNodes(fn: FunctionNode): ast.Node[] {
  return isFunction(fn.body!) ? [] : [...nodesIn(fn.body!, (node) => !isFunction(node))]
}

export function isDirective(statement: ast.Node): statement is ast.Directive {
  return 'directive' in statement && typeof statement.directive === 'string'
}

/** The names that a pattern declares. */
export function namesIn(pattern: ast.Node): string[] {
  switch (pattern.type) {
    case 'Identifier':
      return [pattern.name]
    case 'AssignmentPattern':
      return namesIn(pattern.left)
    case 'Property':
      return namesIn(pattern.value)
    default:
      return childrenOf(pattern)
        .filter(({ type }) => !type.startsWith('TS'))
        .flatMap(namesIn)
  }
}

/** What a call calls, as `name` or `object.name`, and otherwise empty. */
export function calleeOf(node: ast.Node): string {
  if (node.type !== 'CallExpression') return ''
  const { callee } = node
  const parts = callee.type === 'MemberExpression' ? [callee.object, callee.property] : [callee]
  return parts.map((part) => (part.type === 'Identifier' ? part.name : '')).join('.')
}

const BLANKS_AND_COMMENTS = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y

/** Where the next token begins. */
export function tokenAfter(code: string, offset: number): number {
  BLANKS_AND_COMMENTS.lastIndex = offset
  return offset + BLANKS_AND_COMMENTS.exec(code)![0].length
}

/** The first `token` from `offset` on, where only punctuation and comments stand before it. */
export function findToken(code: string, offset: number, token: string): number {
  let at = tokenAfter(code, offset)
  while (at < code.length && !code.startsWith(token, at)) at = tokenAfter(code, at + 1)
  return at
}
