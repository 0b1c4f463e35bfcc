/** Small questions about the shapes that the Python grammar gives. */
import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  let inner = node
  while (inner.type === 'parenthesized_expression') inner = inner.children[1]
  return inner
}

/** The grammar reads `f(*a.b())` as if the star belonged to `a` alone. */
export function operandOf(node: SyntaxNode): SyntaxNode {
  const [first] = node.children
  return withoutParentheses(first.type === 'list_splat' ? first.children[1] : first)
}

/** The `a` of `a.b.c`. */
export function firstOperand(node: SyntaxNode): SyntaxNode {
  let first = node
  while (first.type === 'attribute') first = first.children[0]
  return first
}

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = call.children[1]
  return list.type === 'argument_list' ? list.children.filter((child) => child.named) : [list]
}

/** The value of `name=value`, of a dictionary's pair, or else the node itself. */
export function argumentValue(node: SyntaxNode): SyntaxNode {
  const isLabelled = node.type === 'keyword_argument' || node.type === 'pair'
  return withoutParentheses(isLabelled ? childByField(node, 'value')! : node)
}

/** Where the text between a string's quotes stands, unless it is an f-string with code in it. */
export function stringRange(node: SyntaxNode): { start: number; end: number } | undefined {
  if (node.type !== 'string') return undefined
  const { children } = node
  if (children.some((child) => child.type === 'interpolation')) return undefined
  return { start: children[0].end, end: children[children.length - 1].start }
}

/** What a text is sure to start with: `a` for `f"a{b}"`, `"a" + b`, `"a%s" % b` and `"a{}".format(b)`. */
export function leadingText(node: SyntaxNode, source: string): string {
  let first = node
  while (/^(?:binary_operator|call|attribute)$/.test(first.type)) {
    const [operand, operator, name] = first.children
    if (first.type === 'binary_operator' && operator.type !== '+' && operator.type !== '%') {
      return ''
    }
    if (first.type === 'attribute' && source.slice(name.start, name.end) !== 'format') return ''
    first = operand
  }
  const content = first.type === 'string' ? first.children[1] : undefined
  if (content?.type !== 'string_content') return ''
  return source.slice(content.start, content.end).split(/[%{]/, 1)[0]
}

/** The expression that a statement consists of, if it is just that. */
export function loneExpression(statement: SyntaxNode | undefined): SyntaxNode | undefined {
  const isLone = statement?.type === 'expression_statement' && statement.children.length === 1
  return isLone ? statement.children[0] : undefined
}
