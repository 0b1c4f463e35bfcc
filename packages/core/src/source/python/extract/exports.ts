import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import { argumentsOf, stringRange } from './syntax.ts'

const SEQUENCES = new Set(['list', 'tuple', 'expression_list'])

/** Adds the names that a value gives to `__all__`. */
export function readExportList(reader: FileReader, value: SyntaxNode): void {
  const exports = (reader.detail.exports ??= { names: [] })
  for (const item of SEQUENCES.has(value.type) ? namedChildren(value) : [value]) {
    const range = stringRange(item)
    if (range) exports.names.push(reader.source.slice(range.start, range.end))
    else exports.open = true
  }
}

/** Reads `__all__.append(…)` and `__all__.extend(…)`, if the statement is one. */
export function readExportCall(reader: FileReader, call: SyntaxNode): void {
  if (!/^__all__\.(?:append|extend)$/.test(reader.text(call.children[0]))) return
  for (const value of argumentsOf(call)) readExportList(reader, value)
}
