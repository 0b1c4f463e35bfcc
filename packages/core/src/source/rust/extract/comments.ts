import { NO_SYMBOL } from '../../facts.ts'
import type { SourceSymbol } from '../../facts.ts'
import { commentTags, docText, isFence, ruleComment } from '../../shared/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { addAnnotation } from './annotations.ts'
import type { Reader } from './reader.ts'

const OUTER_DOC = /^\/(?:\/\/(?!\/)|\*\*(?![*/]))/
const INNER_DOC = /^\/[/*]!/

/** The comments before a declaration, except one that trails the line of the code before. */
export function commentsBetween(reader: Reader, after: number, before: number): SyntaxNode[] {
  const { comments, lines } = reader
  const found: SyntaxNode[] = []
  for (let at = firstFrom(comments, after); comments[at]?.start < before; at++) {
    const line = lines.line(comments[at].start)
    const trails = after > 0 && line === lines.line(after) && line !== lines.line(before)
    if (!trails && !INNER_DOC.test(reader.text(comments[at]))) found.push(comments[at])
  }
  return found
}

function firstFrom(comments: readonly SyntaxNode[], offset: number): number {
  let low = 0
  let high = comments.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (comments[middle].start < offset) low = middle + 1
    else high = middle
  }
  return low
}

export function addDoc(reader: Reader, symbol: SourceSymbol, comments: SyntaxNode[]): void {
  const docs = comments.filter((comment) => OUTER_DOC.test(reader.text(comment)))
  if (docs.length === 0) return

  const doc = docText(docs.map((comment) => reader.text(comment).trimEnd()).join('\n'))
  if (!doc) return
  symbol.doc = doc
  symbol.docLine = reader.lines.line(docs[0].start)
}

/** Finds annotations and rule comments, once the walk has tied comments to declarations. */
export function readComments(reader: Reader): void {
  if (!/@sage|\{anchor\}|\{spec\}|\/\/\s*>>/.test(reader.source)) return

  let inCodeSample = false
  for (const comment of reader.comments) {
    const text = reader.text(comment).trimEnd()
    // Each line of a doc is a comment of its own, so a fence spans several.
    if (!/^\/\/[/!]/.test(text)) inCodeSample = false
    else if (isFence(text.slice('///'.length))) inCodeSample = !inCodeSample
    if (inCodeSample) continue

    addRuleComment(reader, comment, text)
    addTags(reader, comment, text)
  }
}

function addRuleComment(reader: Reader, comment: SyntaxNode, text: string): void {
  const rule = ruleComment(text, comment.start, reader.lines)
  if (!rule) return

  const modules = modulesAround(reader, comment)
  reader.facts.ruleComments.push(modules.length > 0 ? { ...rule, modules } : rule)
}

function addTags(reader: Reader, comment: SyntaxNode, text: string): void {
  const tags = commentTags(text, comment.start, reader.lines)
  if (tags.length === 0) return

  const annotated = reader.annotatedByComment.get(comment.start)
  if (!annotated && reader.macroBodies.some((body) => holds(body, comment))) return

  const modules = modulesAround(reader, comment)
  for (const tag of tags) {
    addAnnotation(reader, tag, annotated ?? { symbol: NO_SYMBOL }, modules, INNER_DOC.test(text))
  }
}

function modulesAround(reader: Reader, comment: SyntaxNode): string[] {
  return reader.moduleBodies.findLast(({ body }) => holds(body, comment))?.modules ?? []
}

function holds(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.start <= inner.start && inner.start < outer.end
}
