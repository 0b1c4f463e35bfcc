/** Notes where the callbacks of a call stand, if other code decides when they run. */
import type * as ast from 'oxc-parser'
import type { Callback, CallSite } from '../../facts.ts'
import { CALLBACKS, MappedLines } from '../generated-code.ts'
import type { Context } from './context.ts'
import { isFunction, memberName, unwrap } from './nodes.ts'

export function markCallbacks(
  site: CallSite,
  callee: ast.Node,
  args: readonly ast.Argument[],
  { file: { lines, facts } }: Context,
): void {
  const last = args.at(-1)!
  const isGenerated = lines instanceof MappedLines && lines.origin(last.start) !== last.start
  if (isGenerated && last.type === 'Literal' && String(last.value).startsWith(CALLBACKS)) {
    const all = JSON.parse(String(last.value).slice(CALLBACKS.length)) as Callback[]
    const callbacks = all.filter(({ isPlain }) => !isPlain)
    if (callbacks.length > 0) site.callbacks = callbacks
    if (facts.file.endsWith('.svelte')) site.props = all
  } else if (site.name === 'use' && isOnInterceptors(callee)) {
    site.callbacks = args
      .map(unwrap)
      .filter((one) => isFunction(one) || isName(one))
      .map(({ start, end }) => ({ at: start, end }))
  }
}

/** `client.interceptors.request.use` */
function isOnInterceptors(callee: ast.Node): boolean {
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'MemberExpression') return false
  const { object } = callee.object
  return object.type === 'MemberExpression' && memberName(object) === 'interceptors'
}

function isName(node: ast.Node): boolean {
  let base = node
  while (base.type === 'MemberExpression' && !base.computed) base = base.object
  return base.type === 'Identifier' || base.type === 'ThisExpression'
}
