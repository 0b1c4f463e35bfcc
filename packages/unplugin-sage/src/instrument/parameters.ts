/** What runs when a function is called, before its body does. */
import type * as ast from 'oxc-parser'
import { findToken, type FunctionNode, isClass, isFunction, nodesIn, tokenAfter } from './ast.ts'
import { type Edits, HOOKS } from './edits.ts'

const MAY_CALL = new Set([
  'CallExpression',
  'NewExpression',
  'MemberExpression',
  'TaggedTemplateExpression',
])

/** `call` is the operation and the receiver, as arguments. */
export function markDefaults(fn: FunctionNode, call: string, edits: Edits): void {
  const isEager = (node: ast.Node): boolean => !isFunction(node) && !isClass(node)
  const isPattern = (node: ast.Node): boolean => node.type !== 'Decorator' && isEager(node)

  for (const parameter of fn.params) {
    for (const node of nodesIn(parameter, isPattern)) {
      if (node.type !== 'AssignmentPattern' || !isEager(node.right)) continue
      if (![...nodesIn(node.right, isEager)].some(({ type }) => MAY_CALL.has(type))) continue
      edits.wrap(node.right.start, node.right.end, `${HOOKS}.early(${call}, () => (`, '))')
    }
  }
}

/**
 * A generator's body waits for its first `next()`, but its parameters do not. A rest parameter
 * takes nothing from the others and leaves `length` alone, so its default can note the caller in
 * `name`. Gives the statements that the body must then begin with, or nothing if it cannot be done.
 */
export function captureCaller(fn: FunctionNode, name: string, edits: Edits): string | undefined {
  const { code } = edits
  const capture = `...{ [${HOOKS}.absent]: ${name} = ${HOOKS}.here() }`
  const last = fn.params.at(-1)

  if (last?.type === 'RestElement') {
    if (last.argument.type !== 'Identifier') return undefined
    const named = fn.params.filter((one) => !(one.type === 'Identifier' && one.name === 'this'))
    edits.replace(last.start, last.end, capture)
    return `var ${last.argument.name} = ${HOOKS}.rest(arguments, ${named.length - 1});`
  }

  const from = last?.end ?? fn.typeParameters?.end ?? fn.id?.end ?? fn.start
  const needsComma = last !== undefined && code[tokenAfter(code, from)] !== ','
  edits.after(findToken(code, from, ')'), (needsComma ? ', ' : '') + capture)
  return ''
}
