/** Reads one source file's entries and references from its facts. */
import { type Finding, isCallable, textOf } from '../conformance/index.ts'
import { placeIn } from '../conformance/finding.ts'
import { errorAt, type Fault, type SourceText } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/evidence.ts'
import type { Annotation, IndexedFile, RuleComment, Words } from '../source/index.ts'
import { type Gap, gapInComment, gapInModules, gapInWords } from './gaps.ts'
import { isRuleName } from './names.ts'
import type { Entry, Reference } from './rules.ts'

export interface NamedEntry {
  readonly name: string
  readonly kind: 'implementation' | 'test'
  readonly entry: Entry
}

const LINES_AFTER_ENTRY = 5
const IMPLEMENTATION = /^\{anchor\}`([^`]*)`\s*(<<)?(.*)$/
const OPENS_AS_ENTRY = /^\{anchor\}(?:$|\s*`|\s*[\w-]+\.\w)/
const NO_CODE = /^\s*(?:$|\/[/*]|\*|#)/
const REFERENCE = /(?<![$`])\{spec\}`([^`]+)`/g
/** A remark may follow an entry, but not one that looks like a slip in its syntax. */
const SLIP = /^(?:todo\b|n\/a\b|<)|<<$|\{anchor\}/i

export class FileEntries {
  readonly entries: NamedEntry[] = []
  readonly references: Reference[] = []
  readonly findings: Finding[] = []
  readonly #file: IndexedFile
  readonly #source: SourceText

  constructor(file: IndexedFile) {
    this.#file = file
    this.#source = textOf(file)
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
      const words = { line, column: column + index, endColumn: column + index + marker.length }
      if (!isRuleName(name)) this.#report(words, messages.badName(name))
      else this.references.push({ name, place: placeIn(this.#source.file, words) })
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

    const { line } = comment
    const last = regionEnd ?? line + LINES_AFTER_ENTRY
    const ownEnd = regionEnd ?? this.#endOfDeclaration(line, last)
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
    if (conditional) this.#report(annotation, messages.conditionalEntry)
    else if (ending && !gapInWords(ending))
      this.#report(annotation, messages.badEntryEnding(ending))
    else if (!test && !gap) return this.#report(annotation, messages.entryWithoutTest)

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

  /** Of the function straight after an entry's line, else the one around it, else what is next. */
  #endOfDeclaration(line: number, last: number): number {
    const near = this.#file.facts.symbols.filter(
      ({ startLine, endLine }) => startLine <= last && endLine >= line,
    )
    const functions = near.filter(isCallable)
    const declaration =
      functions.find(({ startLine }) => this.#isNextCode(line, startLine)) ??
      functions.findLast(({ startLine }) => startLine <= line) ??
      functions.at(0) ??
      near.find(({ startLine }) => startLine >= line)
    return declaration?.endLine ?? last
  }

  #isNextCode(line: number, later: number): boolean {
    for (let between = line + 1; between < later; between++) {
      if (!NO_CODE.test(this.#source.line(between)!)) return false
    }
    return later > line
  }

  #marked(words: Words, first: number, last: number, ownEnd = last): Omit<Entry, 'status'> {
    const lines: string[] = []
    for (let line = first; line <= last; line++) lines.push(this.#source.line(line) ?? '')
    while (lines.at(-1)?.trim() === '') lines.pop()

    return {
      place: placeIn(this.#source.file, words),
      startLine: first,
      text: lines.join('\n'),
      ownLines: Math.min(lines.length, ownEnd - first + 1),
    }
  }

  #report(words: Words, fault: Fault): void {
    const { file } = this.#source
    this.findings.push({ diagnostic: errorAt(placeIn(file, words), fault), subject: file })
  }
}
