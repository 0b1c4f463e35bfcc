import type { Comment } from 'oxc-parser'
import { NO_SYMBOL } from '../facts.ts'
import type { Annotation, RuleComment, SymbolIndex } from '../facts.ts'
import { commentTags, docText, ruleComment } from '../shared/index.ts'
import type { LineMap } from '../shared/index.ts'
import type { MarkupComment } from './component-scripts.ts'
import type { ParsedScript } from './parse.ts'

/** The comments between two tokens. */
interface Run {
  /** The last doc comment among them, and its annotations. */
  doc?: Comment
  docTags?: Annotation[]
  isAttached?: boolean
  tests?: Annotation[]
}

const NOT_BLANK = /\S/g
const BLANKS_AND_COMMENTS = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y

/** A file's annotations, and the means to tie them to the code that they stand before. */
export class Comments {
  readonly annotations = new Set<Annotation>()
  readonly ruleComments: RuleComment[] = []
  hasTests = false
  /** By the offset of the token that follows. */
  private readonly runs = new Map<number, Run>()
  private readonly markupTags = new Map<MarkupComment, Annotation[]>()
  private readonly attached = new Map<SymbolIndex, Annotation[]>()
  private readonly code: string
  private readonly lines: LineMap

  constructor({ comments, code, component }: ParsedScript, lines: LineMap) {
    this.code = code
    this.lines = lines
    let run: Run = {}

    comments.forEach((comment, position) => {
      this.read(comment, run)

      NOT_BLANK.lastIndex = comment.end
      const next = NOT_BLANK.exec(code)?.index ?? code.length
      if (next === comments[position + 1]?.start) return

      if (run.doc || run.tests) this.runs.set(next, run)
      run = {}
    })
    for (const comment of component?.comments ?? []) this.readMarkup(comment)
  }

  /** Whether the declaration that starts here is tied to a model item. */
  annotates(start: number): boolean {
    return this.annotatedName(start) !== undefined
  }

  /** The last name of that item's path. */
  annotatedName(start: number): string | undefined {
    const text = this.runs.get(start)?.docTags?.find(({ kind }) => kind === 'item')?.text
    return text?.slice(text.lastIndexOf(':') + 1).trim()
  }

  /** Where the code goes on after `offset`, past any comments. */
  tokenAfter(offset: number): number {
    BLANKS_AND_COMMENTS.lastIndex = offset
    return offset + BLANKS_AND_COMMENTS.exec(this.code)![0].length
  }

  docBefore(start: number): Comment | undefined {
    return this.runs.get(start)?.doc
  }

  /** Gives the doc comment before `start` to a symbol. Each comment is given once. */
  attach(start: number, symbol: SymbolIndex): { text?: string; line: number } | undefined {
    const run = this.runs.get(start)
    if (!run?.doc || run.isAttached) return undefined

    const { doc } = run
    run.isAttached = true
    this.attachTags(run.docTags!, symbol)

    return { text: docText(this.code.slice(doc.start, doc.end)), line: this.lines.line(doc.start) }
  }

  attachMarkup(comment: MarkupComment, symbol: SymbolIndex): void {
    this.attachTags(this.markupTags.get(comment)!, symbol)
  }

  attachTest(start: number, test: NonNullable<Annotation['test']>): void {
    for (const tag of this.runs.get(start)?.tests ?? []) tag.test = test
  }

  /** Overloads are one symbol, so an annotation that each of them repeats counts once. */
  private attachTags(tags: Annotation[], symbol: SymbolIndex): void {
    if (tags.length === 0) return
    const earlier = this.attached.get(symbol) ?? []
    this.attached.set(symbol, [...earlier, ...tags])

    for (const tag of tags) {
      if (tag.kind !== 'test') tag.symbol = symbol
      const repeats = earlier.some(({ kind, text }) => kind === tag.kind && text === tag.text)
      if (repeats) this.annotations.delete(tag)
    }
  }

  private addTags(text: string, offset: number): Annotation[] {
    const tags = commentTags(text, offset, this.lines).map((tag) => ({ ...tag, symbol: NO_SYMBOL }))
    for (const tag of tags) this.annotations.add(tag)
    return tags
  }

  /** It reads as a block comment whose delimiters have the same length. */
  private readMarkup(comment: MarkupComment): void {
    const asBlock = `/*  ${comment.text.slice('<!--'.length).replace(/-->$/, ' */')}`
    this.markupTags.set(comment, this.addTags(asBlock, comment.start))
  }

  private read(comment: Comment, run: Run): void {
    const text = this.code.slice(comment.start, comment.end)
    const tags = this.addTags(text, comment.start)

    for (const tag of tags) {
      if (tag.kind !== 'test') continue
      ;(run.tests ??= []).push(tag)
      this.hasTests = true
    }

    if (comment.type === 'Line') {
      const rule = ruleComment(text, comment.start, this.lines)
      if (rule) this.ruleComments.push(rule)
    } else if (comment.value.startsWith('*')) {
      run.doc = comment
      run.docTags = tags
    }
  }
}
