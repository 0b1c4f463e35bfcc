import { NO_SYMBOL, type SymbolIndex } from '../../facts.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { type Item, NO_STEP, type Receiver, type WrittenType } from '../detail.ts'
import { eachWithPreamble } from './attributes.ts'
import { addItem, addSymbol, inside } from './declare.ts'
import { hasGenerics, readGenerics } from './generics.ts'
import { Locals } from './locals.ts'
import { bindPattern } from './patterns.ts'
import type { Preamble, Reader } from './reader.ts'
import { typedValue, valueOfType } from './steps.ts'
import { addTypeUses } from './type-uses.ts'
import { writtenType } from './types.ts'

const SELF: WrittenType = { kind: 'path', names: ['Self'] }

export function readFunction(reader: Reader, node: SyntaxNode, preamble: Preamble): void {
  const isMember = reader.place.owner !== undefined
  const index = addSymbol(reader, node, isMember ? 'method' : 'function', preamble)
  const symbol = reader.facts.symbols[index]
  const item = addItem(reader, node, 'function', index, preamble)
  const body = childByField(node, 'body')
  const modifiers = childByType(node, 'function_modifiers')

  if (body) symbol.hasBody = true
  else item.bodiless = true
  if (modifiers && childByType(modifiers, 'async')) item.async = true
  if (hasGenerics(node)) item.inner = reader.addScope('signature')

  const outerLocals = reader.locals
  const scope = item.inner ?? item.scope
  reader.locals = new Locals()
  reader.within({ ...inside(reader, index), scope, method: isMember ? index : NO_SYMBOL }, () => {
    if (item.inner) readGenerics(reader, node)
    readSignature(reader, node, item)
    if (body) reader.walker.readExpression(reader, body)
  })
  reader.locals = outerLocals

  if (isMember && !item.receiver) symbol.static = true
}

function readSignature(reader: Reader, node: SyntaxNode, item: Item): void {
  eachWithPreamble(reader, childByField(node, 'parameters')!, (parameter) => {
    if (parameter.type === 'self_parameter') {
      bindSelf(reader, item, shorthandSelfType(parameter))
      return
    }

    const pattern = childByField(parameter, 'pattern')
    const typeNode = parameter.type === 'parameter' ? childByField(parameter, 'type')! : parameter
    const type = writtenType(reader, typeNode)
    addTypeUses(reader, typeNode, 'param', item.symbol)

    if (pattern?.type === 'self') {
      bindSelf(reader, item, type)
    } else if (pattern) {
      bindPattern(reader, pattern, valueOfType(reader, type), false)
    }
  })

  const result = childByField(node, 'return_type')
  if (result) {
    item.type = writtenType(reader, result)
    addTypeUses(reader, result, 'return', item.symbol)
  }
}

function shorthandSelfType(parameter: SyntaxNode): WrittenType {
  if (!childByType(parameter, '&')) return SELF
  const mutable = childByType(parameter, 'mutable_specifier') !== undefined
  return { kind: 'reference', mutable, to: SELF }
}

function bindSelf(reader: Reader, item: Item, type: WrittenType): void {
  item.receiver = receiverOf(type)
  reader.locals.bind('self', { value: valueOfType(reader, type) })
}

function receiverOf(type: WrittenType): Receiver {
  const inner = type.kind === 'reference' ? type.to : type
  if (inner.kind === 'path' && /^(?:Box|Rc|Arc|Pin)$/.test(inner.names.at(-1)!)) return 'wrapped'
  if (type.kind !== 'reference') return 'value'
  return type.mutable ? 'mutable' : 'shared'
}

/** `let name = |…| …` declares a function. */
export function readNamedClosure(
  reader: Reader,
  node: SyntaxNode,
  preamble: Preamble,
): SymbolIndex {
  const index = addSymbol(reader, node, 'function', preamble, childByField(node, 'pattern'))
  const { symbols } = reader.facts
  const { parent } = reader.place
  symbols[index].hasBody = true
  if (parent !== NO_SYMBOL) symbols[index].owner = symbols[parent].name

  reader.within(inside(reader, index), () =>
    readClosure(reader, childByField(node, 'value')!, index),
  )
  return index
}

export function readClosure(reader: Reader, node: SyntaxNode, symbol = NO_SYMBOL): void {
  const mark = reader.locals.mark()
  for (const parameter of childByField(node, 'parameters')!.children) {
    const type = parameter.type === 'parameter' ? childByField(parameter, 'type') : undefined
    const pattern = type ? childByField(parameter, 'pattern')! : parameter
    bindPattern(reader, pattern, type ? typedValue(reader, type) : NO_STEP, false)
    if (type && symbol !== NO_SYMBOL) addTypeUses(reader, type, 'param', symbol)
  }

  const result = childByField(node, 'return_type')
  if (result && symbol !== NO_SYMBOL) addTypeUses(reader, result, 'return', symbol)
  reader.walker.readExpression(reader, childByField(node, 'body')!)
  reader.locals.release(mark)
}
