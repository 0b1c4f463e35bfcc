/** Tells the parts of a UI framework by its own conventions of naming. */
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

/** Who keeps an inline function: a hook, or the engine behind a `computed` or the like. */
export type Keeper = 'hook' | 'engine'

export function findKeptFunctions(program: ast.Program): Map<ast.Node, Keeper> {
  const foreign = namesNotFromVue(program)
  function keeperOf(call: ast.CallExpression): Keeper | undefined {
    if (isHookCall(call)) return 'hook'
    const callee = calleeOf(call)
    const isVue = VUE_FUNCTION.test(callee) && !foreign.has(callee)
    return isVue || SVELTE_RUNE.test(callee) ? 'engine' : undefined
  }

  const kept = new Map<ast.Node, Keeper>()
  for (const node of nodesIn(program, () => true)) {
    const keeper = node.type === 'CallExpression' && keeperOf(node)
    if (!keeper) continue
    for (const value of valuesGivenTo(node).filter(isFunction)) kept.set(value, keeper)
  }
  return kept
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
