import type { Parser } from 'web-tree-sitter'
import { byPlace, emptyFacts, withoutLoneReturns } from '../../shared/index.ts'
import { isTestFile } from '../../test-code.ts'
import { emptyDetail, type PythonFacts } from '../detail.ts'
import { readFlow } from '../flow/index.ts'
import { settleClasses } from './classes.ts'
import { readComments } from './comments.ts'
import { FileReader } from './file-reader.ts'
import { settleNames, variableTerm } from './names.ts'
import { parse } from './parse.ts'
import { settleCalls } from './settle-calls.ts'
import { readBlock } from './statements.ts'

export function extract(parser: Parser, file: string, text: string): PythonFacts {
  const source = withoutLoneReturns(text)
  const tree = parse(parser, source)
  if ('error' in tree) return emptyFacts(file, 'python', emptyDetail(), tree.error)

  const reader = new FileReader(
    parser,
    source,
    emptyFacts(file, 'python', emptyDetail()),
    readBlock,
  )
  readBlock(reader, tree.root, reader.module)
  readComments(reader, tree.extras)

  settleNames(reader)
  settleGlobals(reader)
  settleClasses(reader)
  settleCalls(reader)
  reader.facts.fieldReads.sort(byPlace)
  if (!isTestFile(file) && !file.endsWith('.pyi')) reader.facts.flow = readFlow(tree.root, reader)
  return reader.facts
}

function settleGlobals(reader: FileReader): void {
  const { facts, detail } = reader
  const listed = new Set(detail.exports?.names)
  const forwarded = new Set(facts.forwards?.map(({ name }) => name))
  facts.ownNames = [...reader.module.variables.keys()].filter((name) => !forwarded.has(name))

  for (const [name, variable] of reader.module.variables) {
    const { symbol, starsBefore = 0 } = variable
    const value = variableTerm(reader, variable)
    detail.globals.push({ name, value, starsBefore, ...(symbol !== undefined && { symbol }) })
    if (symbol !== undefined && listed.has(name)) facts.symbols[symbol].exported = true
  }
}
