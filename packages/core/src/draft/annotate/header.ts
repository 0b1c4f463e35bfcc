/** The comments and directives that open a file. Markers go among them. */
import type { LanguageName } from '../../source/index.ts'
import { isDirective, isForTheFile, isForWhatFollows } from './directives.ts'

export interface Header {
  /** The end of all that speaks of the whole file. No comment is put above it. */
  readonly fixedEnd: number
  /** The end of all of it, and the last thing in it. */
  readonly end: number
  readonly last: string
}

const LINE_END = String.raw`[ \t]*(?:\r\n?|\n)`
const BLOCK_COMMENT = String.raw`\/\*(?:[^*]|\*(?!\/))*\*\/`
const DOCSTRING = String.raw`[rRuU]?(?:"""(?:[^"\\]|\\[^]|"(?!""))*"""|'''(?:[^'\\]|\\[^]|'(?!''))*''')`

/** What must fill the rest of its line, and what need not. */
const PIECES = {
  typescript: [
    String.raw`#!.*|\/\/.*|(?:'use [\w -]+'|"use [\w -]+");?(?:[ \t]*\/\/.*)?`,
    BLOCK_COMMENT,
  ],
  python: [`#.*|${DOCSTRING}`, '(?!)'],
  rust: [String.raw`#!\/.*|#!\[.*\]|\/\/.*`, BLOCK_COMMENT],
  markup: ['(?!)', '<!--[^]*?-->'],
}

/** A shebang, a module's doc, a reference, a string, a Python setting, a licence or a marker. */
const OF_THE_FILE =
  /^(?:#!|\/\/!|\/\/\/\s*<|[rRuU]?['"]|#.*(?:coding[:=]|-\*-|\bnoqa\b)|#\s*(?:type|mypy|pyright|cython|vim?):|(?:\/\/|#|<!--|\/\*(?!\*))[^]*(?:copyright|licen[sc]e|@sage marker))/i

export function readHeader(text: string, syntax: LanguageName | 'markup'): Header {
  const [line, block] = PIECES[syntax]
  const piece = new RegExp(`[ \\t]*(?:(${line})?${LINE_END}|(${block})(?:${LINE_END})?)`, 'y')
  const header = { fixedEnd: 0, end: 0, last: '' }

  for (let match = piece.exec(text); match; match = piece.exec(text)) {
    const found = match[1] ?? match[2] ?? ''
    header.end = piece.lastIndex
    if (found === '' ? !isForWhatFollows(header.last) : isOfTheFile(found)) {
      header.fixedEnd = header.end
    }
    header.last = found || (header.fixedEnd < header.end ? header.last : '')
  }
  return header
}

/** Jest, Prettier and others look for their directives in a file's first block comment only. */
function isOfTheFile(piece: string): boolean {
  if (OF_THE_FILE.test(piece) || isForTheFile(piece)) return true
  return /^(?:\/\*|<!--)/.test(piece) && isDirective(piece) && !isForWhatFollows(piece)
}
