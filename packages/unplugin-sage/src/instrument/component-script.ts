/** The script that runs for each instance of a `.vue` or `.svelte` component. */
import type * as ast from 'oxc-parser'
import { type FunctionNode, isFunction, nodesIn } from './ast.ts'
import { type Edits, HOOKS, UNCOUNTED } from './edits.ts'

interface Script {
  readonly tagStart: number
  readonly start: number
  readonly end: number
}

/** The program, with the script's statements as the body of a function that starts at its tag. */
export function withScriptAsFunction(program: ast.Program, script: Script): ast.Program {
  const { tagStart, start, end } = script
  const isInside = (node: ast.Span): boolean => node.start >= start && node.start < end
  const statements = program.body.filter(isInside)
  if (statements.length === 0) return program

  const body = { type: 'BlockStatement', start, end, body: statements }
  const fn = { type: 'ArrowFunctionExpression', start: tagStart, end, params: [], body }
  const others = program.body.filter((node) => !isInside(node))
  return { ...program, body: [...others, fn as unknown as ast.Statement] }
}

/**
 * The compiler needs the script's declarations at its top, so there can be no `try` around them.
 * The call ends with the script, or before the first statement that awaits.
 */
export function enterScript(script: FunctionNode, name: string, id: string, edits: Edits): void {
  const statements = (script.body as ast.FunctionBody).body
  const entry = `${HOOKS}.enterScript(${JSON.stringify(id)})`
  edits.after(statements[0].start, `${UNCOUNTED}const ${name} = ${entry};`)

  // A last statement without a semicolon ends with the one that stands for the closing tag.
  const end = statements.find(awaits)?.start ?? Math.min(statements.at(-1)!.end, script.end)
  edits.after(end, `;${UNCOUNTED}${name}.exit();`)
}

function awaits(statement: ast.Node): boolean {
  if (isFunction(statement)) return false
  return [...nodesIn(statement, (node) => !isFunction(node))].some(
    (node) => node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await),
  )
}

/** A template cannot be instrumented, but Vue can tell when one is being rendered. */
export const VUE_PROBE = `import { getCurrentInstance as __sage_vue } from "vue";${UNCOUNTED}${HOOKS}.detectRenders(__sage_vue);`
