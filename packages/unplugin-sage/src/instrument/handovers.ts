/** A function that a component or a hook passes to its framework counts as called by the passer. */
import type * as ast from 'oxc-parser'
import { type FunctionNode, isFunction, namesIn, nodesIn } from './ast.ts'
import { type Edits, HOOKS } from './edits.ts'
import { isHookCall, type UiKind, valuesGivenTo } from './frameworks.ts'

export function markHandovers(fn: FunctionNode, kind: UiKind, edits: Edits): void {
  const nodes = [...nodesIn(fn.body!, () => true)]
  const received = receivedNames(fn, nodes)
  const [first] = fn.params
  const props = kind === 'component' && first?.type === 'Identifier' ? first.name : undefined

  for (const node of nodes) {
    if (node.type === 'JSXAttribute') markHandler(node, edits)
    if (node.type !== 'CallExpression') continue

    if (isHookCall(node)) markHookArguments(node, edits)
    else markReceivedCall(node, received, props, edits)
  }
}

/** The names that the parameters bind, but for those that the body declares again. */
function receivedNames(fn: FunctionNode, nodes: readonly ast.Node[]): Set<string> {
  const names = new Set(fn.params.flatMap(namesIn))
  for (const node of nodes) {
    const patterns = isFunction(node) ? node.params : []
    const declared = node.type === 'VariableDeclarator' ? [node.id] : patterns
    for (const name of declared.flatMap(namesIn)) names.delete(name)
  }
  return names
}

/** `onSave()` or `props.onSave()`. A method of something that was received is an ordinary call. */
function markReceivedCall(
  { callee }: ast.CallExpression,
  received: ReadonlySet<string>,
  props: string | undefined,
  edits: Edits,
): void {
  const isMember = callee.type === 'MemberExpression' && !callee.optional
  const base = isMember ? callee.object : callee
  if (base.type !== 'Identifier' || !received.has(base.name)) return
  if (isMember && base.name !== props) return
  edits.wrap(callee.start, callee.end, `${HOOKS}.received(`, isMember ? `, ${props})` : ')')
}

function markHookArguments(call: ast.CallExpression, edits: Edits): void {
  const shorthands = new Set<ast.Node>()
  for (const argument of call.arguments) {
    if (argument.type !== 'ObjectExpression') continue
    for (const one of argument.properties) {
      if (one.type === 'Property' && one.shorthand) shorthands.add(one.value)
    }
  }

  for (const value of valuesGivenTo(call).filter(isReference)) {
    const key = shorthands.has(value) ? `${edits.code.slice(value.start, value.end)}: ` : ''
    edits.wrap(value.start, value.end, `${key}${HOOKS}.handOn(`, ', "hook")')
  }
}

function markHandler({ name, value }: ast.JSXAttribute, edits: Edits): void {
  if (name.type !== 'JSXIdentifier' || !/^on[A-Z]/.test(name.name)) return
  if (value?.type !== 'JSXExpressionContainer' || !isReference(value.expression)) return
  edits.wrap(value.expression.start, value.expression.end, `${HOOKS}.handOn(`, ', "event")')
}

function isReference({ type }: ast.Node): boolean {
  return type === 'Identifier' || type === 'MemberExpression'
}
