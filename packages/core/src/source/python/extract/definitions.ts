/** What `def` and `class` share: decorators and type parameters. */
import type { SymbolIndex } from '../../facts.ts'
import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { UNKNOWN_TERM } from '../detail.ts'
import { addCallSite } from './calls.ts'
import { readExpression, readWithoutReads } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { marksSkipped } from './tests.ts'

export interface Definition {
  /** With its decorators. */
  whole: SyntaxNode
  node: SyntaxNode
  name: SyntaxNode
  body: SyntaxNode
  /** The expression after each `@`. */
  decorators: SyntaxNode[]
}

export function definitionAt(whole: SyntaxNode): Definition {
  const isDecorated = whole.type === 'decorated_definition'
  const node = isDecorated ? childByField(whole, 'definition')! : whole
  return {
    whole,
    node,
    name: childByField(node, 'name')!,
    body: childByField(node, 'body')!,
    decorators: isDecorated ? whole.children.slice(0, -1).map(({ children }) => children[1]) : [],
  }
}

/** Decorators are called where the definition stands, not when the function runs. */
export function readDecorators(
  reader: FileReader,
  { whole, decorators }: Definition,
  symbol: SymbolIndex,
  scope: Scope,
): void {
  if (decorators.length === 0) return
  for (const part of whole.children) reader.declarations.set(part.start, symbol)
  reader.facts.symbols[symbol].decorators = decorators.flatMap(
    (it) => exportedName(reader, it) || [],
  )

  for (const decorator of decorators) {
    const isCall = decorator.type === 'call'
    if (!isCall) addCallSite(reader, decorator, 'call', scope)
    if (isCall) readExpression(reader, decorator, scope)
    else readWithoutReads(reader, decorator, scope)
    if (marksSkipped(reader, decorator)) reader.skipped.add(symbol)
  }
}

function exportedName(reader: FileReader, decorator: SyntaxNode): string {
  const name = reader.lastName(decorator)
  const callee = decorator.type === 'call' ? decorator.children[0] : decorator
  return (callee.type === 'identifier' && reader.importedNames.get(name)) || name
}

/** The scope that holds the `T` of `def f[T]()`, or else the scope around the definition. */
export function signatureScope(reader: FileReader, { node }: Definition, outer: Scope): Scope {
  const names = typeParametersOf(node)
  if (names.length === 0) return outer

  const scope = reader.openScope('type parameters', outer)
  for (const name of names) reader.bind(name, UNKNOWN_TERM, scope)
  return scope
}

export function typeParametersOf(definition: SyntaxNode): SyntaxNode[] {
  const parameters = childByField(definition, 'type_parameters')
  return (parameters ? namedChildren(parameters) : []).map((parameter) => {
    let name = parameter
    while (name.children.length > 0) name = namedChildren(name)[0] ?? name.children[0]
    return name
  })
}
