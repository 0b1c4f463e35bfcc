/** Macros are never expanded. The grammar leaves their arguments as tokens. */
import { NO_SYMBOL } from '../../facts.ts'
import { childByField, childByType, namedChildren } from '../../tree-sitter/index.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP } from '../detail.ts'
import type { StepIndex, WrittenType } from '../detail.ts'
import { readKindSymbols } from './kind-symbols.ts'
import { readLooseTokens } from './loose-tokens.ts'
import { parseExpression } from './parse.ts'
import type { Reader } from './reader.ts'
import { addRead } from './reads.ts'
import { valueOfType, derived } from './steps.ts'
import { lastName } from './types.ts'

/** Macros that treat their arguments as text or syntax, and never run them. */
export const QUOTING = /^(?:stringify|concat|cfg|asm|global_asm|(?:\w+_)?quote(?:_\w+)?)$/
/** Macros that take an expression and then a pattern. */
const MATCHING = /^(?:\w+_)?matches$/
/** Each level parses all the levels inside it again. */
const MOST_NESTED = 32
const FUNCTION = /\bfn\s+(\w+)/g

const RESULTS = new Map<string, WrittenType>([
  ['vec', { kind: 'builtin', name: 'Vec', args: [{ kind: 'unknown' }] }],
  ['format', { kind: 'builtin', name: 'String' }],
])

export function readExpressionMacro(reader: Reader, node: SyntaxNode): StepIndex {
  const { name, tokens } = recordCall(reader, node)
  if (!reader.place.inMacro && nestsTooDeeply(tokens)) {
    throw new RangeError('too many nested macros')
  }

  const isWorthParsing = !QUOTING.test(name) && tokens.children.some(mayHoldFacts)
  const first = isWorthParsing
    ? reader.within({ inMacro: true }, () => readArguments(reader, name, tokens))
    : NO_STEP

  forgetRebound(reader, tokens)
  if (name === 'try') return derived(reader, 'try', first)
  const result = RESULTS.get(name)
  return result ? valueOfType(reader, result) : NO_STEP
}

/** What a macro among items seems to define hides glob imports, but is never a call's target. */
export function readItemMacro(reader: Reader, node: SyntaxNode): void {
  const { name, tokens } = recordCall(reader, node)
  if (name === 'define_kind_symbols') return readKindSymbols(reader, tokens)
  if (name === 'include' && tokens.children[1].type === 'string_literal') {
    return readInclude(reader, tokens.children[1])
  }

  if (!QUOTING.test(name)) readLooseTokens(reader, tokens)
  addMacroFunctions(reader, tokens)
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

export function readMacroDefinition(reader: Reader, node: SyntaxNode): void {
  reader.macroBodies.push(node)
  reader.macroNames.add(reader.name(childByField(node, 'name')!))
  addMacroFunctions(reader, node)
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

/** A call needs brackets, and a field read needs `self`. */
function mayHoldFacts({ type }: SyntaxNode): boolean {
  return type === 'token_tree' || type === 'self'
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

function addMacroFunctions(reader: Reader, node: SyntaxNode): void {
  for (const [, name] of reader.text(node).matchAll(FUNCTION)) {
    reader.detail.outline.macroFunctions.push(name)
  }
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

/** Returns the value of the first argument. */
function readArguments(reader: Reader, name: string, tokens: SyntaxNode): StepIndex {
  const parsed = MATCHING.test(name) ? parseAsMatch(reader, tokens) : parseAsList(reader, tokens)
  if (!parsed) {
    readLooseTokens(reader, tokens)
    return NO_STEP
  }
  return parsed.map((argument) => reader.walker.readExpression(reader, argument))[0] ?? NO_STEP
}

/** An array's syntax fits both `a, b` and `a; n`. */
function parseAsList(reader: Reader, { start, end }: SyntaxNode): SyntaxNode[] | undefined {
  const text = `[${reader.source.slice(start + 1, end - 1)}]`
  const array = parseExpression(reader.parser, text, start)
  return array && namedChildren(array)
}

/** Reads `(value, pattern if guard, more…)` as a `match` with one arm, and then a list. */
function parseAsMatch(reader: Reader, tokens: SyntaxNode): SyntaxNode[] | undefined {
  const { source, parser } = reader
  const [first, second] = tokens.children.filter(({ type }) => type === ',')
  if (!first) return undefined

  const value = source.slice(tokens.start + 1, first.start)
  const arm = source.slice(first.end, second?.start ?? tokens.end - 1)
  const match = parseExpression(
    parser,
    `match ${value}{${arm}\n=>0}`,
    tokens.start - 'match'.length,
  )
  const more = second ? parseAsList(reader, { ...tokens, start: second.start }) : []
  return match && more && [match, ...more]
}
