/** Decides what each function of a file tells the runtime. */
import type * as ast from 'oxc-parser'
import { isDirective } from './ast.ts'
import { wrapBody } from './body.ts'
import { enterScript } from './component-script.ts'
import { enterDerived } from './constructors.ts'
import { type Edits, HOOKS, UNCOUNTED } from './edits.ts'
import { markHandovers } from './handovers.ts'
import { captureCaller, markDefaults, markFields } from './parameters.ts'
import type { OperationRole, Routine } from './routines.ts'
import { markSuspensions } from './suspensions.ts'

/**
 * A function may be turned into text and run elsewhere, as `page.evaluate` does. This name is
 * then missing, and a function that is no operation does without the runtime.
 */
export const AT_HOME = '__sage_home'
const IS_AT_HOME = `typeof ${AT_HOME} == "function"`
const ABROAD = 'new Proxy({}, { get: () => (value) => value })'

export function rewriteRoutines(
  routines: readonly Routine[],
  edits: Edits,
  isStrict: boolean,
): void {
  const homes = new Set(routines.filter(isFollowedCallback).map(({ outer }) => outer))
  const receivers = new Set(routines.filter(isOperation).map(({ factory }) => factory))

  for (const routine of routines) {
    const { node, name, role } = routine
    if (role?.kind === 'operation' && role.isScript) {
      markHandovers(node, 'component', edits)
      enterScript(node, name, role.id, edits)
      continue
    }

    let prologue = receivers.has(routine) ? `const ${name}_self = {};` : ''
    let activation: string | undefined = name

    if (role?.kind === 'operation') {
      prologue += enterOperation(routine, role, edits, isStrict)
      if (routine.superCalls.length > 0) activation = undefined
    } else if (isFollowed(routine)) {
      const home = routine.callback ? `${contextIn(routine.outer)}, "${routine.callback}"` : ''
      prologue += `${UNCOUNTED}const ${name} = ${IS_AT_HOME} ? ${HOOKS}.follow(${home}) : ${ABROAD};`
    } else {
      activation = undefined
      if (homes.has(routine)) {
        prologue += `${UNCOUNTED}const ${name} = ${IS_AT_HOME} && ${HOOKS}.here();`
      }
    }
    if (role?.kind === 'factory' && role.context) {
      prologue += `${HOOKS}.create(${JSON.stringify(role.context)});`
    }

    if (prologue) wrapBody(node, prologue, edits, activation)
    if (activation) markSuspensions(node, activation, edits)
  }
}

const isOperation = ({ role }: Routine): boolean => role?.kind === 'operation'

/** It is no operation, but may run when the one that it works for is not on the stack. */
function isFollowed(routine: Routine): boolean {
  const { node, callback } = routine
  return !isOperation(routine) && (node.async || (callback !== undefined && !node.generator))
}

const isFollowedCallback = (routine: Routine): boolean =>
  routine.callback !== undefined && isFollowed(routine)

function contextIn(routine: Routine | undefined): string {
  if (!routine) return 'void 0'
  return isOperation(routine) || isFollowed(routine) ? `${routine.name}.context` : routine.name
}

function enterOperation(
  routine: Routine,
  { id, isWrapped, ui }: OperationRole,
  edits: Edits,
  isStrict: boolean,
): string {
  const { node, name } = routine
  const call = `${JSON.stringify(id)}, ${receiverOf(routine)}`
  const declare = (entry: string): string => `${UNCOUNTED}const ${name} = ${HOOKS}.${entry};`
  markDefaults(node, call, edits)
  if (ui) markHandovers(node, ui, edits)

  if (routine.superCalls.length > 0) return enterDerived(routine, id, edits)
  if (routine.isConstructor) {
    markFields(routine.classBody!, call, edits)
    return declare(`enterConstructor(${call}, new.target)`)
  }
  const isRunUnasked = ui === 'component' || routine.keeper === 'engine'
  if (isRunUnasked && !node.generator) return declare(`enterUnasked(${call})`)
  if (isWrapped) {
    const isLexical = routine.factory || node.type === 'ArrowFunctionExpression'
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

function receiverOf({ factory, hasThis }: Routine): string {
  if (factory) return `${factory.name}_self`
  return hasThis ? 'this' : 'void 0'
}
