import { type CodeView, describeSymbol, excerpt, type SymbolInfo } from './describe.ts'
import { type Definition, linesOf } from './graph/definitions.ts'

export interface DeclarationInfo extends SymbolInfo {
  endLine: number
  /** The head of the declaration on one line, cut short if it is long. */
  signature: string
  /** The first sentence of its doc. */
  summary?: string
}

const MOST_HEAD_LINES = 12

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
  const candidates = lines.slice(line - 1, Math.min(endLine, line + MOST_HEAD_LINES))
  if (startLine === line && candidates.length > 0)
    candidates[0] = candidates[0].slice(startColumn - 1)

  let head = ''
  for (const next of candidates) {
    head += ` ${next.trim()}`
    if (!isOpen(head)) break
  }
  const tidy = head.replace(/([(<]) /g, '$1').replace(/,? ([)>])(?![=\s]\S)|, ([)>])/g, '$1$2')
  return excerpt(tidy.replace(/\s?(?:\{\}?|:|=>|,)$/, ''))
}

function isOpen(head: string): boolean {
  const count = (pattern: RegExp): number => head.match(pattern)?.length ?? 0
  return /[<,]$/.test(head) || count(/\(/g) > count(/\)/g)
}
