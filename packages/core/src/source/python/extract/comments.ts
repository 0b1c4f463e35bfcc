import { NO_SYMBOL, type SourceSymbol, type SymbolIndex } from '../../facts.ts'
import { commentTags, ruleComment } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import { loneExpression, stringRange } from './syntax.ts'
import { testAt } from './tests.ts'

const CODE_LINE = /^[ \t\f]*[^\s#]/gm
const MAY_MATTER = /@sage|\{|>>/
const TAG_LINE = /^\s*@sage(?:\s|$)/

export function readComments(reader: FileReader, extras: SyntaxNode[]): void {
  for (const node of extras) {
    const text = reader.text(node)
    if (node.type !== 'comment' || !MAY_MATTER.test(text)) continue

    // One node holds a whole run of comment lines.
    for (const line of text.matchAll(/#.*/g))
      readComment(reader, line[0].trimEnd(), node.start + line.index)
  }
}

function readComment(reader: FileReader, comment: string, start: number): void {
  const { facts, lines } = reader
  const rule = ruleComment(comment, start, lines)
  if (rule) facts.ruleComments.push(rule)

  for (const tag of commentTags(comment, start, lines)) {
    const symbol = declarationAfter(reader, { start, end: start + comment.length })
    const test = tag.kind === 'test' ? testAt(reader, symbol) : undefined
    facts.annotations.push({ ...tag, symbol, ...(test && { test }) })
  }
}

/** A comment after code, or indented under an earlier block, stands before nothing. */
function declarationAfter(
  reader: FileReader,
  comment: { start: number; end: number },
): SymbolIndex {
  const { source, lines } = reader
  const margin = source.slice(lines.lineStart(lines.line(comment.start)), comment.start)
  if (margin.trim() !== '') return NO_SYMBOL

  CODE_LINE.lastIndex = comment.end
  const indentation = (CODE_LINE.exec(source)?.[0].length ?? 0) - 1
  if (indentation < margin.replace('\uFEFF', '').length) return NO_SYMBOL
  return reader.declarations.get(CODE_LINE.lastIndex - 1) ?? NO_SYMBOL
}

export function readDocstring(reader: FileReader, body: SyntaxNode, symbol: SourceSymbol): void {
  const first = loneExpression(body.children[0])
  const range = first && stringRange(first)
  if (!range) return

  const doc = dedent(reader.source.slice(range.start, range.end))
  if (doc === '') return
  symbol.doc = doc
  symbol.docLine = reader.lines.line(range.start)
}

/** The first line follows the quotes, so it says nothing about the margin. */
function dedent(text: string): string {
  if (!text.includes('\n')) return TAG_LINE.test(text) ? '' : text.trim()

  const lines = text.split('\n')
  let margin = Infinity
  for (const line of lines.slice(1)) {
    const indentation = line.search(/\S/)
    if (indentation >= 0 && indentation < margin) margin = indentation
  }

  return lines
    .map((line, index) => (index === 0 ? line : line.slice(margin)).trimEnd())
    .filter((line) => !TAG_LINE.test(line))
    .join('\n')
    .trim()
}
