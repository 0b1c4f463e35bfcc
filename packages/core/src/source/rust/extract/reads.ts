import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { Reader } from './reader.ts'
import { lastName, namesOf } from './types.ts'

/** Records a macro, or a function that is handed on, in case it is a library's. */
export function addRead(reader: Reader, path: SyntaxNode, isMacro: boolean): void {
  const names = namesOf(reader, path)
  if (!names || (isMacro && names.length === 1 && reader.macroNames.has(names[0]))) return

  const { line, column, endColumn } = reader.span(lastName(path))
  const { caller: from, scope } = reader.place
  ;(reader.facts.reads ??= []).push({ name: names.at(-1)!, from, line, column, endColumn })
  reader.detail.reads.push({ names, scope, ...(isMacro && { macro: true }) })
}
