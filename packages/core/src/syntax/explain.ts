/** Turns "the parser got this far" into words that help the author. */
import { type Fault, nearestName, type Range, type SourceText } from '../diagnostics/index.ts'
import { emptyFile, hints, notText, sageMath, unexpected } from '../diagnostics/messages/syntax.ts'
import { conflictMarkerOf } from '../util/index.ts'

const TOKEN = /"""|\/\*|#\[|::|->|[\p{L}\p{N}_]{1,40}|./suy

const MATH_SCRIPT =
  /^(?:from \S+ import |import \w+\s*$|def \w+\(|print\(|load\(|var\(|sage: |[\w, ]+(?:\.<[\w, ]+>|\([\w, ]*\))? ?= ?\S)/m

/** These may continue what was just read, but are hardly ever what is missing. */
const CONTINUATIONS = new Set(['`::`', '`<`', '`in`', '`except`', '`ignoring`'])

const CLAUSE_KEYWORDS = [
  'only',
  'layers',
  'independent',
  'acyclic',
  'each',
  'decorated',
  'extends',
  'class',
]

const TOKEN_HINTS: [token: RegExp, hint: string][] = [
  [/^[“”„‟‘’]$/, hints.curlyQuotes],
  [/^["'`]$/, hints.tripleQuotes],
  [/^(?:\/\*|#|\/)$/, hints.comments],
  [/^(?:#\[|@)$/, hints.annotation],
  [/^\?$/, hints.optional],
  [/^\[$/, hints.array],
  [/^\|$/, hints.union],
  [/^\*$/, hints.wildcard],
  [/^\p{C}$/u, hints.invisible],
  [/(?!\w)[\p{L}\p{N}]/u, hints.asciiNames],
]

/** Keywords that people bring from other languages. */
const FOREIGN_KEYWORDS = new Map([
  ['function', 'fn'],
  ['def', 'fn'],
  ['method', 'fn'],
  ['mod', 'module'],
  ['calls', 'invokes'],
  ['implements', 'extends'],
  ['this', 'self'],
])

/** `possible` is what could stand at `offset`: tokens in backticks, and words such as "a name". */
export function explainFailure(
  source: SourceText,
  offset: number,
  possible: string[],
): { fault: Fault; range: Range } {
  const { text } = source
  const token = tokenAt(text, offset)
  const range = { start: offset, end: offset + token.length }
  const expected = mostLikely(possible)
  const isAtHeader = expected.includes('`crate`') && expected.includes('`module`')

  if (token === '\0' || (isAtHeader && text.includes('\0'))) return { fault: notText, range }
  if (isAtHeader && token === '') return { fault: emptyFile, range: { start: 0, end: 0 } }
  if (isAtHeader && MATH_SCRIPT.test(text.slice(0, 4096))) return { fault: sageMath, range }

  const help =
    boundaryHint(text, range, expected) ??
    hintFor(token, expected, text) ??
    continuationHint(token, possible) ??
    (isAtHeader ? hints.header : undefined)
  const fault = unexpected(expected, describe(token), help)
  const isEndMissing = token === '' || help === hints.add('`;`')
  if (!isEndMissing) return { fault, range }

  const end = endOfPreviousToken(source, offset)
  return { fault, range: { start: end, end } }
}

/**
 * Prose that is never closed runs on to the opening quotes of the next, and the parser stumbles
 * only after those. Finds the quotes that were left open, if that is what happened at `offset`.
 */
export function findRunawayProse(text: string, offset: number): Range | undefined {
  const before = text.slice(0, offset).trimEnd()
  if (!before.endsWith('"""')) return undefined
  const prose = before.slice(0, -3)
  const start = prose.lastIndexOf('"""')
  return start >= 0 && prose.trimEnd().endsWith('{') ? { start, end: start + 3 } : undefined
}

/** The parser may get some way into a marker, as when it takes `<` for the start of arguments. */
export function conflictAt(source: SourceText, offset: number): Range | undefined {
  const { line } = source.place({ start: offset, end: offset })
  const marker = conflictMarkerOf(source.line(line)!)
  const start = source.offsetOf(line)
  return marker ? { start, end: start + marker.length } : undefined
}

function tokenAt(text: string, offset: number): string {
  TOKEN.lastIndex = offset
  return TOKEN.exec(text)?.[0] ?? ''
}

function mostLikely(possible: string[]): string[] {
  const isType = possible.includes('`(`') && possible.includes('a name')
  const expected = isType
    ? ['a type', ...possible.filter((one) => one !== '`(`' && one !== 'a name')]
    : possible
  const likely = expected.filter((one) => !CONTINUATIONS.has(one))
  return likely.length > 0 ? likely : expected
}

function describe(token: string): string {
  if (token === '') return 'the end of the file'
  if (token === '"""') return 'prose'
  if (!/^\p{C}$/u.test(token)) return `\`${token}\``
  return `U+${token.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`
}

/** The slips in a file of boundaries. Other files expect none of these. */
function boundaryHint(text: string, { start, end }: Range, expected: string[]): string | undefined {
  const token = text.slice(start, end)
  const previous = /(\w+)\s*$/.exec(text.slice(Math.max(0, start - 80), start))?.[1] ?? ''
  const wantsGlob = expected.includes('a set') || expected.includes('a string in double quotes')

  if (wantsGlob && /^[“”„‟‘’'`*.@/]$/.test(token)) return hints.glob
  if (
    expected.join() === '`only`' &&
    !/^onl?y?$/.test(token) &&
    /^(?:imports|calls)$/.test(previous)
  ) {
    return hints.neverOrOnly(previous)
  }
  if (previous === 'effect' && token === '"') return hints.effectName
  if (!expected.includes('`never`')) return undefined
  if (token === '/') return hints.glob
  // A misspelt first word of a clause was taken for the name of a part.
  const keyword = meantKeyword(token, expected) ? undefined : nearestName(previous, CLAUSE_KEYWORDS)
  return keyword && hints.keyword(keyword)
}

function hintFor(token: string, expected: string[], text: string): string | undefined {
  const byToken = TOKEN_HINTS.find(([pattern]) => pattern.test(token))
  if (byToken) return byToken[1]
  if (token === '' && expected.includes('`}`')) return hints.unclosed

  if (/^\w/.test(token)) {
    const keyword = meantKeyword(token, expected)
    const isPath = expected.includes('`$`') && expected.includes('`self`')
    if (isPath && (!keyword || /^[A-Z]/.test(token))) return hints.qualify(qualified(token, text))
    if (keyword) return hints.keyword(keyword)
  }

  if (expected.length !== 1 || expected[0] === '`,`') return undefined
  if (expected[0] === 'prose') return hints.prose
  return expected[0].startsWith('`') ? hints.add(expected[0]) : undefined
}

/** A misspelt `except` or `ignoring`, which the list of what may follow leaves out. */
function continuationHint(token: string, possible: string[]): string | undefined {
  const keyword = /^\w{4}/.test(token) ? meantKeyword(token, possible) : undefined
  return keyword && hints.keyword(keyword)
}

function meantKeyword(word: string, expected: string[]): string | undefined {
  const keywords = expected.filter((one) => /^`\w+`$/.test(one)).map((one) => one.slice(1, -1))
  const foreign = FOREIGN_KEYWORDS.get(word)
  return foreign && keywords.includes(foreign) ? foreign : nearestName(word, keywords)
}

/** A capitalised name is probably a declaration of this module, and any other a module. */
function qualified(name: string, text: string): string {
  if (!/^[A-Z]/.test(name)) return `crate::${name}`
  const module = /^[ \t]*module\s+crate\s*::\s*(\w+)/m.exec(text)?.[1]
  return module ? `crate::${module}::${name}` : `crate::${name}`
}

/** Where something missing belongs: after the last words before `offset`, not lines later. */
function endOfPreviousToken(source: SourceText, offset: number): number {
  for (let { line } = source.place({ start: offset, end: offset }); line > 0; line--) {
    const start = source.offsetOf(line)
    const words = withoutComment(source.line(line)!.slice(0, offset - start)).trimEnd()
    if (words !== '') return start + words.length
  }
  return 0
}

function withoutComment(line: string): string {
  const comment = line.indexOf('//', line.lastIndexOf('"""') + 1)
  return comment < 0 ? line : line.slice(0, comment)
}
