import type * as ast from 'oxc-parser'
import { ownNodes } from './ast.ts'
import { boundArguments } from './bound-arguments.ts'
import { type Edits, HOOKS, UNCOUNTED } from './edits.ts'
import type { FunctionInfo } from './functions.ts'

/** A derived constructor has its receiver only after `super()`. */
function receiveAfterSuper({ node, name, superCalls }: FunctionInfo, edits: Edits): void {
  for (const block of ownNodes(node)) {
    if (block.type !== 'BlockStatement') continue
    for (const statement of block.body) {
      if (statement.type !== 'ExpressionStatement') continue
      if (!superCalls.includes(statement.expression)) continue
      edits.wrap(statement.start, statement.end, '', `;${name}.receive(this);`)
    }
  }
}

/**
 * Compilers put field initialisers after a `super()` at the top of the body, and do not find one
 * inside a `try`. So the body stays bare: the constructor has the runtime call it once more, from
 * a `try` of its own, and returns what that makes. Gives the statements that do so.
 */
export function enterDerived(info: FunctionInfo, operation: string, edits: Edits): string {
  const { node, name, classBody } = info
  edits.after(classBody!.start + 1, 'static #__sage_class = 0;')
  receiveAfterSuper(info, edits)

  const isOwnClass = '(__sage_one) => #__sage_class in __sage_one'
  const details = `new.target, ${isOwnClass}, arguments, { ${boundArguments(node).join(', ')} }`
  const entry = `${HOOKS}.enterDerived(${JSON.stringify(operation)}, ${details})`
  return `${UNCOUNTED}const ${name} = ${entry};${UNCOUNTED}if (${name}.made) return ${name}.made;`
}

/** A private field sees every construction, needs no constructor, and is hidden from the program. */
export function markContextClass({ body }: ast.Class, id: string, edits: Edits): void {
  const name = JSON.stringify(id)
  const registration = `static { ${HOOKS}.context(${name}, this) }`
  edits.after(body.start + 1, `${registration} #__sage = ${HOOKS}.create(${name}, this);`)
}
