import { NO_SYMBOL, type SourceSymbol, type SymbolIndex } from '../../facts.ts'
import { commentTags, ruleComment } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader } from './file-reader.ts'
import { loneExpression, stringRange } from './syntax.ts'
import { testAt } from './tests.ts'

const CODE_LINE = /^[ \t\f]*[^\s#]/gm
const MAY_MATTER = /@sage|\{|>>/
const TAG_LINE = /^\s*@sage(?:\s|$)/

/** The first line of code after a run of comments. */
interface CodeLine {
  start: number
  indentation: number
}

export function readComments(reader: FileReader, extras: SyntaxNode[]): void {
  for (const node of extras) {
    const text = reader.text(node)
    if (node.type !== 'comment' || !MAY_MATTER.test(text)) continue

    // One node holds a whole run of comment lines.
    CODE_LINE.lastIndex = node.end
    const code = CODE_LINE.exec(reader.source)
    const next = code && { indentation: code[0].length - 1, start: CODE_LINE.lastIndex - 1 }
    for (const line of text.matchAll(/#.*/g)) {
      readComment(reader, line[0].trimEnd(), node.start + line.index, next)
    }
  }
}

function readComment(
  reader: FileReader,
  comment: string,
  start: number,
  next: CodeLine | null,
): void {
  const { facts, lines } = reader
  const rule = ruleComment(comment, start, lines)
  if (rule) facts.ruleComments.push(rule)

  const symbol = declarationAfter(reader, start, next)
  for (const tag of commentTags(comment, start, lines)) {
    const test = tag.kind === 'test' ? testAt(reader, symbol) : undefined
    facts.annotations.push({ ...tag, symbol, ...(test && { test }) })
  }
}

/** A comment after code, or indented under an earlier block, stands before nothing. */
function declarationAfter(reader: FileReader, start: number, next: CodeLine | null): SymbolIndex {
  const { source, lines } = reader
  const margin = source.slice(lines.lineStart(lines.line(start)), start)
  if (!next || margin.trim() !== '') return NO_SYMBOL

  if (next.indentation < margin.replace('\uFEFF', '').length) return NO_SYMBOL
  return reader.declarations.get(next.start) ?? NO_SYMBOL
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
