/** `define_kind_symbols! { … }`, the one macro whose structs and enums count as declared. */
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { addAnnotations } from './annotations.ts'
import { attributeAt } from './attributes.ts'
import { addItem, addSymbol } from './declare.ts'
import type { Preamble, Reader } from './reader.ts'

export function readKindSymbols(reader: Reader, { children: tokens }: SyntaxNode): void {
  let preamble: Preamble = { attributes: [], after: tokens[0].end }
  let modifier: SyntaxNode | undefined

  for (let at = 1; at < tokens.length - 1; at++) {
    const token = tokens[at]
    const next = tokens[at + 1]
    if (token.type === '#' && next.type === 'token_tree') {
      preamble.attributes.push(attributeAt(reader, token.start, next.end))
      at++
    } else if (token.type === 'pub') {
      const last = next.type === 'token_tree' ? tokens[++at] : token
      modifier = { ...token, type: 'visibility_modifier', end: last.end }
    } else {
      if (token.type === 'struct' || token.type === 'enum') {
        declare(reader, token.type, declarationAt(reader, tokens, at, modifier), preamble)
      }
      preamble = { attributes: [], after: token.end }
      modifier = undefined
    }
  }
}

/** The node that the grammar would have made, as far as its name and extent go. */
function declarationAt(
  { source }: Reader,
  tokens: readonly SyntaxNode[],
  at: number,
  modifier?: SyntaxNode,
): SyntaxNode {
  const name = { ...tokens[at + 1], field: 'name' }
  let last = at + 1
  while (last < tokens.length - 1 && !'{;'.includes(source[tokens[last].start])) last++

  const { start } = modifier ?? tokens[at]
  const children = modifier ? [modifier, name] : [name]
  return { ...tokens[at], start, end: tokens[last].end, children }
}

function declare(
  reader: Reader,
  kind: 'struct' | 'enum',
  node: SyntaxNode,
  preamble: Preamble,
): void {
  const symbol = addSymbol(reader, node, kind, preamble)
  addItem(reader, node, kind, symbol, preamble).inner = reader.addScope('members')
  addAnnotations(reader, preamble)
}
