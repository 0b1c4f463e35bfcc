/** Where the annotation of a declaration goes. No directive is edited, or parted from its code. */
import { annotationText } from '../../check/index.ts'
import type { Range } from '../../diagnostics/index.ts'
import type { LanguageName, SourceSymbol } from '../../source/index.ts'
import type { LineMap } from '../../source/shared/index.ts'
import { type Insertion, lineEndingAt, lineStartAt, marginBefore } from '../insertions.ts'
import { endsInProse, isDirective, isDocumentation, isForWhatFollows } from './directives.ts'
import type { Header } from './header.ts'

export interface Source {
  readonly text: string
  readonly language: LanguageName
  readonly isComponent: boolean
  readonly lines: LineMap
  readonly header: Header
}

export interface Placement extends Insertion {
  /** It follows a directive that has the form of a doc comment, and is now the doc in its place. */
  readonly replacesDoc?: boolean
}

/** TypeScript takes the `*` of a line that follows one of these for the tag's text. */
const HERITAGE_TAG = /^\s*\*\s*@(?:extends|augments|implements)\b/
/** A tag that gives a type, or that changes what a compiler checks or emits. */
const COMPILER_TAG = /@\w+\s*\{|@(?:template|deprecated|internal)\b/

/** `undefined` if there is no harmless place. */
export function annotateDeclaration(
  source: Source,
  symbol: SourceSymbol,
  path: string,
): Placement | undefined {
  const { text, language, lines, header } = source
  const start = lines.lineStart(symbol.startLine) + symbol.startColumn - 1
  if (symbol.componentScript) return beforeScriptTag(text, start, path)
  if (language !== 'typescript' || symbol.docLine === undefined) {
    return beforeComments(source, start, path)
  }

  const doc = docCommentAt(source, symbol.docLine, start)
  const comment = text.slice(doc.start, doc.end)
  const isCast = text[start] === '(' && /@(?:type|satisfies)\b/.test(comment)
  if (!isCast && !isDirective(comment)) return intoDocComment(text, doc.end - 2, `@sage ${path}`)

  // Only the last doc comment before a declaration counts, so ours would hide what this one says.
  const opensFile = doc.end <= header.fixedEnd
  if (opensFile ? COMPILER_TAG.test(comment) : isDocumentation(comment)) return undefined
  return { ...beforeComments(source, start, path)!, replacesDoc: true }
}

function beforeScriptTag(text: string, start: number, path: string): Insertion | undefined {
  const above = text.slice(0, start).trimEnd()
  if (above.endsWith('-->') && isForWhatFollows(above.slice(above.lastIndexOf('<!--')))) {
    return undefined
  }
  return { offset: start, text: `<!-- @sage ${path} -->${lineEndingAt(text, start)}` }
}

/** A comment right above the declaration, unless it is plain prose, may be some tool's directive. */
function beforeComments(source: Source, start: number, path: string): Insertion | undefined {
  const { text, language } = source
  let top = start
  for (let above = commentBefore(source, top); above >= 0; above = commentBefore(source, top)) {
    top = above
  }
  if (endsInProse(text.slice(top, start))) top = start

  const margin = marginBefore(text, top)
  const offset = top - (margin?.length ?? 0)
  if (margin !== undefined && !followsDirective(source, offset)) {
    return { offset, text: margin + annotationText(language, path) + lineEndingAt(text, start) }
  }
  if (language === 'python') return undefined
  const opener = language === 'typescript' ? '/**' : '/*'
  return { offset: margin === undefined ? top : start, text: `${opener} @sage ${path} */ ` }
}

/** The start of the plain comment that ends before `offset`, on its line or the one above, or -1. */
function commentBefore({ text, language, header }: Source, offset: number): number {
  const margin = marginBefore(text, offset)
  const isAbove = margin !== undefined
  let end = isAbove ? endOfLineAbove(text, offset - margin.length) : offset
  while (text[end - 1] === ' ' || text[end - 1] === '\t') end--
  if (end <= header.fixedEnd) return -1

  if (isAbove) {
    const line = text.slice(lineStartAt(text, end), end).trimStart()
    const opener = { typescript: /^\/\//, rust: /^\/\/(?![/!])/, python: /^#/ }[language]
    if (opener.test(line)) return end - line.length
  }
  if (language === 'python' || !text.startsWith('*/', end - 2)) return -1
  const start = text.lastIndexOf('/*', end - 4)
  const isTrailing = isAbove && marginBefore(text, start) === undefined
  const isDoc = text[start + 2] === '*' || (language === 'rust' && text[start + 2] === '!')
  return isTrailing || isDoc ? -1 : start
}

/** Whether a line put at `lineStart` would come between a directive and its line. */
function followsDirective({ text, language }: Source, lineStart: number): boolean {
  const end = endOfLineAbove(text, lineStart)
  const line = text.slice(lineStartAt(text, end), end)
  if (language === 'python') return /#.*-next\b/.test(line)
  if (language === 'rust') return false
  if (!line.trimEnd().endsWith('*/')) return isForWhatFollows(/\/\/.*/.exec(line)?.[0] ?? '')
  return isForWhatFollows(text.slice(text.lastIndexOf('/*', end - 4), end))
}

/** The comment may belong to a later overload. */
function docCommentAt({ text, lines }: Source, docLine: number, declaration: number): Range {
  const lineStart = lines.lineStart(docLine)
  const last =
    lineStart > declaration
      ? text.indexOf('/**', lineStart)
      : text.lastIndexOf('/**', Math.min(declaration, lines.lineStart(docLine + 1) - 1))
  const start = Math.max(last, lineStart)
  return { start, end: text.indexOf('*/', start + 2) + 2 }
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

function endOfLineAbove(text: string, lineStart: number): number {
  return Math.max(0, lineStart - (text.startsWith('\r\n', lineStart - 2) ? 2 : 1))
}

const startOfLineAbove = (text: string, lineStart: number): number =>
  lineStartAt(text, endOfLineAbove(text, lineStart))
