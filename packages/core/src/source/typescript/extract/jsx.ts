import type * as ast from 'oxc-parser'
import type { Context } from './context.ts'
import { member, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { addSite, visitPassed } from './sites.ts'
import { visit } from './visit.ts'

export function visitElement({ name, attributes }: ast.JSXOpeningElement, context: Context): void {
  if (name.type === 'JSXMemberExpression') {
    const onSelf = name.object.type === 'JSXIdentifier' && name.object.name === 'this'
    addSite(name.property.name, name.property, component(name, context), context, 'call', onSelf)
  } else if (name.type === 'JSXIdentifier' && !/^[a-z]|-/.test(name.name)) {
    addSite(name.name, name, component(name, context), context, 'call')
  }

  for (const attribute of attributes) {
    const value = attribute.type === 'JSXAttribute' ? attribute.value : attribute.argument
    if (value?.type === 'JSXExpressionContainer') visitPassed(value.expression, context)
    else if (value) visit(value, context)
  }
}

function component(node: ast.JSXMemberExpressionObject, context: Context): RawTerm {
  if (node.type === 'JSXMemberExpression') {
    return member(component(node.object, context), node.property.name)
  }
  return node.name === 'this'
    ? (context.receiver?.value ?? UNKNOWN)
    : context.scope.refer(node.name)
}
