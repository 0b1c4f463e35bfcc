/** Reads one source file's entries and references from its facts. */
import { errorAt, type Fault, type Finding, placeIn, SourceText } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/evidence.ts'
import { LIMITS, manyEntries } from '../diagnostics/messages/limits.ts'
import type { Annotation, IndexedFile, RuleComment, Span } from '../source/index.ts'
import { endOfDeclaration } from './extent.ts'
import { type Gap, gapInComment, gapInModules, gapInWords } from './gaps.ts'
import { isRuleName } from './names.ts'
import type { Entry, Reference } from './rules.ts'

export interface NamedEntry {
  readonly name: string
  readonly kind: 'implementation' | 'test'
  readonly entry: Entry
}

const LINES_AFTER_ENTRY = 5
const IMPLEMENTATION = /^\{anchor\}`([^`]*)`\s*(<<)?(.*)$/s
const OPENS_AS_ENTRY = /^\{anchor\}(?:$|\s*`|\s*[\w-]+\.\w)/
const REFERENCE = /(?<![$`])\{spec\}`([^`]+)`/g
/** A remark may follow an entry, but not one that looks like a slip in its syntax. */
const SLIP = /^(?:todo\b|n\/a\b|<)|<<$|\{anchor\}/i

export class FileEntries {
  readonly entries: NamedEntry[] = []
  readonly references: Reference[] = []
  readonly findings: Finding[] = []
  readonly #file: IndexedFile
  /** With `\n` for every line break, so that an entry's text is a slice of it. */
  readonly #source: SourceText
  #isFull = false

  constructor(file: IndexedFile) {
    this.#file = file
    this.#source = new SourceText(file.facts.file, file.text.replace(/\r\n?/g, '\n'))
    this.#readComments(file.facts.ruleComments)
    for (const annotation of file.facts.annotations) {
      if (annotation.kind === 'test') this.#readTest(annotation)
    }
  }

  #readComments(comments: readonly RuleComment[]): void {
    const regions: RuleComment[] = []
    for (const comment of comments) {
      this.#readReferences(comment)
      if (comment.text === '>>') {
        const opener = regions.pop()
        if (opener) this.#readImplementation(opener, comment.line)
        else this.#report(comment, messages.unopenedRegion)
      } else if (IMPLEMENTATION.exec(comment.text)?.[2]) {
        regions.push(comment)
      } else if (OPENS_AS_ENTRY.test(comment.text)) {
        this.#readImplementation(comment)
      }
    }

    const opener = this.#file.facts.language === 'python' ? '#' : '//'
    for (const unclosed of regions) {
      this.#report(unclosed, messages.unclosedRegion(opener))
      this.#readImplementation(unclosed)
    }
  }

  #readReferences({ text, line, column }: RuleComment): void {
    for (const { 0: marker, 1: name, index } of text.matchAll(REFERENCE)) {
      const span = { line, column: column + index, endColumn: column + index + marker.length }
      if (!isRuleName(name)) this.#report(span, messages.badName(name))
      else this.references.push({ name, place: placeIn(this.#source.file, span) })
    }
  }

  #readImplementation(comment: RuleComment, regionEnd?: number): void {
    const match = IMPLEMENTATION.exec(comment.text)
    if (!match) return this.#report(comment, messages.entryWithoutName)
    const [name, ending] = [match[1], match[3].trim()]
    if (!isRuleName(name)) return this.#report(comment, messages.badName(name))
    if (SLIP.test(ending) && !gapInWords(ending)) {
      this.#report(comment, messages.badEntryEnding(ending))
    }

    if (!this.#hasRoomFor(comment)) return

    const { line } = comment
    const last = regionEnd ?? line + LINES_AFTER_ENTRY
    const ownEnd = regionEnd ?? endOfDeclaration(this.#file.facts, this.#source, line, last)
    const marked = this.#marked(comment, line, last, ownEnd)
    const entry: Entry = { status: 'present', ...this.#gapOf(comment, ending), ...marked }
    this.entries.push({ name, kind: 'implementation', entry })
  }

  #readTest(annotation: Annotation): void {
    const { text, test, line, conditional } = annotation
    const [name] = text.split(/\s/, 1)
    const ending = text.slice(name.length).trim()
    if (!isRuleName(name)) return this.#report(annotation, messages.badName(text))

    const gap = this.#gapOf(annotation, ending)
    const hasBadEnding = ending !== '' && !gapInWords(ending)
    if (conditional) this.#report(annotation, messages.conditionalEntry)
    else if (hasBadEnding) this.#report(annotation, messages.badEntryEnding(ending))
    else if (!test && !gap) return this.#report(annotation, messages.entryWithoutTest)

    if (!this.#hasRoomFor(annotation)) return

    const first = Math.min(line, test?.startLine ?? line)
    const entry: Entry = {
      status: test?.skipped ? 'skipped' : 'present',
      ...gap,
      ...(test && { title: test.name }),
      ...this.#marked(annotation, first, test?.endLine ?? line),
    }
    this.entries.push({ name, kind: 'test', entry })
  }

  #gapOf({ line, modules }: RuleComment | Annotation, ending: string): Gap | undefined {
    return (
      gapInWords(ending) ??
      gapInComment(this.#source.line(line + 1) ?? '') ??
      gapInModules(this.#file, modules)
    )
  }

  #hasRoomFor(span: Span): boolean {
    if (this.entries.length < LIMITS.entriesInFile) return true
    if (!this.#isFull) this.#report(span, manyEntries)
    this.#isFull = true
    return false
  }

  #marked(span: Span, first: number, last: number, ownEnd = last): Omit<Entry, 'status'> {
    const source = this.#source
    let end = last
    while (end > first && !source.line(end)?.trim()) end--
    const endOffset = source.offsetOf(end) + (source.line(end)?.length ?? 0)

    return {
      place: placeIn(source.file, span),
      startLine: first,
      text: source.slice({ start: source.offsetOf(first), end: endOffset }),
      ownLines: Math.min(end, ownEnd) - first + 1,
    }
  }

  #report(span: Span, fault: Fault): void {
    const { file } = this.#source
    this.findings.push({ diagnostic: errorAt(placeIn(file, span), fault), subject: file })
  }
}
