import type { SymbolIndex, TypeUse } from '../../facts.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { isGenericParameter } from './generics.ts'
import type { Reader } from './reader.ts'
import { lastName, namesOf, pathOf } from './types.ts'

/** Records every named type inside a written type. */
export function addTypeUses(
  reader: Reader,
  node: SyntaxNode,
  role: TypeUse['role'],
  from: SymbolIndex,
): void {
  if (node.type === 'type_identifier' || node.type === 'scoped_type_identifier') {
    const names = namesOf(reader, node)
    const isNamed = names && names[0] !== '_' && !isGenericParameter(reader, names[0])
    if (isNamed) addTypeUse(reader, node, names, role, from)
    return
  }
  if (node.type === 'macro_invocation') return

  for (const child of node.children) {
    // The `Item` of `Iterator<Item = T>` is no use of a type.
    if (child.named && child.field !== 'name') addTypeUses(reader, child, role, from)
  }
}

export function addSupertype(reader: Reader, node: SyntaxNode, subtype: string): void {
  const path = pathOf(reader, node)
  if (!path) return

  addTypeUse(reader, node, path.names, 'supertype', reader.place.parent)
  reader.detail.typeUses.at(-1)!.subtype = subtype
}

function addTypeUse(
  reader: Reader,
  node: SyntaxNode,
  names: string[],
  role: TypeUse['role'],
  from: SymbolIndex,
): void {
  const { line, column, endColumn } = reader.span(lastName(node))
  reader.facts.typeUses.push({ name: names.at(-1)!, role, from, line, column, endColumn })
  reader.detail.typeUses.push({ names, scope: reader.place.scope })
}
