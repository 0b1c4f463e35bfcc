/** The way into a child node. It bounds the depth, so that deep code cannot overflow the stack. */
import type * as ast from 'oxc-parser'
import type { Context } from './context.ts'
import { type RawTerm, placeholder } from './raw-terms.ts'

const MAX_DEPTH = 200

/** `expected` is the type that the surrounding text gives the expression. */
export function visit(node: ast.Node, context: Context, expected?: RawTerm): RawTerm {
  const { file } = context
  if (file.depth > MAX_DEPTH) return postpone(node, context, expected)

  file.depth++
  const value = file.walker.visitNode(node, context, expected)
  file.depth--
  return value
}

export function visitAll(nodes: readonly (ast.Node | null)[], context: Context): void {
  for (const node of nodes) if (node) visit(node, context)
}

function postpone(node: ast.Node, context: Context, expected?: RawTerm): RawTerm {
  const value = placeholder()
  context.file.postponed.push(() => (value.of = visit(node, context, expected)))
  return value
}
