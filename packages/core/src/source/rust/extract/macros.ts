/** Macros are never expanded. The grammar leaves their arguments as tokens. */
import { NO_SYMBOL } from '../../facts.ts'
import { childByType, namedChildren } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { StepIndex } from '../detail.ts'
import { addMacroSymbol } from './declare.ts'
import { readKindSymbols } from './kind-symbols.ts'
import { readLooseTokens } from './loose-tokens.ts'
import { readMacroArguments } from './macro-arguments.ts'
import { addMacroCall, outlineOf } from './macro-shapes.ts'
import { parseExpression } from './parse.ts'
import type { Reader } from './reader.ts'
import { addRead } from './reads.ts'
import { lastName } from './types.ts'

/** Macros that treat their arguments as text or syntax, and never run them. */
export const QUOTING = /^(?:stringify|concat|cfg|asm|global_asm|(?:\w+_)?quote(?:_\w+)?)$/
/** Macros that take an expression and then a pattern. */
const MATCHING = /^(?:\w+_)?matches$/
/** Each level parses all the levels inside it again. */
const MOST_NESTED = 32
const SINGLE_VALUE = /^(?:identifier|self)$|_literal$/
export const STATIC_WRAPPERS = new Map([
  ['lazy_static', 'LazyLock'],
  ['thread_local', 'LocalKey'],
])

export function readExpressionMacro(reader: Reader, node: SyntaxNode): StepIndex {
  const { name, tokens } = recordCall(reader, node)
  if ((!reader.place.inMacro || reader.place.arm) && nestsTooDeeply(tokens)) {
    throw new RangeError('too many nested macros')
  }
  if (QUOTING.test(name)) return NO_STEP
  if (STATIC_WRAPPERS.has(name) && readStatics(reader, tokens, STATIC_WRAPPERS.get(name)!)) {
    return NO_STEP
  }
  addMacroCall(reader, node.children[0], tokens)

  const value = reader.within({ inMacro: true }, () => {
    const parsed = MATCHING.test(name) ? parseAsMatch(reader, tokens) : parseAsList(reader, tokens)
    if (parsed) return readMacroArguments(reader, name, node, parsed)
    readLooseTokens(reader, tokens)
    return NO_STEP
  })
  forgetRebound(reader, tokens)
  return value
}

/** What a macro among items seems to define hides glob imports, but is never a call's target. */
export function readItemMacro(reader: Reader, node: SyntaxNode): void {
  const { name, tokens } = recordCall(reader, node)
  if (name === 'define_kind_symbols') return readKindSymbols(reader, tokens)
  if (name === 'include' && tokens.children[1].type === 'string_literal') {
    return readInclude(reader, tokens.children[1])
  }

  if (STATIC_WRAPPERS.has(name) && readStatics(reader, tokens, STATIC_WRAPPERS.get(name)!)) return
  if (QUOTING.test(name)) return

  const symbol = addMacroSymbol(reader, name, node, lastName(node.children[0]))
  reader.detail.outline.macros.push({ ...outlineOf(reader, name, tokens), symbol })
  reader.within({ caller: symbol }, () => {
    addMacroCall(reader, node.children[0], tokens)
    readLooseTokens(reader, tokens)
  })
  if (reader.scope.kind === 'members') {
    reader.scope.hasMacros = true
    return
  }

  const { scope } = reader.place
  for (const defined of namesDefinedBy(reader, tokens)) {
    const item = { name: defined, scope, symbol: NO_SYMBOL, conditional: true } as const
    reader.detail.outline.items.push({ kind: 'opaque', visibility: 'public', ...item })
  }
}

function readInclude(reader: Reader, literal: SyntaxNode): void {
  const path = reader.text(literal).slice(1, -1)
  const includes = (reader.detail.outline.includes ??= [])
  reader.facts.imports.push({ ...reader.span(literal), name: path, names: ['*'] })
  reader.detail.imports.push({ include: includes.push({ scope: reader.place.scope, path }) - 1 })
}

/** `lazy_static!` and `thread_local!` hold statics, each inside a wrapper that runs its initializer. */
function readStatics(reader: Reader, tokens: SyntaxNode, wrapper: string): boolean {
  const text = reader
    .parsable(tokens.start + 1, tokens.end - 1)
    .replace(/\bref(?<=\bstatic\s{1,9}ref)\b/g, '   ')
  const block = parseExpression(reader.parser, `{${text};}`, tokens.start)
  if (!block) return false

  const { items } = reader.detail.outline
  const [first, { scope }] = [items.length, reader.place]
  reader.within({ inMacro: true }, () => reader.walker.readStatements(reader, block))
  for (const item of items.slice(first)) {
    if (item.static && item.scope === scope) {
      item.type = { kind: 'builtin', name: wrapper, args: [item.type!] }
    }
  }
  return true
}

function nestsTooDeeply(tokens: SyntaxNode): boolean {
  const pending: [SyntaxNode, number][] = [[tokens, 1]]

  for (const [{ children }, depth] of pending) {
    if (depth > MOST_NESTED) return true
    children.forEach((child, at) => {
      if (child.type !== 'token_tree') return
      pending.push([child, children[at - 1].type === '!' ? depth + 1 : depth])
    })
  }
  return false
}

/** `bind!(name = value)` may declare a new variable under a name that it is given. */
function forgetRebound(reader: Reader, { children }: SyntaxNode): void {
  const at = children.findIndex(
    ({ type }, index) => index > 0 && type !== 'let' && type !== 'mutable_specifier',
  )
  if (children[at].type === 'identifier' && /^[=:]$/.test(children[at + 1].type)) {
    reader.locals.bind(reader.name(children[at]), { value: NO_STEP })
  }
}

function recordCall(reader: Reader, node: SyntaxNode): { name: string; tokens: SyntaxNode } {
  const { lines, facts } = reader
  const tokens = childByType(node, 'token_tree')!
  if (!reader.place.inMacro) {
    ;(facts.macroLines ??= []).push([lines.line(node.start), lines.line(node.end - 1)])
    reader.macroBodies.push(tokens)
  }
  addRead(reader, node.children[0], true)
  return { name: reader.name(lastName(node.children[0])), tokens }
}

/** Looks into the branches of `cfg_if!` and the like, but not into impls and functions. */
function namesDefinedBy(reader: Reader, { children }: SyntaxNode): string[] {
  const isBranch = (at: number): boolean =>
    reader.text(children[at - 1]) === 'else' || reader.source[children[at - 1].start] === '['

  return children.flatMap((token, at) => {
    if (token.type === 'token_tree') return isBranch(at) ? namesDefinedBy(reader, token) : []
    if (token.type !== 'identifier') return []
    const keyword = reader.text(children[at - 1])
    const isDefined = /^(?:fn|struct|enum|union|trait|type|mod|const|static|ref)$/.test(keyword)
    return isDefined ? [reader.name(token)] : []
  })
}

/** An array's syntax fits both `a, b` and `a; n`. */
function parseAsList(reader: Reader, tokens: SyntaxNode): SyntaxNode[] | undefined {
  const { start, end } = tokens
  // Most lists hold single tokens, which need no parser.
  const inner = tokens.children.filter((token) => token.start > start && token.end < end)
  if (inner.every(({ type }, at) => (at % 2 === 0 ? SINGLE_VALUE.test(type) : type === ','))) {
    return inner.filter(({ named }) => named)
  }

  const text = `[${reader.parsable(start + 1, end - 1)}]`
  const array = parseExpression(reader.parser, text, start)
  return array && namedChildren(array)
}

/** Reads `(value, pattern if guard, more…)` as a `match` with one arm, and then a list. */
function parseAsMatch(reader: Reader, tokens: SyntaxNode): SyntaxNode[] | undefined {
  const { parser } = reader
  const [first, second] = tokens.children.filter(({ type }) => type === ',')
  if (!first) return undefined

  const value = reader.parsable(tokens.start + 1, first.start)
  const arm = reader.parsable(first.end, second?.start ?? tokens.end - 1)
  const match = parseExpression(
    parser,
    `match ${value}{${arm}\n=>0}`,
    tokens.start - 'match'.length,
  )
  const more = second ? parseAsList(reader, { ...tokens, start: second.start }) : []
  return match && more && [match, ...more]
}
