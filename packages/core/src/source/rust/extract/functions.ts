import { NO_SYMBOL, type SymbolIndex } from '../../facts.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { type Item, NO_STEP, type Receiver, type StepIndex, type WrittenType } from '../detail.ts'
import { eachWithPreamble } from './attributes.ts'
import { addItem, addSymbol, inside } from './declare.ts'
import { hasGenerics, readGenerics } from './generics.ts'
import { Locals } from './locals.ts'
import { bindPattern } from './patterns.ts'
import type { Preamble, Reader } from './reader.ts'
import { addLoss, addReturn, parameterOf, valueOfType } from './steps.ts'
import { addTypeUses } from './type-uses.ts'
import { UNKNOWN, writtenType } from './types.ts'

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
    reader.inCode('function', index, node, () => {
      readSignature(reader, node, item)
      if (body) readBody(reader, body, item)
    })
  })
  reader.locals = outerLocals

  if (isMember && !item.receiver) symbol.static = true
}

function readBody(reader: Reader, body: SyntaxNode, { type }: Item): void {
  const returns = type ? valueOfType(reader, type) : NO_STEP
  reader.within({ returns, capturesBefore: 0 }, () => {
    const last = reader.walker.readExpression(reader, body)
    if (type) addReturn(reader, last, body.children.at(-2)!)
  })
}

function readSignature(reader: Reader, node: SyntaxNode, item: Item): void {
  eachWithPreamble(reader, childByField(node, 'parameters')!, (parameter) => {
    if (parameter.type === 'self_parameter') {
      bindSelf(reader, item, shorthandSelfType(parameter), parameter)
      return
    }

    const pattern = childByField(parameter, 'pattern')
    const typeNode = parameter.type === 'parameter' ? childByField(parameter, 'type')! : parameter
    const type = writtenType(reader, typeNode)
    addTypeUses(reader, typeNode, 'param', item.symbol)

    if (pattern?.type === 'self') {
      bindSelf(reader, item, type, pattern)
    } else {
      const position = (item.parameters ??= []).push(type) - (item.receiver ? 0 : 1)
      if (pattern && !item.bodiless) {
        bindPattern(reader, pattern, parameterOf(reader, type, pattern, position), false)
      }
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

function bindSelf(reader: Reader, item: Item, type: WrittenType, node: SyntaxNode): void {
  item.receiver = receiverOf(type)
  if (!item.bodiless) reader.locals.bind('self', { value: parameterOf(reader, type, node, 0) })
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
): { symbol: SymbolIndex; value: StepIndex } {
  const index = addSymbol(reader, node, 'function', preamble, childByField(node, 'pattern'))
  const { symbols } = reader.facts
  const { parent } = reader.place
  symbols[index].hasBody = true
  if (parent !== NO_SYMBOL) symbols[index].owner = symbols[parent].name

  const value = reader.within(inside(reader, index), () =>
    readClosure(reader, childByField(node, 'value')!, { symbol: index }),
  )
  return { symbol: index, value }
}

interface ClosureContext {
  symbol?: SymbolIndex
  /** The call that it is an argument of. */
  call?: { of: StepIndex; position: number }
}

export function readClosure(
  reader: Reader,
  node: SyntaxNode,
  { symbol, call }: ClosureContext = {},
): StepIndex {
  const result = childByField(node, 'return_type')
  const returns = result ? valueOfType(reader, writtenType(reader, result)) : NO_STEP

  const { start, end } = node
  reader.addStep({
    kind: 'enter',
    what: 'closure',
    symbol: symbol ?? NO_SYMBOL,
    start,
    end,
    ...(call && { call: call.of }),
  })
  return inClosure(reader, node, returns, () => {
    const parameters = childByField(node, 'parameters')!.children.filter(
      ({ named, type }) => named || type === '_',
    )
    for (const [index, parameter] of parameters.entries()) {
      const type = parameter.type === 'parameter' ? childByField(parameter, 'type') : undefined
      const pattern = type ? childByField(parameter, 'pattern')! : parameter
      const value =
        call && !type
          ? reader.addStep({ kind: 'given', ...call, index, at: reader.at(pattern) })
          : parameterOf(reader, type ? writtenType(reader, type) : UNKNOWN, pattern, index)
      bindPattern(reader, pattern, value, false)
      if (type && symbol !== undefined) addTypeUses(reader, type, 'param', symbol)
    }

    if (result && symbol !== undefined) addTypeUses(reader, result, 'return', symbol)
    const last = reader.walker.readExpression(reader, childByField(node, 'body')!)
    if (result) addReturn(reader, last, result)
    return reader.addStep({
      kind: 'closure',
      of: result ? NO_STEP : last,
      result: returns,
      arity: parameters.length,
    })
  })
}

export function readAsyncBlock(reader: Reader, node: SyntaxNode): StepIndex {
  inClosure(reader, node, NO_STEP, () => {
    addLoss(reader, reader.walker.readExpression(reader, node.children.at(-1)!), node.children[0])
  })
  return NO_STEP
}

function inClosure<Result>(
  reader: Reader,
  node: SyntaxNode,
  returns: StepIndex,
  read: () => Result,
): Result {
  const { locals } = reader
  const moves = childByType(node, 'move') !== undefined
  return locals.inBranch(
    () => reader.within({ returns, ...(moves && { capturesBefore: locals.region }) }, read),
    true,
  )
}
