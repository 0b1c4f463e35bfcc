/** Markers go to the top of a file, below all that must stay above everything else. */
import type { SourceSymbol } from '../../source/index.ts'
import { type Insertion, lineEndingAt } from '../insertions.ts'
import { NEXT_LINE_DIRECTIVE, type Source } from './declarations.ts'

const LINE_END = String.raw`[ \t]*(?:\r\n?|\n)`
const SLASH_COMMENT = String.raw`\/\/.*|\/\*(?:[^*]|\*(?!\/))*\*\/`
const DOCSTRING = String.raw`[rRuU]?(?:"""(?:[^"\\]|\\[^]|"(?!""))*"""|'''(?:[^'\\]|\\[^]|'(?!''))*''')`

/** One piece of a file's header, to the end of its line. */
const HEADER_PIECE = {
  typescript: String.raw`#!.*|${SLASH_COMMENT}|(?:'use [\w -]+'|"use [\w -]+");?(?:[ \t]*\/\/.*)?`,
  python: `#.*|${DOCSTRING}`,
  rust: String.raw`#!\/.*|#!\[.*\]|${SLASH_COMMENT}`,
}

/** It speaks of the file, even with a declaration right below it. */
const OF_THE_FILE =
  /^\s*(?:#!|\/[/*]!|\/\/\/\s*<|[rRuU]?['"]|#.*coding[:=]|(?:\/\/|#|\/\*(?!\*)).*(?:@ts-(?:no)?check|@flow|@jsx|copyright|licen[sc]e))/i

export function insertMarkers(
  source: Source,
  file: string,
  symbols: readonly SourceSymbol[],
  paths: readonly string[],
): Insertion {
  const { text, language } = source
  const isComponent = /\.(?:vue|svelte)$/.test(file)
  const firstSymbol = symbols.length > 0 ? symbols[0].startLine : Infinity
  const offset = isComponent ? 0 : endOfHeader(source, firstSymbol)
  const ending = lineEndingAt(text, offset)

  const comment = (tag: string): string => {
    if (isComponent) return `<!-- ${tag} -->`
    return `${language === 'python' ? '#' : '//'} ${tag}`
  }
  return { offset, text: paths.map((path) => comment(`@sage marker ${path}`) + ending).join('') }
}

/** Comments that lead up to the first declaration are its own, and no part of the header. */
function endOfHeader({ text, language, lines }: Source, firstSymbol: number): number {
  const piece = new RegExp(`[ \\t]*(${HEADER_PIECE[language]})?${LINE_END}`, 'y')
  let detached = 0
  let end = 0
  let last = ''

  for (let match = piece.exec(text); match; match = piece.exec(text)) {
    end = piece.lastIndex
    last = match[1] ?? ''
    if (last === '' || OF_THE_FILE.test(last)) detached = end
  }
  const isDoc = /^\/\*\*|^\/\/\/(?!\s*<)/.test(last) && !text.startsWith('import ', end)
  const leadsToCode = isDoc || lines.line(end) >= firstSymbol || NEXT_LINE_DIRECTIVE.test(last)
  return leadsToCode ? detached : end
}
