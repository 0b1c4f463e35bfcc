import type { SourceText } from '../diagnostics/index.ts'
import { type FileFacts, isCallable } from '../source/index.ts'

const NO_CODE = /^\s*(?:$|\/[/*]|\*|#)/

/**
 * The last line of the declaration that an entry from `line` to `last` belongs to: the function
 * straight after the entry, else the one around it, else what is next.
 */
export function endOfDeclaration(
  { symbols }: FileFacts,
  source: SourceText,
  line: number,
  last: number,
): number {
  const near = symbols.filter(({ startLine, endLine }) => startLine <= last && endLine >= line)
  const functions = near.filter(isCallable)
  const declaration =
    functions.find(({ startLine }) => isNextCode(source, line, startLine)) ??
    functions.findLast(({ startLine }) => startLine <= line) ??
    functions.at(0) ??
    near.find(({ startLine }) => startLine >= line)
  return declaration?.endLine ?? last
}

function isNextCode(source: SourceText, line: number, later: number): boolean {
  for (let between = line + 1; between < later; between++) {
    if (!NO_CODE.test(source.line(between) ?? '')) return false
  }
  return later > line
}
