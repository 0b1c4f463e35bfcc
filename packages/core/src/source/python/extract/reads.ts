/** Names that may be a library's, and are read but not called: `os.environ`. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { firstOperand } from './syntax.ts'
import { valueTerm } from './values.ts'

/** To name a class, as `except` does, is not to use it. */
const CLASS_NAME = /^[A-Z]\w*[a-z]/

/** `node` is the name `first`, or a chain of attributes that starts with it. */
export function addRead(
  reader: FileReader,
  node: SyntaxNode,
  first: SyntaxNode,
  scope: Scope,
): void {
  if (reader.skipsReads || !reader.importedNames.has(reader.text(first))) return
  const last = node === first ? node : node.children[2]
  const name = reader.text(last)
  if (CLASS_NAME.test(name)) return

  const { line, column, endColumn } = reader.lines.span(last.start, last.end)
  ;(reader.facts.reads ??= []).push({ name, from: scope.caller, line, column, endColumn })
  reader.detail.reads.push(valueTerm(reader, node, scope))
}

/** After `env = os.environ`, `env` is as good as imported. */
export function noteAlias(reader: FileReader, target: SyntaxNode, value: SyntaxNode): void {
  const first = firstOperand(value)
  if (first.type === 'identifier' && reader.importedNames.has(reader.text(first))) {
    reader.importedNames.set(reader.text(target), reader.lastName(value))
  }
}
