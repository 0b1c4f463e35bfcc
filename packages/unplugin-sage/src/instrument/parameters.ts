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

const isEager = (node: ast.Node): boolean => !isFunction(node) && !isClass(node)

/** `call` is the operation and the receiver, as arguments. */
export function markDefaults(fn: FunctionNode, call: string, edits: Edits): void {
  const isPattern = (node: ast.Node): boolean => node.type !== 'Decorator' && isEager(node)
  for (const parameter of fn.params) {
    for (const node of nodesIn(parameter, isPattern)) {
      if (node.type === 'AssignmentPattern') markEarly(node.right, call, edits)
    }
  }
}

/** In a class with no base, the fields are initialised before the constructor's body too. */
export function markFields({ body }: ast.ClassBody, call: string, edits: Edits): void {
  for (const member of body) {
    if (member.type !== 'PropertyDefinition' || member.static || !member.value) continue
    // Svelte's runes must stay where they are written.
    if (edits.code[member.value.start] !== '$') markEarly(member.value, call, edits)
  }
}

function markEarly(value: ast.Node, call: string, edits: Edits): void {
  if (isEager(value) && [...nodesIn(value, isEager)].some(({ type }) => MAY_CALL.has(type))) {
    edits.wrap(value.start, value.end, `${HOOKS}.early(${call}, () => (`, '))')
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
