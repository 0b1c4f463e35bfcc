/** Code that a compiler moves out of the scope of the variables that instrumentation adds. */
import type * as ast from 'oxc-parser'
import { calleeOf, type FunctionNode, isDirective } from './ast.ts'

const VITEST_CALLS = /^vi(?:test)?\.(?:mock|hoisted)$/

/** Vue's own, and those of its router and of Nuxt. */
const VUE_MACROS = /^(?:withDefaults|define(?:Props|Emits|Model|Options|Page|PageMeta))$/

/** Hoisted code cannot see the file's imports, so it must stay as written. */
export function isHoisted(node: ast.Node, file: string): boolean {
  if (VITEST_CALLS.test(calleeOf(node))) return true
  if (!file.endsWith('.vue')) return false

  // The defaults of destructured props move with the macro.
  const value = node.type === 'VariableDeclarator' ? node.init : node
  return value !== null && VUE_MACROS.test(calleeOf(value))
}

/** A compiler extracts a server action, and serialises each variable that it captures. */
export function isServerAction({ body }: FunctionNode): boolean {
  if (body?.type !== 'BlockStatement') return false
  return body.body.some((one) => isDirective(one) && /^use (?:server|cache)\b/.test(one.directive))
}
