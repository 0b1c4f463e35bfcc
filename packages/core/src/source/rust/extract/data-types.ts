/** Structs, unions and enums. */
import type { TypeKind } from '../../facts.ts'
import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { Field, Visibility } from '../detail.ts'
import { derivesOf, eachWithPreamble } from './attributes.ts'
import { addItem, addSymbol, inside, visibility, visibilityOf } from './declare.ts'
import { readGenerics } from './generics.ts'
import type { Preamble, Reader } from './reader.ts'
import { addTypeUses } from './type-uses.ts'
import { writtenType } from './types.ts'

export function readDataType(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const kind = node.type.slice(0, -'_item'.length) as TypeKind
  const symbol = addSymbol(reader, node, kind, preamble)
  const item = addItem(reader, node, kind === 'enum' ? 'enum' : 'struct', symbol, preamble)
  const derives = derivesOf(preamble.attributes)
  if (derives.length > 0) item.derives = derives

  const body = childByField(node, 'body')
  const owner = { name: item.name, isTrait: false }
  item.inner = reader.addScope('members')
  reader.within({ ...inside(reader, symbol), scope: item.inner, owner }, () => {
    readGenerics(reader, node)
    if (body && kind === 'enum') readVariants(reader, body)
    else if (body) item.fields = readFields(reader, body, true)
  })
}

function readVariants(reader: Reader, list: SyntaxNode): void {
  eachWithPreamble(reader, list, (node, preamble) => {
    const item = addItem(reader, node, 'variant', reader.place.parent, preamble)
    const body = childByField(node, 'body')
    const discriminant = childByField(node, 'value')
    item.visibility = 'public'
    if (body) item.fields = readFields(reader, body, false)
    if (discriminant) reader.walker.readExpression(reader, discriminant)
  })
}

/** Only the named fields of a struct are symbols. */
function readFields(reader: Reader, list: SyntaxNode, ofStruct: boolean): Field[] {
  const fields: Field[] = []
  const add = (name: string, type: SyntaxNode, from: number, seenFrom?: Visibility): void => {
    fields.push({
      name,
      type: writtenType(reader, type),
      ...(seenFrom && { visibility: seenFrom }),
    })
    addTypeUses(reader, type, 'field', from)
  }

  let modifier: Visibility | undefined
  eachWithPreamble(reader, list, (node, preamble) => {
    const { parent } = reader.place
    if (node.type === 'visibility_modifier') {
      modifier = visibility(reader.text(node))
    } else if (node.type === 'field_declaration') {
      const name = reader.name(childByField(node, 'name')!)
      const from = ofStruct ? addSymbol(reader, node, 'field', preamble) : parent
      add(name, childByField(node, 'type')!, from, visibilityOf(reader, node))
    } else {
      add(String(fields.length), node, parent, modifier)
      modifier = undefined
    }
  })
  return fields
}
