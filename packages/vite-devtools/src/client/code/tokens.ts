/** Colours for code. These are guesses for the eye; links come from the real parser. */
import type { Range, SourceText } from '@unplugin-sage/core/diagnostics'
import { cached } from '@unplugin-sage/core/util'

export interface Token extends Range {
  readonly style: string
}

const words = (list: string): string => `\\b(?:${list.replaceAll(' ', '|')})\\b`

const SLASH_COMMENT = String.raw`//.*|/\*[^]*?\*/`
const DOUBLE_QUOTED = String.raw`"(?:\\.|[^"\\\n])*"`
const SINGLE_QUOTED = String.raw`'(?:\\.|[^'\\\n])*'`
const NAMES = { type: String.raw`\b[A-Z]\w*`, number: String.raw`\b\d[\w.]*` }

/** Earlier styles win. */
function language(styles: Record<string, string>): RegExp {
  const groups = Object.entries(styles).map(([style, pattern]) => `(?<${style}>${pattern})`)
  return new RegExp(groups.join('|'), 'g')
}

const SAGE = language({
  comment: '//.*',
  string: '"""[^]*?(?:"""|$)',
  forbid: String.raw`\bforbid\s+transitive\b`,
  // No word is reserved, so one that is used as a name is no keyword.
  keyword: `(?<![.:$])${words('abstract class context crate creates depends enum envelope extends fn identity input invokes module override query reads self state struct type')}(?![(,]|:[^:])`,
  type: `${NAMES.type}|${words('bool u32 u64')}`,
})

const BOUNDARIES = language({
  comment: '//.*',
  string: '"""[^]*?(?:"""|$)|"[^"\\n]*"',
  forbid: words('never'),
  keyword: `(?<![:$])${words('acyclic belongs boundary calls class decorated each effect except exposes extends fn global imports in independent layers loads only package part reaches through to')}|\\bignoring\\s+types\\b`,
})

/** The start of a file of boundaries, or of one of its lines that comes alone. */
const OF_BOUNDARIES =
  /^(?:\s|\/\/.*[\r\n])*(?:part|boundary|only|layers|independent|acyclic)\s+[\w"$(]|^.{0,200}\s(?:never|imports|loads|calls|reaches|exposes|belongs)\s.{0,200};$/

const RUST = language({
  comment: SLASH_COMMENT,
  string: String.raw`${DOUBLE_QUOTED}|'(?:\\.|[^'\\])'`,
  keyword: words(
    'as async await break const continue crate dyn else enum false fn for if impl in let loop match mod move mut pub ref return self static struct super trait true type unsafe use where while',
  ),
  ...NAMES,
})

const PYTHON = language({
  comment: '#.*',
  string: `"""[^]*?"""|'''[^]*?'''|${DOUBLE_QUOTED}|${SINGLE_QUOTED}`,
  keyword: words(
    'False None True and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return self try while with yield',
  ),
  ...NAMES,
})

const SCRIPT = language({
  comment: SLASH_COMMENT,
  string: `${DOUBLE_QUOTED}|${SINGLE_QUOTED}|\`[^\`]*\``,
  keyword: `(?<!\\.)${words('abstract as async await break case catch class const continue default else enum export extends false finally for from function if implements import in instanceof interface let new null of override private protected public readonly return static super switch this throw true try type typeof undefined var void while yield')}`,
  ...NAMES,
})

const LANGUAGES: readonly [RegExp, RegExp][] = [
  [/\.sage$/, SAGE],
  [/\.rs$/, RUST],
  [/\.pyi?$/, PYTHON],
  [/\.(?:[cm]?[jt]sx?|json|vue|svelte|astro)$/, SCRIPT],
]

export const tokensOf = cached(({ file, text }: SourceText): Token[] => {
  const byName = LANGUAGES.find(([extension]) => extension.test(file))?.[1]
  const pattern = byName === SAGE && OF_BOUNDARIES.test(text) ? BOUNDARIES : byName
  if (!pattern) return []
  return Array.from(text.matchAll(pattern), ({ 0: matched, index, groups }) => ({
    start: index,
    end: index + matched.length,
    style: Object.keys(groups!).find((style) => groups![style] !== undefined)!,
  }))
})
