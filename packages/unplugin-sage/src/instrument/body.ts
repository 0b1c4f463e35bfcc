/** Puts statements around a function's body. The function itself stays the one that was written. */
import type * as ast from 'oxc-parser'
import { findToken, type FunctionNode, isDirective, namesIn, ownNodes } from './ast.ts'
import { type Edits, HOOKS, UNCOUNTED } from './edits.ts'
import { returnHook } from './suspensions.ts'

/** With an `activation`, the body tells it of its result, and ends it however it is left. */
export function wrapBody(
  fn: FunctionNode,
  prologue: string,
  edits: Edits,
  activation?: string,
): void {
  const body = fn.body!
  const [open, close] = activation
    ? ['try{', `}finally{${UNCOUNTED}${activation}.exit()}`]
    : ['', '']

  if (body.type !== 'BlockStatement') {
    const head = fn.returnType ?? fn.params.at(-1) ?? fn.typeParameters
    const start = findToken(edits.code, head?.end ?? fn.start, '=>') + '=>'.length
    const hook = activation ? `${activation}.${returnHook(fn)}` : ''
    return edits.wrap(start, fn.end, `{${prologue}${open}return ${hook}(`, `)${close}}`)
  }

  const start = body.body.findLast(isDirective)?.end ?? body.start + 1
  const redeclared = activation ? keepRedeclarations(fn, body, edits) : ''
  edits.wrap(start, body.end - 1, `;${prologue}${open}${redeclared}`, close)
}

/**
 * At the top of a function, a function may share its name with a `var` or another function. In
 * our block it may not, so it is declared under another name and then assigned.
 */
function keepRedeclarations(fn: FunctionNode, body: ast.FunctionBody, edits: Edits): string {
  const names = body.body.flatMap((one) => (one.type === 'FunctionDeclaration' && one.id) || [])
  if (names.length === 0) return ''

  const variables = ownNodes(fn)
    .flatMap((node) => (node.type === 'VariableDeclaration' && node.kind === 'var' ? node : []))
    .flatMap(({ declarations }) => declarations.flatMap(({ id }) => namesIn(id)))
  const counts = new Map<string, number>()
  for (const name of [...variables, ...names.map((id) => id.name)]) {
    counts.set(name, (counts.get(name) ?? 0) + 1)
  }

  let assignments = ''
  for (const { name, start, end } of names) {
    if (counts.get(name) === 1) continue
    const other = `${name}__sage${start}`
    edits.replace(start, end, other)
    assignments += `var ${name} = ${HOOKS}.named(${other}, ${JSON.stringify(name)});`
  }
  return assignments
}
