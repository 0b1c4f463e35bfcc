import type * as ast from 'oxc-parser'
import type { CallSite } from '../../facts.ts'
import type { Context } from './context.ts'
import { isFunction } from './nodes.ts'
import { member, type RawTerm, UNKNOWN } from './raw-terms.ts'
import { addSite, visitPassed } from './sites.ts'
import { isCallbackProperty, runsOfProperty } from './timing.ts'
import { visit } from './visit.ts'

const MAY_NAME_FUNCTION = /^(?:Identifier|(?:Member|Chain|Conditional|Logical)Expression)$/

export function visitElement({ name, attributes }: ast.JSXOpeningElement, context: Context): void {
  let site: CallSite | undefined
  if (name.type === 'JSXMemberExpression') {
    const onSelf = name.object.type === 'JSXIdentifier' && name.object.name === 'this'
    site = addSite(
      name.property.name,
      name.property,
      component(name, context),
      context,
      'call',
      onSelf,
    )
  } else if (name.type === 'JSXIdentifier' && !/^[a-z]|-/.test(name.name)) {
    site = addSite(name.name, name, component(name, context), context, 'call')
  }

  for (const attribute of attributes) {
    const value = attribute.type === 'JSXAttribute' ? attribute.value : attribute.argument
    if (attribute.type === 'JSXAttribute' && value?.type === 'JSXExpressionContainer') {
      const { start, end } = attribute.name
      const key = context.file.text.slice(start, end)
      const runs = runsOfProperty(key)
      if (site && runs === 'later') {
        ;(site.callbacks ??= []).push({ name: key, at: value.start, end: value.end })
      } else if (site && MAY_NAME_FUNCTION.test(value.expression.type)) {
        ;(site.props ??= []).push({ name: key, at: value.start, end: value.end, isPlain: true })
      }
      visitPassed(value.expression, context, undefined, runs, isCallbackProperty(key))
    } else if (value) {
      if (site && attribute.type === 'JSXSpreadAttribute') {
        ;(site.callbacks ??= []).push({ at: value.start, end: value.end, isSpread: true })
      }
      if (value.type === 'ObjectExpression') context.file.passedLiterals.add(value)
      visit(value, context)
    }
  }
}

/** A child that is a function is called by the component as it renders. */
export function visitContent(children: readonly ast.JSXChild[], context: Context): void {
  for (const child of children) {
    if (child.type === 'JSXText') continue
    if (child.type === 'JSXExpressionContainer' && isFunction(child.expression)) {
      context.file.runs.set(child.expression, 'now')
    }
    visit(child, context)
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
