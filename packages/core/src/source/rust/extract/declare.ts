import type { Annotation, SourceSymbol, SymbolIndex, SymbolKind } from '../../facts.ts'
import { isTestCondition } from '../../test-code.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { Item, Visibility } from '../detail.ts'
import { conditionsOf, decoratorsOf, withConditions } from './attributes.ts'
import { addDoc, commentsBetween } from './comments.ts'
import type { Place, Preamble, Reader } from './reader.ts'

const TEST_ATTRIBUTE = /(?:^|::)(?:test|rstest|test_case|\w+_test)$/

/** Adds the symbol for a declaration, and ties its comments and attributes to it. */
export function addSymbol(
  reader: Reader,
  node: SyntaxNode,
  kind: SymbolKind,
  preamble: Preamble,
  name = childByField(node, 'name')!,
): SymbolIndex {
  const { lines, place } = reader
  const start = preamble.attributes[0]?.start ?? node.start
  const startLine = lines.line(start)
  const { line, column, endColumn } = reader.span(name)
  const symbol: SourceSymbol = {
    name: reader.name(name),
    kind,
    parent: place.parent,
    line,
    column,
    endColumn,
    startLine,
    startColumn: lines.column(start, startLine),
    endLine: lines.line(node.end - 1),
  }

  const conditions = conditionsUnder(place, preamble)
  if (conditions.length > 0) symbol.conditions = conditions
  if (preamble.attributes.length > 0) symbol.decorators = decoratorsOf(preamble.attributes)
  if (place.owner) symbol.owner = place.owner.name
  if (place.owner?.isTrait || visibilityOf(reader, node)) symbol.exported = true

  const index = reader.facts.symbols.push(symbol) - 1
  preamble.annotated = { symbol: index, test: testOf(symbol, preamble) }
  if (!place.inMacro) {
    const comments = commentsBetween(reader, preamble.after, node.start)
    for (const comment of comments) reader.annotatedByComment.set(comment.start, preamble.annotated)
    addDoc(reader, symbol, comments)
  }
  return index
}

/** Adds the symbol for an arm of a macro, or for a call of one among items. No annotation counts on it. */
export function addMacroSymbol(
  reader: Reader,
  macro: string,
  node: SyntaxNode,
  name: SyntaxNode,
): SymbolIndex {
  const preamble = { attributes: [], after: node.start }
  const index = reader.within({ inMacro: true, owner: undefined }, () =>
    addSymbol(reader, node, 'macro', preamble, name),
  )
  reader.facts.symbols[index].name = `${macro}!`
  return index
}

/** Adds the item that other code finds by name. */
export function addItem(
  reader: Reader,
  node: SyntaxNode,
  kind: Item['kind'],
  symbol: SymbolIndex,
  preamble: Preamble,
): Item {
  const name = reader.name(childByField(node, 'name')!)
  const item: Item = { kind, name, scope: reader.place.scope, symbol }
  const visibility = visibilityOf(reader, node)
  if (visibility) item.visibility = visibility
  if (conditionsOf(preamble.attributes).length > 0) item.conditional = true

  reader.detail.outline.items.push(item)
  return item
}

/** The place inside a declaration. */
export function inside(reader: Reader, symbol: SymbolIndex): Partial<Place> {
  const { conditions = [] } = reader.facts.symbols[symbol]
  return { parent: symbol, caller: symbol, conditions, owner: undefined }
}

export function conditionsUnder({ conditions }: Place, { attributes }: Preamble): string[] {
  return attributes.length > 0 ? withConditions(conditions, attributes) : conditions
}

export function isTestOnly({ place }: Reader, preamble: Preamble): boolean {
  return conditionsUnder(place, preamble).some(isTestCondition)
}

export function visibilityOf(reader: Reader, node: SyntaxNode): Visibility | undefined {
  const modifier = childByType(node, 'visibility_modifier')
  return modifier && visibility(reader.text(modifier))
}

export function visibility(modifier: string): Visibility | undefined {
  if (modifier === 'pub') return 'public'
  if (/\(\s*self\s*\)/.test(modifier)) return undefined
  return /\(\s*super\s*\)/.test(modifier) ? 'super' : 'crate'
}

function testOf(symbol: SourceSymbol, { attributes }: Preamble): Annotation['test'] {
  const isTest = attributes.some(({ name }) => name !== 'sage::test' && TEST_ATTRIBUTE.test(name))
  if (!isTest || symbol.kind !== 'function') return undefined

  const { name, startLine, endLine } = symbol
  const skipped = attributes.some((attribute) => attribute.name === 'ignore')
  return { name, startLine, endLine, skipped }
}
