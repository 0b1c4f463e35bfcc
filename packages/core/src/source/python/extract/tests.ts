import { NO_SYMBOL, type Annotation, type SymbolIndex } from '../../facts.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import { argumentsOf } from './syntax.ts'

/** Whether a decorator, a `pytestmark` or a first statement skips a test wherever it runs. */
export function marksSkipped(reader: FileReader, node: SyntaxNode): boolean {
  const marks = node.type === 'list' || node.type === 'tuple' ? namedChildren(node) : [node]
  return marks.some((mark) => {
    const name = reader.lastName(mark)
    if (name === 'skip' || name === 'skipTest') return true
    if (mark.type !== 'call' || !name.startsWith('skip')) return false
    return argumentsOf(mark)[0]?.type === (name === 'skipUnless' ? 'false' : 'true')
  })
}

/** The test that a symbol is: a function named as test runners ask, or a class that holds one. */
export function testAt(reader: FileReader, index: SymbolIndex): Annotation['test'] {
  if (index === NO_SYMBOL) return undefined
  const { symbols } = reader.facts
  const { name, startLine, endLine, hasBody } = symbols[index]

  const tests = hasBody ? [index] : [...symbols.keys()].filter((at) => symbols[at].parent === index)
  const found = tests.filter((at) => isTestFunction(reader, at))
  if (found.length === 0) return undefined
  return { name, startLine, endLine, skipped: found.every((at) => isSkipped(reader, at)) }
}

function isTestFunction({ facts: { symbols } }: FileReader, index: SymbolIndex): boolean {
  const { name, hasBody, parent } = symbols[index]
  return name.startsWith('test') && hasBody === true && !symbols[parent]?.hasBody
}

function isSkipped({ skipped, facts }: FileReader, index: SymbolIndex): boolean {
  for (let at = index; at !== NO_SYMBOL; at = facts.symbols[at].parent) {
    if (skipped.has(at)) return true
  }
  return skipped.has(NO_SYMBOL)
}
