/** Where the annotation of a declaration goes. */
import { annotationText } from '../../check/index.ts'
import type { LanguageName, SourceSymbol } from '../../source/index.ts'
import type { LineMap } from '../../source/shared/index.ts'
import { type Insertion, lineEndingAt, lineStartAt, marginBefore } from '../insertions.ts'

export interface Source {
  readonly text: string
  readonly language: LanguageName
  readonly lines: LineMap
}

/** A comment that tells some tool about the very next line, and so must stay next to it. */
export const NEXT_LINE_DIRECTIVE =
  /^\s*(?:\/\/|\/\*(?!\*)|#(?![![]))(?=.*(?:@ts-(?:ignore|expect-error)|-next\b|\w[- ]ignore\b|[@#]__[A-Z_]+__|\$Flow))/

/** TypeScript takes the `*` of a line that follows one of these for the tag's text. */
const HERITAGE_TAG = /^\s*\*\s*@(?:extends|augments|implements)\b/

export function annotateDeclaration(source: Source, symbol: SourceSymbol, path: string): Insertion {
  const { text, language, lines } = source
  const start = lines.lineStart(symbol.startLine) + symbol.startColumn - 1
  if (symbol.componentScript) {
    return { offset: start, text: `<!-- @sage ${path} -->${lineEndingAt(text, start)}` }
  }
  if (language === 'typescript' && symbol.docLine !== undefined) {
    return intoDocComment(text, endOfDocComment(source, symbol.docLine, start), `@sage ${path}`)
  }

  const margin = marginBefore(text, start)
  if (margin === undefined) {
    const opener = language === 'typescript' ? '/**' : '/*'
    return { offset: start, text: `${opener} @sage ${path} */ ` }
  }

  let line = symbol.startLine
  const textOfLine = (at: number): string =>
    text.slice(lines.lineStart(at), lines.lineStart(at + 1))
  while (line > 1 && NEXT_LINE_DIRECTIVE.test(textOfLine(line - 1))) line--
  const comment = annotationText(language, path)
  return { offset: lines.lineStart(line), text: margin + comment + lineEndingAt(text, start) }
}

/** The offset of the closing delimiter. The comment may belong to a later overload. */
function endOfDocComment({ text, lines }: Source, docLine: number, declaration: number): number {
  const lineStart = lines.lineStart(docLine)
  const opening =
    lineStart > declaration
      ? text.indexOf('/**', lineStart)
      : text.lastIndexOf('/**', Math.min(declaration, lines.lineStart(docLine + 1) - 1))
  return text.indexOf('*/', Math.max(opening, lineStart) + 2)
}

/** A second doc comment would hide the first from editors, so the tag joins the first. */
function intoDocComment(text: string, closing: number, tag: string): Insertion {
  let end = closing
  while (text[end - 1] === '*' && text[end - 3] !== '/') end--

  const margin = marginBefore(text, end)
  if (margin === undefined) {
    return { offset: end, text: /\s/.test(text[end - 1]) ? `${tag} ` : ` ${tag} ` }
  }

  let offset = lineStartAt(text, end)
  while (HERITAGE_TAG.test(text.slice(startOfLineAbove(text, offset), offset))) {
    offset = startOfLineAbove(text, offset)
  }
  return { offset, text: `${margin}* ${tag}${lineEndingAt(text, end)}` }
}

function startOfLineAbove(text: string, lineStart: number): number {
  return lineStartAt(text, lineStart - (text.startsWith('\r\n', lineStart - 2) ? 2 : 1))
}
