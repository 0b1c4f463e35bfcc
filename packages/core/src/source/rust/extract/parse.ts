import type { Parser } from 'web-tree-sitter'
import { readTree } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ')

const ATTRIBUTE = String.raw`#\[(?!sage)(?:[^[\]]|\[[^[\]]{0,200}\]){1,500}\]\s*`
const PARAMETER = String.raw`(?:mut\s+)?(?:\w+\s*:|[(&[]|self\b)`

/**
 * Valid Rust that the grammar rejects, and a spelling of the same length that it accepts.
 * Names are read from the original text, so only the tree's shape comes from these.
 */
const RESPELLINGS: [pattern: RegExp, respell: (text: string) => string][] = [
  [/\btry(?=!|::)/g, () => 'tri'],
  [/\b(?:str|bool|char|[iuf](?:8|16|32|64|128|size))(?=!\s*[([{])/g, (name) => `_${name.slice(1)}`],
  [/(?<=[<,]\s{0,40})-(?=\s?\d\w*\s*[,>])/g, blank],
  [/(?<=&\s?)raw\b(?!\s+(?:const|mut)\b)/g, () => 'row'],
  [/~|\$(?=[\])}])/g, () => '-'],
  [/'[\u{10000}-\u{10ffff}]'/gu, () => "'\\0'"],
  [/\bunsafe(?=\s+extern\s*(?:"[\w-]*"\s*)?\{)/g, blank],
  [/\bsafe(?=\s+(?:fn|static)\b)|\bunsafe(?=\s+static\b)/g, blank],
  [/\bwhere\b(?<=\bstruct\s+\w+\s+where)[^;{]*(?=;)/g, blank],
  [/\bfor<[\w', ]*>(?=\s*(?:move\s*)?\|)/g, blank],
  [/\bpub(?=\s+type\s+\w+\s*;)/g, blank],
  [/(?<=^[ \t]{1,40})[A-Z]\w*:[ \t]*,(?=\r?$)/gm, blank],
  [/#\[(?:cfg|allow)\b[^\]\n]*\](?=\s*(?:ref |mut )*\w+\s*[,:}])/g, blank],
  // The grammar allows one attribute on a function's parameter, and none on a closure's.
  [new RegExp(`(?<=[(,]\\s{0,80})(?:${ATTRIBUTE}){1,20}(?=${ATTRIBUTE}${PARAMETER})`, 'g'), blank],
  [new RegExp(`(?<=\\|\\s?)(?:${ATTRIBUTE}){1,20}`, 'g'), blank],
]

export function parse(parser: Parser, text: string): ReturnType<typeof readTree> {
  const tree = readTree(parser, text)
  if (!('error' in tree)) return tree

  const respelled = RESPELLINGS.reduce((rest, [from, to]) => rest.replace(from, to), text)
  return respelled === text ? tree : readTree(parser, respelled)
}

/** Parses one expression, and places its nodes as if its text began at `offset`. */
export function parseExpression(
  parser: Parser,
  text: string,
  offset: number,
): SyntaxNode | undefined {
  const tree = parse(parser, `${text};`)
  if ('error' in tree) return undefined

  const expression = tree.root.children[0].children[0]
  const pending = [expression]
  for (let node = pending.pop(); node; node = pending.pop()) {
    const range: { start: number; end: number } = node
    range.start += offset
    range.end += offset
    for (const child of node.children) pending.push(child)
  }
  return expression
}
