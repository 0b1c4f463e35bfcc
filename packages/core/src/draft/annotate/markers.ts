/** Markers go to the top of a file, below all that must stay above everything else. */
import type { SourceSymbol } from '../../source/index.ts'
import { type Insertion, lineEndingAt, marginBefore } from '../insertions.ts'
import type { Source } from './declarations.ts'
import { isDirective } from './directives.ts'

export function insertMarkers(
  source: Source,
  symbols: readonly SourceSymbol[],
  paths: readonly string[],
): Insertion {
  const { text, language, isComponent, header } = source
  const offset = leadsToCode(source, symbols.at(0)) ? header.fixedEnd : header.end
  const ending = marginBefore(text, offset) === undefined ? '' : lineEndingAt(text, offset)

  const comment = (tag: string): string => {
    if (isComponent) return `<!-- ${tag} -->${ending}`
    return ending ? `${language === 'python' ? '#' : '//'} ${tag}${ending}` : ` /* ${tag} */`
  }
  return { offset, text: paths.map((path) => comment(`@sage marker ${path}`)).join('') }
}

/** Whether the header's last comments belong to the code that follows them. */
function leadsToCode(source: Source, first: SourceSymbol | undefined): boolean {
  const { text, lines, isComponent, header } = source
  const { end, last } = header
  if (isComponent || isDirective(last) || marginBefore(text, end) === undefined) return true
  const isDoc = /^\/\*\*|^\/\/\/(?!\s*<)/.test(last) && !text.startsWith('import ', end)
  return isDoc || lines.line(end) >= (first?.startLine ?? Infinity)
}
