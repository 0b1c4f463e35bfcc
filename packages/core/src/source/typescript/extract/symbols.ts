import type * as ast from 'oxc-parser'
import { NO_SYMBOL, type SourceSymbol, type SymbolIndex, type SymbolKind } from '../../facts.ts'
import type { Context, Declared, FileState } from './context.ts'
import type { Binding } from './scope.ts'

export function addSymbol(context: Context, declared: Declared, kind: SymbolKind): SymbolIndex {
  const { facts, lines } = context.file
  const { line, column, endColumn } = lines.span(declared.id.start, declared.id.end)
  const start = lines.span(declared.start, declared.start)

  const symbol: SourceSymbol = {
    name: declared.name,
    kind,
    line,
    column,
    endColumn,
    parent: context.parent,
    startLine: start.line,
    startColumn: start.column,
    endLine: lines.line(declared.end - 1),
  }
  if (declared.owner !== undefined) symbol.owner = declared.owner
  if (declared.exported) symbol.exported = true
  if (declared.static) symbol.static = true

  const index = facts.symbols.push(symbol) - 1
  attachDoc(context.file, index, declared.start)
  if (declared.afterDecorators) attachDoc(context.file, index, declared.afterDecorators)
  return index
}

/** Makes a later overload part of the first one's symbol, which the implementation then names. */
export function extendSymbol(
  file: FileState,
  index: SymbolIndex,
  declared: Declared,
  isImplementation: boolean,
): void {
  const symbol = file.facts.symbols[index]
  if (isImplementation) Object.assign(symbol, file.lines.span(declared.id.start, declared.id.end))
  symbol.endLine = file.lines.line(declared.end - 1)
  attachDoc(file, index, declared.start)
}

function attachDoc(file: FileState, index: SymbolIndex, start: number): void {
  const doc = file.comments.attach(start, index)
  const symbol = file.facts.symbols[index]
  if (!doc || symbol.doc !== undefined) return

  if (doc.text) symbol.doc = doc.text
  symbol.docLine = doc.line
}

/** For a symbol whose code runs where it is written. At the top of a file there is none. */
export function markInline(index: SymbolIndex, { file, callable, timing }: Context): void {
  if (callable === NO_SYMBOL) return
  file.facts.symbols[index].inline = true
  if (!timing) file.inlineSymbols.set(index, callable)
}

export function markPassed(index: SymbolIndex, { file, timing }: Context): void {
  if (timing !== 'later') file.facts.symbols[index].passed = true
}

export function bindSymbol(binding: Binding, symbol: SymbolIndex | undefined): void {
  if (symbol !== undefined) (binding.symbols ??= []).push(symbol)
}

export function nameOf(context: Context, index: SymbolIndex | undefined): string | undefined {
  if (index === undefined || index === NO_SYMBOL) return undefined
  return context.file.facts.symbols[index].name
}

/** The owner of what is declared directly inside a namespace. */
function namespaceOwner(context: Context): string | undefined {
  const parent = context.file.facts.symbols[context.parent] as SourceSymbol | undefined
  return parent?.kind === 'namespace' ? parent.name : undefined
}

export function declaredBy(
  context: Context,
  id: ast.Span & { name: string },
  start: number,
  end: number,
): Declared {
  return { name: id.name, id, start, end, owner: namespaceOwner(context) }
}

/** Names what a file exports by default without a name, at the word `default`. */
export function defaultName(statement: ast.Node, context: Context): ast.Span & { name: string } {
  const start = context.file.text.indexOf('default', statement.start)
  return { name: 'default', start, end: start + 'default'.length }
}
