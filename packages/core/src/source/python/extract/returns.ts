/** `return`, and the factories that it reveals. */
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { isCapitalized } from '../standard-names.ts'
import { readExpression } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { argumentsOf, argumentValue, withoutParentheses } from './syntax.ts'
import { valueTerm } from './values.ts'

export function readReturn(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  if (node.children.length < 2) return
  const value = withoutParentheses(node.children[1])
  readExpression(reader, value, scope)
  scope.returned?.push(valueTerm(reader, value, scope))
  if (scope.kind === 'function') markFactory(reader, value, scope)
}

/** A factory returns an instance of its own class, or its own closures under names. */
function markFactory(reader: FileReader, value: SyntaxNode, scope: Scope): void {
  const { symbols } = reader.facts
  const made =
    value.type === 'call' ? scope.variables.get(reader.text(value.children[0])) : undefined
  if (made?.symbol !== undefined && symbols[made.symbol].kind === 'class') {
    symbols[scope.symbol].factory = true
  }

  for (const entry of recordEntries(reader, value)) {
    const name = argumentValue(entry)
    const index =
      name.type === 'identifier' ? scope.variables.get(reader.text(name))?.symbol : undefined
    if (index === undefined || !symbols[index].hasBody) continue

    symbols[scope.symbol].factory = true
    symbols[index].owner = symbols[scope.symbol].name
    symbols[index].exported = true
    symbols[index].returned = true
  }
}

function recordEntries(reader: FileReader, value: SyntaxNode): SyntaxNode[] {
  if (value.type === 'dictionary') return namedChildren(value)
  if (value.type !== 'call') return []

  const name = reader.lastName(value)
  if (name !== 'dict' && !isCapitalized(name)) return []
  return argumentsOf(value).filter(({ type }) => type === 'keyword_argument')
}
