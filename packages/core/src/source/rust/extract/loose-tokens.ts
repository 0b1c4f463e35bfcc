/** The tokens of a macro with a syntax of its own, such as `json!` or `select!`. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { ANY_TRAIT, NO_STEP } from '../detail.ts'
import type { PathCall } from '../detail.ts'
import { addSite } from './calls.ts'
import { addMacroCall } from './macro-shapes.ts'
import { CAPITALIZED } from './patterns.ts'
import type { Reader } from './reader.ts'
import { addLoss, addUse, variableNamed } from './steps.ts'

/** Keeps whatever is shaped like a call. The macro may mean something else, so none resolves. */
export function readLooseTokens(reader: Reader, { children: tokens }: SyntaxNode): void {
  tokens.forEach((token, at) => {
    if (token.type === 'token_tree') {
      if (tokens[at - 1].type !== '#') readLooseTokens(reader, token)
    } else if (isCalled(reader, tokens, at)) {
      addLooseCall(reader, tokens, at)
    } else if (
      token.type === 'identifier' &&
      tokens[at + 1].type === '!' &&
      tokens[at + 2]?.type === 'token_tree'
    ) {
      addMacroCall(reader, token, tokens[at + 2], true)
    } else if (
      (token.type === 'identifier' || token.type === 'self') &&
      tokens[at - 1].type !== '.'
    ) {
      const value = variableNamed(reader, reader.name(token), token) ?? NO_STEP
      // What stands before a dot is rarely the value that the macro takes.
      if (tokens[at + 1].type !== '.') addUse(reader, ANY_TRAIT, value, token, false)
      addLoss(reader, value, token)
    }
  })
}

function isCalled(reader: Reader, tokens: readonly SyntaxNode[], at: number): boolean {
  return (
    tokens[at].type === 'identifier' &&
    reader.source[tokens[at + 1].start] === '(' &&
    tokens[at - 1].type !== 'fn' &&
    !CAPITALIZED.test(reader.name(tokens[at])) &&
    !/^(?:in|else|move)$/.test(reader.text(tokens[at]))
  )
}

function addLooseCall(reader: Reader, tokens: readonly SyntaxNode[], at: number): void {
  const { scope } = reader.place
  const offset = tokens[at].start
  const isMethod = tokens[at - 1].type === '.'
  if (!isMethod && reader.locals.get(reader.name(tokens[at]))) return

  const site = addSite(reader, tokens[at], 'call')
  if (isMethod) {
    if (tokens[at - 2].type === 'self') reader.facts.calls[site].onSelf = true
    reader.addStep({ kind: 'method', site, offset, scope, of: NO_STEP })
    return
  }

  const names: string[] = []
  for (let before = at - 1; tokens[before]?.type === '::'; before -= 2) {
    names.unshift(reader.name(tokens[before - 1]))
  }
  const step: PathCall = { kind: 'call', site, offset, scope, doubtful: true }
  if (reader.place.arm) step.unhygienic = true
  if (names.length > 0) step.qualifier = { kind: 'path', names }
  reader.addStep(step)
}
