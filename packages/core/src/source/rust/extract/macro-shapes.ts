/** What is kept of a macro's tokens, since it is never expanded. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { MacroOutline, TokenShape } from '../detail.ts'
import type { Reader } from './reader.ts'
import { lastName, namesOf } from './types.ts'

const MOST_TOKENS = 6
const LONGEST_TOKEN = 30
const FUNCTION = /\bfn\s+(?:r#)?(\w+|\$|\[<)/g
const IMPLEMENTED = /\bimpl\b[^{;]{0,200}?(?<![\w$])(\$?\w+)(?:<[^{;]{0,200}?>)?\s+for\s/g
const NAME = /"(?:[^"\\]|\\[^])*"|\/\/.*|\$?\w+/g

function wordsIn(text: string): string[] {
  return [...new Set(text.match(NAME))].filter((word) => /^[a-z_]/i.test(word))
}

export function outlineOf(reader: Reader, name: string, node: SyntaxNode): MacroOutline {
  const text = reader.text(node)
  const found = (pattern: RegExp): string[] => [
    ...new Set([...text.matchAll(pattern)].map(([, one]) => (/^\w/.test(one) ? one : '$'))),
  ]
  return {
    name,
    scope: reader.place.scope,
    words: wordsIn(text),
    functions: found(FUNCTION),
    traits: found(IMPLEMENTED),
  }
}

/** The paths that stand alone between separators, and do not end in a type or a variable. */
function pathsAmong(reader: Reader, { children }: SyntaxNode): string[][] {
  const texts = children
    .slice(1, -1)
    .map((token) => (token.type === 'token_tree' ? '()' : reader.name(token)))
  return texts
    .join(' ')
    .split(/ (?:,|;|=>|:|=) /)
    .filter((piece) => /^(?:\w+ :: )*[a-z_]\w*$/.test(piece) && !reader.locals.get(piece))
    .map((piece) => piece.split(' :: '))
}

/** Of an arm's pattern, or of a call's arguments. */
export function shapeOf(reader: Reader, group: SyntaxNode): TokenShape {
  const tokens = group.children.slice(1, -1)
  const texts = tokens.map((token) => {
    const isGroup = token.type.startsWith('token_tree')
    return reader.source.slice(
      token.start,
      isGroup ? token.start + 1 : Math.min(token.end, token.start + LONGEST_TOKEN),
    )
  })
  // In an arm, what a call gives may come from a repetition, whose marks are not among its tokens.
  const mayRepeat = reader.place.arm !== undefined && reader.text(group).includes('$')
  const open = tokens.findIndex(
    ({ start }, at) =>
      texts[at].startsWith('$') ||
      (mayRepeat && reader.text({ ...group, end: start }).includes('$')),
  )
  const start = texts.slice(0, Math.min(open < 0 ? Infinity : open, MOST_TOKENS))
  const isCounted = !mayRepeat && !texts.some((text) => /^(?:\$\(|[<|])|:\s*tt$/.test(text))
  return {
    start,
    ...(start.length === tokens.length && !mayRepeat && { isWhole: true }),
    ...(isCounted && { commas: texts.filter((text) => text === ',').length }),
  }
}

export function addMacroCall(
  reader: Reader,
  path: SyntaxNode,
  tokens: SyntaxNode,
  isDoubtful = false,
): void {
  const names = namesOf(reader, path)
  if (!names) return
  const paths = pathsAmong(reader, tokens)
  reader.addStep({
    kind: 'macro',
    names,
    scope: reader.place.scope,
    at: reader.at(lastName(path)),
    ...shapeOf(reader, tokens),
    ...(paths.length > 0 && { paths }),
    ...(isDoubtful && { doubtful: true }),
  })
}
