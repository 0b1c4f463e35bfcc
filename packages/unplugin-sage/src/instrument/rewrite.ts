/** Decides what each function of a file tells the runtime. */
import type * as ast from 'oxc-parser'
import { isDirective } from './ast.ts'
import { wrapBody } from './body.ts'
import { enterScript } from './component-script.ts'
import { enterDerived } from './constructors.ts'
import { type Edits, HOOKS, UNCOUNTED } from './edits.ts'
import { markHandovers } from './handovers.ts'
import { captureCaller, markDefaults, markFields } from './parameters.ts'
import type { OperationRole, FunctionInfo } from './functions.ts'
import { markSuspensions } from './suspensions.ts'

/**
 * Each instrumented module declares this name. It is missing where a function was turned into text
 * and run elsewhere, as by `page.evaluate`, and one that is no operation then skips the runtime.
 */
export const IN_MODULE = '__sage_home'
const IS_IN_MODULE = `typeof ${IN_MODULE} == "function"`
const NO_OP_ACTIVATION = 'new Proxy({}, { get: () => (value) => value })'

export function rewriteFunctions(
  infos: readonly FunctionInfo[],
  edits: Edits,
  isStrict: boolean,
): void {
  const definers = new Set(infos.filter(isFollowedCallback).map(({ outer }) => outer))
  const receivers = new Set(infos.filter(isOperation).map(({ factory }) => factory))

  for (const info of infos) {
    const { node, name, role } = info
    if (role?.kind === 'operation' && role.isScript) {
      markHandovers(node, 'component', edits)
      enterScript(node, name, role.id, edits)
      continue
    }

    let prologue = receivers.has(info) ? `const ${name}_self = {};` : ''
    let activation: string | undefined = name

    if (role?.kind === 'operation') {
      prologue += enterOperation(info, role, edits, isStrict)
      if (info.superCalls.length > 0) activation = undefined
    } else if (isFollowed(info)) {
      const definedIn = info.callback ? `${contextIn(info.outer)}, "${info.callback}"` : ''
      prologue += `${UNCOUNTED}const ${name} = ${IS_IN_MODULE} ? ${HOOKS}.follow(${definedIn}) : ${NO_OP_ACTIVATION};`
    } else {
      activation = undefined
      if (definers.has(info)) {
        prologue += `${UNCOUNTED}const ${name} = ${IS_IN_MODULE} && ${HOOKS}.here();`
      }
    }
    if (role?.kind === 'factory' && role.context) {
      prologue += `${HOOKS}.create(${JSON.stringify(role.context)});`
    }

    if (prologue) wrapBody(node, prologue, edits, activation)
    if (activation) markSuspensions(node, activation, edits)
  }
}

const isOperation = ({ role }: FunctionInfo): boolean => role?.kind === 'operation'

/** An async function or a callback, which may run after the operation it serves has left the stack. */
function isFollowed(info: FunctionInfo): boolean {
  const { node, callback } = info
  return !isOperation(info) && (node.async || (callback !== undefined && !node.generator))
}

const isFollowedCallback = (info: FunctionInfo): boolean =>
  info.callback !== undefined && isFollowed(info)

function contextIn(info: FunctionInfo | undefined): string {
  if (!info) return 'void 0'
  return isOperation(info) || isFollowed(info) ? `${info.name}.context` : info.name
}

function enterOperation(
  info: FunctionInfo,
  { id, isWrapped, ui }: OperationRole,
  edits: Edits,
  isStrict: boolean,
): string {
  const { node, name } = info
  const call = `${JSON.stringify(id)}, ${receiverOf(info)}`
  const declare = (entry: string): string => `${UNCOUNTED}const ${name} = ${HOOKS}.${entry};`
  markDefaults(node, call, edits)
  if (ui) markHandovers(node, ui, edits)

  if (info.superCalls.length > 0) return enterDerived(info, id, edits)
  if (info.isConstructor) {
    markFields(info.classBody!, call, edits)
    return declare(`enterConstructor(${call}, new.target)`)
  }
  const isRunUnasked = ui === 'component' || info.owner === 'engine'
  if (isRunUnasked && !node.generator) return declare(`enterUnasked(${call})`)
  if (isWrapped) {
    const isLexical = info.factory || node.type === 'ArrowFunctionExpression'
    const product = isLexical ? call : `${JSON.stringify(id)}, void 0`
    edits.wrap(node.start, node.end, `${HOOKS}.product(${product}, `, ')')
  }

  // Another parameter would change a sloppy `arguments`, and may not stand beside "use strict".
  if (node.generator && isStrict && !(node.body as ast.FunctionBody).body.some(isDirective)) {
    const rest = captureCaller(node, `${name}_caller`, edits)
    if (rest !== undefined) return rest + declare(`enterFrom(${name}_caller, ${call})`)
  }
  return declare(`${isWrapped ? 'compute' : 'enter'}(${call})`)
}

function receiverOf({ factory, hasThis }: FunctionInfo): string {
  if (factory) return `${factory.name}_self`
  return hasThis ? 'this' : 'void 0'
}
