/** A second walk over a file's tree, once its symbols and calls are known. */
import type { FlowFacts } from '../../flow.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from '../extract/file-reader.ts'
import { readExpression } from './expressions.ts'
import { Reader } from './reader.ts'
import { readBlock } from './statements.ts'

export function readFlow(root: SyntaxNode, file: FileReader): FlowFacts {
  const reader = new Reader(file, readExpression, readBlock)
  readBlock(root, reader)
  reader.readPostponed()
  reader.names.resolve()
  // Each call has its site already. Its place would not do: both calls of `make()()` start alike.
  const flow = reader.finish([], file.lines)
  const { exports } = file.detail
  return exports && !exports.open ? { ...flow, exported: exports.names } : flow
}
