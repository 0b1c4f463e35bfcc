import { NO_SYMBOL } from '../../facts.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { WrittenType } from '../detail.ts'
import { readConditionalPaths, stringValue } from './attributes.ts'
import { readDataType } from './data-types.ts'
import { addItem, addSymbol, conditionsUnder, inside, isTestOnly } from './declare.ts'
import { readFunction } from './functions.ts'
import { addBounds, readGenerics } from './generics.ts'
import { readMacroDefinition } from './macro-rules.ts'
import type { Preamble, Reader } from './reader.ts'
import { valueOfType } from './steps.ts'
import { addSupertype } from './type-uses.ts'
import { writtenType } from './types.ts'
import { readExternCrate, readUse } from './uses.ts'

type ItemReader = (reader: Reader, node: SyntaxNode, preamble: Preamble) => void

export const ITEM_READERS = new Map<string, ItemReader>([
  ['function_item', readFunction],
  ['function_signature_item', readFunction],
  ['struct_item', readDataType],
  ['union_item', readDataType],
  ['enum_item', readDataType],
  ['trait_item', readTrait],
  ['impl_item', readImpl],
  ['type_item', readAlias],
  ['associated_type', readAlias],
  ['const_item', readConstant],
  ['static_item', readConstant],
  ['mod_item', readModule],
  ['foreign_mod_item', readExternBlock],
  ['use_declaration', readUse],
  ['extern_crate_declaration', readExternCrate],
  ['macro_definition', readMacroDefinition],
])

function readModule(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const symbol = addSymbol(reader, node, 'module', preamble)
  const item = addItem(reader, node, 'module', symbol, preamble)
  const path = stringValue(preamble.attributes, 'path')
  const conditionalPaths = readConditionalPaths(reader, preamble.attributes)
  if (path !== undefined) item.path = path
  if (preamble.attributes.some(({ name }) => name === 'macro_use')) item.macroUse = true
  if (conditionalPaths.length > 0) item.conditionalPaths = conditionalPaths

  const body = childByField(node, 'body')
  if (!body) {
    const words = reader.span(childByField(node, 'name')!)
    reader.facts.imports.push({ ...words, name: item.name, names: [], declaresModule: true })
    if (isTestOnly(reader, preamble)) item.testOnly = true
    reader.detail.imports.push({ item: reader.detail.outline.items.length - 1 })
    return
  }

  const modules = [...reader.place.modules, item.name]
  item.inner = reader.addScope('module')
  reader.moduleBodies.push({ body, modules })
  reader.within({ ...inside(reader, symbol), scope: item.inner, modules }, () => {
    reader.walker.readStatements(reader, body)
  })
}

function readTrait(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const symbol = addSymbol(reader, node, 'trait', preamble)
  const item = addItem(reader, node, 'trait', symbol, preamble)
  const owner = { name: item.name, isTrait: true }
  item.inner = reader.addScope('members')

  reader.within({ ...inside(reader, symbol), scope: item.inner, owner }, () => {
    const supertraits = childByField(node, 'bounds')
    addBounds(reader, 'Self', supertraits)
    readGenerics(reader, node)
    for (const bound of supertraits?.children ?? []) addSupertype(reader, bound, item.name)
    readBody(reader, node)
  })
}

function readImpl(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  if (childByType(node, '!')) return

  const typeNode = childByField(node, 'type')!
  const traitNode = childByField(node, 'trait')
  const type = writtenType(reader, typeNode)
  const trait = traitNode && writtenType(reader, traitNode)
  const owner = { name: ownerName(type) ?? reader.text(typeNode), isTrait: trait !== undefined }
  const conditions = conditionsUnder(reader.place, preamble)

  reader.within({ scope: reader.addScope('members'), owner, conditions }, () => {
    reader.scope.impl = { type }
    if (trait) reader.scope.impl.trait = trait.kind === 'path' ? trait : { kind: 'path', names: [] }
    readGenerics(reader, node)
    if (traitNode) addSupertype(reader, traitNode, owner.name)
    readBody(reader, node)
  })
}

function ownerName(type: WrittenType): string | undefined {
  if (type.kind === 'reference') return ownerName(type.to)
  if (type.kind === 'abstract') return type.traits[0]?.names.at(-1)
  return type.kind === 'path' ? type.names.at(-1) : undefined
}

function readExternBlock(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const conditions = conditionsUnder(reader.place, preamble)
  reader.within({ conditions }, () => readBody(reader, node))
}

function readBody(reader: Reader, node: SyntaxNode): void {
  const body = childByField(node, 'body')
  if (body) reader.walker.readStatements(reader, body)
}

function readAlias(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const symbol = addSymbol(reader, node, 'type alias', preamble)
  const item = addItem(reader, node, 'alias', symbol, preamble)
  const type = childByField(node, 'type')
  if (type) item.type = writtenType(reader, type)

  item.inner = reader.addScope('signature')
  reader.within({ scope: item.inner }, () => readGenerics(reader, node))
}

function readConstant(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const symbol = addSymbol(reader, node, 'variable', preamble)
  const item = addItem(reader, node, 'value', symbol, preamble)
  item.type = writtenType(reader, childByField(node, 'type')!)
  if (reader.place.owner) reader.facts.symbols[symbol].static = true

  const value = childByField(node, 'value')
  const { caller } = reader.place
  const isInCallable = reader.facts.symbols[caller]?.hasBody
  const place = { ...inside(reader, symbol), method: NO_SYMBOL, ...(isInCallable && { caller }) }
  if (node.type === 'static_item') item.static = true
  if (!value) return
  reader.within(place, () =>
    reader.inCode('initializer', symbol, node, () => {
      const into = valueOfType(reader, item.type!)
      const of = reader.walker.readExpression(reader, value)
      reader.addStep({ kind: 'return', of, into, at: reader.at(childByField(node, 'name')!) })
    }),
  )
}
