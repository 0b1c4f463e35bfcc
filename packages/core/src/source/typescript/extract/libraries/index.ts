/**
 * Functions of well-known libraries that hand the project's own objects back, as their documented
 * types state. One counts only where it is imported straight from its package.
 */
import type * as ast from 'oxc-parser'
import type { Context } from '../context.ts'
import { memberName, unwrap } from '../nodes.ts'
import { EXTERNAL, type RawTerm, placeholder } from '../raw-terms.ts'
import { type Library, LibraryCall, type Rule } from './call.ts'
import { PINIA } from './pinia.ts'
import { loadComponent, REACT } from './react.ts'
import { ROUTERS } from './routers.ts'
import { VUE } from './vue.ts'
import { ZUSTAND } from './zustand.ts'

const LOADS_COMPONENT: Library = new Map([['default', loadComponent]])
const ANGULAR: Library = new Map([['inject', (call) => call.instanceOfArgument()]])

/** No function of these returns an object of the project, as `promisify` or `require` may. */
const NODE_MODULE = /^(?:node:)?(?:child_process|crypto|fs|https?|net|os|path|url|zlib)$/
const ownResult: Rule = (call) => call.returns(EXTERNAL)
const NODE_LOADER: Library = new Map([['createRequire', () => EXTERNAL]])
const NODE: Library = { get: () => ownResult }

const LIBRARIES = new Map<string, Library>([
  ['react', REACT],
  ['preact', REACT],
  ['preact/compat', REACT],
  ['preact/hooks', REACT],
  ['solid-js', new Map([['lazy', loadComponent]])],
  ['next/dynamic', LOADS_COMPONENT],
  ['@loadable/component', LOADS_COMPONENT],
  ['vue', VUE],
  ['pinia', PINIA],
  ['zustand', ZUSTAND],
  ['zustand/vanilla', ZUSTAND],
  ['zustand/traditional', ZUSTAND],
  ['zustand/middleware', ZUSTAND],
  ['zustand/middleware/immer', ZUSTAND],
  ['zustand/shallow', ZUSTAND],
  ['zustand/react/shallow', ZUSTAND],
  ['module', NODE_LOADER],
  ['node:module', NODE_LOADER],
  ['@angular/core', ANGULAR],
  ['express', ROUTERS],
  ['fastify', ROUTERS],
  ['hono', ROUTERS],
  ['@koa/router', ROUTERS],
])

function libraryOf(specifier: string): Library | undefined {
  return NODE_MODULE.test(specifier) ? NODE : LIBRARIES.get(specifier)
}

export function noteImport(context: Context, local: string, from: string, name: string): void {
  if (!libraryOf(from)) return
  context.scope.declare(local).libraryImport = { from, name }
  context.file.usesLibrary = true
  if (name !== local && name !== 'default') context.file.renamedImports.set(local, name)
}

/** Visits the arguments of a known call, and returns its value. Skips any other call. */
export function visitLibraryCall(
  node: ast.CallExpression | ast.NewExpression,
  plainCall: RawTerm,
  context: Context,
  expected: RawTerm | undefined,
): RawTerm | undefined {
  const callee = uncurried(unwrap(node.callee))
  const rule = ruleFor(callee, context)
  if (!rule || node.arguments.some(({ type }) => type === 'SpreadElement')) return undefined

  const call = new LibraryCall(node, plainCall, context, expected)
  const value = placeholder()
  value.of = rule(call) ?? plainCall
  call.passRest()

  // A declaration further down may still hide the import.
  context.file.afterWalk.push(() => {
    if (ruleFor(callee, context) !== rule) value.of = plainCall
  })
  return value
}

/** `create` in `create<State>()(…)`. */
function uncurried(callee: ast.Node): ast.Node {
  const isCurried = callee.type === 'CallExpression' && callee.arguments.length === 0
  return isCurried ? callee.callee : callee
}

function ruleFor(callee: ast.Node, { scope }: Context): Rule | undefined {
  const root = callee.type === 'MemberExpression' ? callee.object : callee
  if (root.type !== 'Identifier') return undefined

  const imported = scope.findImport(root.name)?.libraryImport
  if (!imported) return undefined

  const library = libraryOf(imported.from)!
  if (callee.type !== 'MemberExpression') return library.get(imported.name)

  const isWhole = imported.name === '*' || imported.name === 'default'
  return isWhole ? library.get(memberName(callee) ?? '') : undefined
}
