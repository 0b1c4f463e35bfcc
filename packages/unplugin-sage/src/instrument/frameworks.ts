/** Recognises components, hooks and reactive callbacks by their frameworks' naming conventions. */
import type * as ast from 'oxc-parser'
import { calleeOf, isFunction, namesIn, nodesIn } from './ast.ts'

export type UiKind = 'component' | 'hook'

const HOOK = /^use[A-Z]/
const VUE_MODULE = /^(?:vue$|@vue\/|#imports$)/
const VUE_FUNCTION =
  /^(?:computed|watch|watch(?:Post|Sync)?Effect|on(?:Before(?:Mount|Update|Unmount)|Mounted|Updated|Unmounted))$/
const SVELTE_RUNE = /^\$(?:derived\.by|effect|effect\.pre)$/

/** `name` is that of the declaration which holds the function. */
export function uiKindOf(fn: ast.Node, name: string): UiKind | undefined {
  if (HOOK.test(name)) return 'hook'
  if (!/^(?:[A-Z]|default$)/.test(name)) return undefined

  for (const node of nodesIn(fn, () => true)) {
    if (node.type === 'JSXElement' || node.type === 'JSXFragment' || isHookCall(node)) {
      return 'component'
    }
  }
  return undefined
}

export function isHookCall(node: ast.Node): boolean {
  return HOOK.test(calleeOf(node).replace(/^React\./, ''))
}

/** The arguments of a call, with the values of an object of options in its place. */
export function valuesGivenTo(call: ast.CallExpression): ast.Node[] {
  return call.arguments.flatMap((argument): ast.Node[] =>
    argument.type === 'ObjectExpression'
      ? argument.properties.flatMap((one) => (one.type === 'Property' ? one.value : []))
      : [argument],
  )
}

/** What stores and later calls an inline function: a hook, or a library's `computed` or the like. */
export type Owner = 'hook' | 'engine'

export function findOwnedFunctions(program: ast.Program): Map<ast.Node, Owner> {
  const foreign = namesNotFromVue(program)
  function keeperOf(call: ast.CallExpression): Owner | undefined {
    if (isHookCall(call)) return 'hook'
    const callee = calleeOf(call)
    const isVue = VUE_FUNCTION.test(callee) && !foreign.has(callee)
    return isVue || SVELTE_RUNE.test(callee) ? 'engine' : undefined
  }

  const owners = new Map<ast.Node, Owner>()
  for (const node of nodesIn(program, () => true)) {
    const owner = node.type === 'CallExpression' && keeperOf(node)
    if (!owner) continue
    for (const value of valuesGivenTo(node).filter(isFunction)) owners.set(value, owner)
  }
  return owners
}

/** Many libraries have a `watch` or a `computed`. One that is not declared is auto-imported. */
function namesNotFromVue({ body }: ast.Program): Set<string> {
  const names = body.flatMap((statement) => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement
    if (node?.type === 'FunctionDeclaration') return node.id?.name ?? []
    if (node?.type === 'VariableDeclaration') {
      return node.declarations.flatMap(({ id }) => namesIn(id))
    }
    if (node?.type !== 'ImportDeclaration' || VUE_MODULE.test(node.source.value)) return []
    return node.specifiers.map(({ local }) => local.name)
  })
  return new Set(names)
}
