import type * as ast from 'oxc-parser'
import type { Context } from './context.ts'
import { keyName, unwrap } from './nodes.ts'
import { member, oneOf, raw, type RawTerm, UNKNOWN } from './raw-terms.ts'
import type { Binding, Scope } from './scope.ts'
import { visit } from './visit.ts'

/** Takes a pattern apart, and hands each name or member in it the value that it receives. */
export function destructure(
  pattern: ast.Node,
  value: RawTerm,
  context: Context,
  receive: (target: ast.Node, value: RawTerm) => void,
): void {
  switch (pattern.type) {
    case 'ObjectPattern':
      for (const property of pattern.properties) {
        if (property.type === 'RestElement') {
          destructure(property.argument, UNKNOWN, context, receive)
          continue
        }

        const name = keyName(property.key, property.computed)
        if (name === undefined) visit(property.key, context)
        const part = name === undefined ? UNKNOWN : member(value, name)
        destructure(property.value, part, context, receive)
      }
      break
    case 'ArrayPattern':
      pattern.elements.forEach((element, index) => {
        if (element) destructure(element, member(value, String(index)), context, receive)
      })
      break
    case 'AssignmentPattern': {
      const fallback = visit(pattern.right, context)
      destructure(pattern.left, oneOf('branches', [value, fallback]), context, receive)
      break
    }
    case 'RestElement':
      destructure(pattern.argument, raw({ is: 'array', of: UNKNOWN }), context, receive)
      break
    default:
      receive(unwrap(pattern), value)
  }
}

interface BindOptions {
  scope: Scope
  received?: boolean
  each?: (binding: Binding, id: ast.BindingIdentifier) => void
}

/** Declares every name in a pattern. */
export function bindPattern(
  pattern: ast.Node,
  value: RawTerm,
  context: Context,
  { scope, received, each }: BindOptions,
): void {
  destructure(pattern, value, context, (target, part) => {
    const id = target as ast.BindingIdentifier
    const binding = scope.declareValue(id.name, part)
    if (received) binding.received = true
    each?.(binding, id)
  })
}
