/** Lambdas that an assignment gives a name. */
import type { SymbolIndex } from '../../facts.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import type { TermId } from '../detail.ts'
import { readExpression, readNamedLambda } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { argumentsOf } from './syntax.ts'
import type { Slot } from './targets.ts'
import { valueTerm } from './values.ts'

/** Declares `name = lambda: …` and `name = wrap(lambda: …)`. */
export function declareInlineFunction(
  reader: FileReader,
  { variable, name, home }: Slot,
  value: SyntaxNode,
  whole: SyntaxNode,
  scope: Scope,
): SymbolIndex | undefined {
  const isMember = home.kind === 'class'
  const isWrapped = scope.kind !== 'function' && wrapsOneLambda(value)
  if (value.type !== 'lambda' && !isWrapped) return undefined

  const valueKind = isMember ? 'field' : 'variable'
  const functionKind = isMember ? 'method' : 'function'
  const index = reader.addSymbol(isWrapped ? valueKind : functionKind, name, whole, scope, home)
  reader.facts.symbols[index][isWrapped ? 'wrapsFunction' : 'hasBody'] = true
  reader.lambdas.set(isWrapped ? argumentsOf(value).find(isLambda)! : value, index)
  variable.symbol ??= index
  return index
}

const isLambda = ({ type }: SyntaxNode): boolean => type === 'lambda'

function wrapsOneLambda(value: SyntaxNode): boolean {
  return value.type === 'call' && argumentsOf(value).filter(isLambda).length === 1
}

export function readInlineFunction(
  reader: FileReader,
  value: SyntaxNode,
  symbol: SymbolIndex,
  scope: Scope,
): TermId {
  if (value.type === 'lambda') {
    readNamedLambda(reader, value, scope, symbol)
    return reader.terms.add(['definition', symbol])
  }

  const { caller } = scope
  scope.caller = symbol
  readExpression(reader, value, scope)
  scope.caller = caller
  return reader.terms.add(['wrapper', symbol, valueTerm(reader, value, scope)])
}
