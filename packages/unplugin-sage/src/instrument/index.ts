import { SourceText } from '@unplugin-sage/core/diagnostics'
import { moduleScriptStart, parseScript, readFile } from '@unplugin-sage/core/source/typescript'
import type MagicString from 'magic-string'
import type * as ast from 'oxc-parser'
import { findAnchors, type Resolve } from './anchors.ts'
import { isDirective, tokenAfter } from './ast.ts'
import { VUE_PROBE, withScriptAsFunction } from './component-script.ts'
import { markContextClass } from './constructors.ts'
import { Edits, HOOKS, UNCOUNTED } from './edits.ts'
import { findOwnedFunctions } from './frameworks.ts'
import { IN_MODULE, rewriteFunctions } from './rewrite.ts'
import { classAt, findFunctions } from './functions.ts'

export type { Resolve, Target } from './anchors.ts'

const SCRIPT_ROLE = {
  kind: 'operation',
  isWrapped: false,
  ui: 'component',
  isScript: true,
} as const

export interface InstrumentOptions {
  readonly resolve: Resolve
  /** The module whose `hooks` export the code will call. */
  readonly hooksModule: string
  /** Whether a CommonJS file can `require` that module. */
  readonly canRequire: boolean
  /** Whether to follow async functions and callbacks even if the file has no operation. */
  readonly alwaysFollow?: boolean
}

/**
 * Makes a file's annotated functions report their calls. Every line stays where it is. Gives
 * nothing if there is nothing to do, or if the file does not parse, which the bundler will say.
 */
export function instrument(
  file: string,
  text: string,
  { resolve, hooksModule, canRequire, alwaysFollow }: InstrumentOptions,
): MagicString | undefined {
  const { roles, contextClasses, script } = findAnchors(readFile(file, text), resolve)
  const isAnchored = [...roles.values()].some((role) => role.kind === 'operation' || role.context)
  if (!isAnchored && !script && contextClasses.length === 0 && !alwaysFollow) return undefined

  const parsed = parseScript(file, text)
  if (!('program' in parsed)) return undefined
  const { program, code } = parsed
  const isCommonJs = looksLikeCommonJs(file, program, code)
  if (isCommonJs && !canRequire) return undefined

  const range = script && parsed.component?.instanceScript
  if (range) roles.set(range.tagStart, { ...SCRIPT_ROLE, id: script })
  const tree = range ? withScriptAsFunction(program, range) : program

  const edits = new Edits(code)
  rewriteFunctions(
    findFunctions(file, tree, roles, findOwnedFunctions(program)),
    edits,
    !isCommonJs,
  )
  const source = new SourceText(file, text)
  for (const { symbol, id } of contextClasses) {
    const node = classAt(program, source.offsetOf(symbol.line, symbol.column))
    if (node && !node.declare) markContextClass(node, id, edits)
  }
  if (edits.isEmpty) return undefined

  const specifier = JSON.stringify(hooksModule)
  const header = isCommonJs
    ? `const { hooks: ${HOOKS} } = require(${specifier});`
    : `import { hooks as ${HOOKS} } from ${specifier};`
  const probe = file.endsWith('.vue') ? VUE_PROBE : ''
  edits.after(
    headerOffset(program, code, moduleScriptStart(file, text)),
    `;${header}${probe}${UNCOUNTED}function ${IN_MODULE}() {}`,
  )
  return edits.applyTo(text)
}

function looksLikeCommonJs(file: string, { body }: ast.Program, code: string): boolean {
  if (body.some(({ type }) => /^(?:Import|Export)/.test(type))) return false
  if (/\.(?:m[jt]s|vue|svelte)$/.test(file)) return false
  return /\.c[jt]s$/.test(file) || /\brequire\(|\bmodule\.exports\b|\bexports\./.test(code)
}

/**
 * After the directives, and after the comments in which tools look for their pragmas. Of a
 * component's two scripts, it goes in the one whose names both can see.
 */
function headerOffset({ body, hashbang }: ast.Program, code: string, scriptStart?: number): number {
  if (scriptStart !== undefined) return scriptStart
  return body.findLast(isDirective)?.end ?? tokenAfter(code, hashbang?.end ?? 0)
}
