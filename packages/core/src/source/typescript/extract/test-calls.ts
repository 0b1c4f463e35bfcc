import type * as ast from 'oxc-parser'
import { derive } from './context.ts'
import type { Context } from './context.ts'
import { memberName, stringValue } from './nodes.ts'

const TEST_FUNCTION = /^[xf]?(?:it|test|describe)$|^suite$/
const SKIPPING_MODIFIERS = new Set(['skip', 'todo', 'fixme'])

/** Ties `@sage test` comments to the test after them. Returns the context inside that test. */
export function visitTestStatement(node: ast.ExpressionStatement, context: Context): Context {
  const { comments, lines } = context.file
  if (!comments.hasTests) return context

  const call =
    node.expression.type === 'AwaitExpression' ? node.expression.argument : node.expression
  if (call.type !== 'CallExpression') return context

  const [root, ...modifiers] = calleeNames(call.callee)
  if (!TEST_FUNCTION.test(root ?? '')) return context

  const [title, body] = call.arguments
  const skipped =
    context.skipped ||
    root.startsWith('x') ||
    modifiers.some((name) => SKIPPING_MODIFIERS.has(name)) ||
    !title ||
    (!body && stringValue(title) !== undefined) ||
    call.arguments.some(isSkipOption)

  comments.attachTest(node.start, {
    name: stringValue(title) ?? (title ? context.file.text.slice(title.start, title.end) : root),
    startLine: lines.line(node.start),
    endLine: lines.line(node.end - 1),
    skipped,
  })
  return derive(context, { skipped })
}

/** `it`, `skip` and `each` in `it.skip.each([…])`. */
function calleeNames(callee: ast.Node): string[] {
  const names: string[] = []

  for (let node = callee; ;) {
    if (node.type === 'Identifier') return [node.name, ...names.reverse()]

    if (node.type === 'MemberExpression') {
      names.push(memberName(node) ?? '')
      node = node.object
    } else if (node.type === 'CallExpression') {
      node = node.callee
    } else if (node.type === 'TaggedTemplateExpression') {
      node = node.tag
    } else {
      return []
    }
  }
}

/** `{ skip: true }` or `{ todo: 'why' }`, as Vitest and `node:test` take. */
function isSkipOption(node: ast.Node): boolean {
  if (node.type !== 'ObjectExpression') return false

  return node.properties.some(
    (property) =>
      property.type === 'Property' &&
      property.key.type === 'Identifier' &&
      SKIPPING_MODIFIERS.has(property.key.name) &&
      property.value.type === 'Literal' &&
      Boolean(property.value.value),
  )
}
