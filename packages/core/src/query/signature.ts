import { type Definition, linesOf } from '../graph/index.ts'
import { type CodeView, describeSymbol, excerpt, type SymbolInfo } from './describe.ts'

export interface DeclarationInfo extends SymbolInfo {
  endLine: number
  /** The head of the declaration on one line, cut short if it is long. */
  signature: string
  /** The first sentence of its doc. */
  summary?: string
}

const MOST_HEAD_LINES = 12
const LONGEST_HEAD_LINE = 500

export function describeDeclaration(view: CodeView, definition: Definition): DeclarationInfo {
  const { doc, endLine } = definition.symbol
  return {
    ...describeSymbol(view, definition),
    endLine,
    signature: signatureOf(view, definition),
    summary: doc && firstSentence(doc),
  }
}

export function firstSentence(prose: string): string {
  const [sentence] = prose.trim().split(/(?<=[.!?])\s|\n\s*\n/)
  return excerpt(sentence.replace(/\s+/g, ' '))
}

/** The line of the name, and as many more as its brackets need to close. */
function signatureOf({ graph }: CodeView, { file, symbol }: Definition): string {
  const { line, startLine, startColumn, endLine } = symbol
  const lines = linesOf(graph.files.get(file)!)

  let head = ''
  for (let at = line; at <= Math.min(endLine, line + MOST_HEAD_LINES); at++) {
    const start = at === startLine ? startColumn - 1 : 0
    head = joinLines(head, (lines[at - 1] ?? '').slice(start, start + LONGEST_HEAD_LINE).trim())
    if (!isOpen(head)) break
  }
  return excerpt(head.replace(/\s?(?:\{\}?|:|=>|,)$/, ''))
}

function joinLines(head: string, next: string): string {
  if (/^[)>]/.test(next)) return head.replace(/,$/, '') + next
  return head === '' || /[(<]$/.test(head) ? head + next : `${head} ${next}`
}

function isOpen(head: string): boolean {
  const count = (pattern: RegExp): number => head.match(pattern)?.length ?? 0
  return /[<,]$/.test(head) || count(/\(/g) > count(/\)/g)
}
