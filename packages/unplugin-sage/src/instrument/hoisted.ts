/** Code that a compiler moves out of reach of what we declare. */
import type * as ast from 'oxc-parser'
import { calleeOf, type FunctionNode, isDirective } from './ast.ts'

const VITEST_CALLS = /^vi(?:test)?\.(?:mock|hoisted)$/

/** Vue's own, and those of its router and of Nuxt. */
const VUE_MACROS = /^(?:withDefaults|define(?:Props|Emits|Model|Options|Page|PageMeta))$/

/** It cannot see the top of its file, and must stay as written. */
export function isHoisted(node: ast.Node, file: string): boolean {
  if (VITEST_CALLS.test(calleeOf(node))) return true
  if (!file.endsWith('.vue')) return false

  // The defaults of destructured props move with the macro.
  const value = node.type === 'VariableDeclarator' ? node.init : node
  return value !== null && VUE_MACROS.test(calleeOf(value))
}

/** A server action is cut out, and each variable that it uses from around it is serialised. */
export function isCutOut({ body }: FunctionNode): boolean {
  if (body?.type !== 'BlockStatement') return false
  return body.body.some((one) => isDirective(one) && /^use (?:server|cache)\b/.test(one.directive))
}
