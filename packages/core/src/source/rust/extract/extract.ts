import type { Parser } from 'web-tree-sitter'
import type { FileFacts } from '../../facts.ts'
import { byPlace, emptyFacts, withoutLoneReturns } from '../../shared/index.ts'
import type { RustDetail } from '../detail.ts'
import { readComments } from './comments.ts'
import { readExpression } from './expressions.ts'
import { settleForwards } from './forwards.ts'
import { readInlinePaths } from './inline-paths.ts'
import { parse } from './parse.ts'
import { pruned } from './prune.ts'
import { emptyDetail, Reader } from './reader.ts'
import { readStatements } from './statements.ts'

export function extract(parser: Parser, file: string, written: string): FileFacts<RustDetail> {
  const text = withoutLoneReturns(written)
  const tree = parse(parser, text)
  if ('error' in tree) return emptyFacts(file, 'rust', emptyDetail(), tree.error)

  const reader = new Reader({ readExpression, readStatements }, parser, file, text, tree.extras)
  try {
    readStatements(reader, tree.root)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    const line = reader.facts.symbols[reader.place.parent]?.line ?? 1
    const fault = { message: 'The code is nested too deeply', line, column: 1 }
    return emptyFacts(file, 'rust', emptyDetail(), fault)
  }

  readComments(reader)
  readInlinePaths(reader, tree.root)
  settleForwards(reader)
  reader.detail.steps = pruned(reader.detail.steps)
  reader.facts.annotations.sort(byPlace)
  return reader.facts
}
