import type { Parser } from 'web-tree-sitter'
import { type FileFacts, NO_SYMBOL } from '../../facts.ts'
import { byPlace, emptyFacts, withoutLoneReturns } from '../../shared/index.ts'
import type { RustDetail } from '../detail.ts'
import { readComments } from './comments.ts'
import { readExpression } from './expressions.ts'
import { settleForwards } from './forwards.ts'
import { readInlinePaths } from './inline-paths.ts'
import { parse } from './parse.ts'
import { emptyDetail, Reader } from './reader.ts'
import { readStatements } from './statements.ts'

const MODULE_LINE = /^(?:#\[path ?= ?"(.+)"\]\s+)?(?:pub(?:\(\w+\))? )?mod (?:r#)?(\w+);/gm

export function extract(parser: Parser, file: string, written: string): FileFacts<RustDetail> {
  const text = withoutLoneReturns(written)
  const tree = parse(parser, text)
  if ('error' in tree) return emptyFacts(file, 'rust', modulesOnly(text), tree.error)

  const reader = new Reader({ readExpression, readStatements }, parser, file, text, tree.extras)
  try {
    readStatements(reader, tree.root)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    const line = reader.facts.symbols[reader.place.parent]?.line ?? 1
    const fault = { message: 'The code is nested too deeply', line, column: 1 }
    return emptyFacts(file, 'rust', modulesOnly(text), fault)
  }

  readComments(reader)
  readInlinePaths(reader, tree.root)
  settleForwards(reader)
  reader.facts.annotations.sort(byPlace)
  return reader.facts
}

/** A file that does not parse keeps its `mod` lines, so that the files below it stay in the crate. */
function modulesOnly(text: string): RustDetail {
  const detail = emptyDetail()
  const paths = new Map([...text.matchAll(MODULE_LINE)].map(([, path, name]) => [name, path]))
  for (const [name, path] of paths) {
    const item = { name, scope: 0, symbol: NO_SYMBOL, ...(path && { path }) }
    detail.outline.items.push({ kind: 'module', visibility: 'public', ...item })
  }
  return detail
}
