import type { Parser } from 'web-tree-sitter'
import type { SyntaxFault } from '../facts.ts'
import { copyTree } from './copy-tree.ts'
import { firstFault } from './first-fault.ts'
import type { SyntaxTree } from './node.ts'

/** Parses text into plain objects, or gives its first syntax error. Nothing is left to free. */
export function readTree(parser: Parser, text: string): SyntaxTree | { error: SyntaxFault } {
  const tree = parser.parse(text)!
  try {
    return tree.rootNode.hasError ? { error: firstFault(tree.rootNode) } : copyTree(tree)
  } finally {
    tree.delete()
  }
}
