/**
 * `app.component('my-page', Page)` and `app.directive('focus', …)`. A template knows these by their
 * name alone, so each becomes a function of that name, which is a candidate for such tags.
 */
import type * as ast from 'oxc-parser'
import { DIRECTIVE_HOOKS, pascalize } from '../vue-options.ts'
import { type Context, derive } from './context.ts'
import { isFunction, memberName, stringValue, unwrap } from './nodes.ts'
import { member, raw } from './raw-terms.ts'
import { addSite, delay, visitPassed } from './sites.ts'
import { addSymbol } from './symbols.ts'

const APP = /(?:\b(?:Vue|app|vueApp)|\))$/
/** It has methods of the same names. */
const ANGULAR_JS = 'angular.module('

/** Visits the arguments and says so, if the call is a registration. */
export function visitRegistration(
  node: ast.CallExpression | ast.NewExpression,
  outer: Context,
): boolean {
  const { callee } = node
  if (callee.type !== 'MemberExpression' || node.arguments.length !== 2) return false
  const kind = memberName(callee)
  if (kind !== 'component' && kind !== 'directive') return false

  const { facts, text } = outer.file
  const [key, given] = node.arguments
  const written = stringValue(key)
  const receiver = text.slice(Math.max(callee.object.end - 8, 0), callee.object.end)
  if (written === undefined || !APP.test(receiver) || text.includes(ANGULAR_JS)) return false

  const name = (kind === 'directive' ? 'v' : '') + pascalize(written)
  const symbol = addSymbol(outer, { name, id: key, start: key.start, end: given.end }, 'function')
  Object.assign(facts.symbols[symbol], { hasBody: true, synthetic: true })
  facts.detail.methods.push([name, symbol])
  const itself = raw({ is: 'function', symbol, signatures: [] })
  delay(addSite(name, key, itself, outer, 'reference'), outer, 'later')

  const context = derive(outer, { parent: symbol, callable: symbol, timing: undefined })
  const value = visitPassed(given, context, undefined, 'now')
  if (kind === 'directive' && !isFunction(unwrap(given))) {
    for (const hook of DIRECTIVE_HOOKS) {
      addSite(hook, key, member(value, hook), context, 'reference')
    }
  }
  return true
}
