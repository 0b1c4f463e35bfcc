import type { Parser } from 'web-tree-sitter'
import type { SyntaxFault } from '../facts.ts'
import { copyTree } from './copy-tree.ts'
import { firstFault } from './first-fault.ts'
import type { SyntaxTree } from './node.ts'

/** What tree-sitter's buffer takes at once. */
const CHUNK_LENGTH = 5000
/** On some text a grammar looks far ahead again and again, which takes quadratic time. */
const MOST_PASSES = 50
const SMALL_FILE_ALLOWANCE = 5_000_000
const TOO_INTRICATE = { message: 'The code would take too long to parse', line: 1, column: 1 }

/** Parses text into plain objects, or gives its first syntax error. Nothing is left to free. */
export function readTree(parser: Parser, text: string): SyntaxTree | { error: SyntaxFault } {
  // It counts work and not time, so a file gets the same answer on every machine.
  let allowance = MOST_PASSES * text.length + SMALL_FILE_ALLOWANCE
  const tree = parser.parse((offset) => {
    allowance -= CHUNK_LENGTH
    return allowance < 0 ? undefined : chunkAt(text, offset)
  })!

  try {
    if (allowance < 0) return { error: TOO_INTRICATE }
    return tree.rootNode.hasError ? { error: firstFault(tree.rootNode) } : copyTree(tree)
  } finally {
    tree.delete()
  }
}

/** It never ends in the middle of a character. */
function chunkAt(text: string, offset: number): string {
  const end = offset + CHUNK_LENGTH
  const splitsPair = (text.codePointAt(end - 1) ?? 0) > 0xffff
  return text.slice(offset, splitsPair ? end + 1 : end)
}
