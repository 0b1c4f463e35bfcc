/** Walks expressions. Each gives the step that computes its type, if the text states one. */
import { NO_SYMBOL } from '../../facts.ts'
import {
  childByField,
  childByType,
  namedChildren,
  type SyntaxNode,
} from '../../tree-sitter/index.ts'
import { NO_STEP, type StepIndex, type WrittenType } from '../detail.ts'
import { addAnnotations } from './annotations.ts'
import { attributeAt } from './attributes.ts'
import { readIf, readLoop, readMatch } from './branches.ts'
import { calledMember, readCall, readMethodCall, readStructLiteral } from './calls.ts'
import { readAsyncBlock, readClosure } from './functions.ts'
import { readExpressionMacro } from './macros.ts'
import { bindPattern } from './patterns.ts'
import type { Reader } from './reader.ts'
import { readBlock } from './statements.ts'
import {
  addLoss,
  addReturn,
  borrowed,
  declared,
  derived,
  grouped,
  operation,
  tried,
  valueOfType,
  variableNamed,
} from './steps.ts'
import { lastName, pathOf, UNKNOWN, writtenType } from './types.ts'

const STR: WrittenType = { kind: 'reference', mutable: false, to: { kind: 'builtin', name: 'str' } }

export function readExpression(reader: Reader, node: SyntaxNode): StepIndex {
  // Chains such as `a.b().c()` and `a + b + c` nest as deep as they are long, so they get a loop.
  let chain: SyntaxNode[] | undefined
  let first = node
  for (let operand = leftOperand(first); operand; operand = leftOperand(first)) {
    ;(chain ??= []).push(first)
    first = operand
  }

  let value = readOperand(reader, first)
  for (let link = chain?.pop(); link; link = chain!.pop()) value = readLink(reader, link, value)
  return value
}

function leftOperand(node: SyntaxNode): SyntaxNode | undefined {
  switch (node.type) {
    case 'call_expression':
      return calledMember(node)?.children[0]
    case 'field_expression':
    case 'binary_expression':
    case 'try_expression':
    case 'await_expression':
    case 'index_expression':
    case 'type_cast_expression':
      return node.children[0]
    default:
      return undefined
  }
}

function readLink(reader: Reader, node: SyntaxNode, left: StepIndex): StepIndex {
  switch (node.type) {
    case 'call_expression':
      return readMethodCall(reader, node, left)
    case 'field_expression':
      return readField(reader, node, left)
    case 'try_expression':
      return tried(reader, left, node.children[1])
    case 'await_expression':
      return derived(reader, 'await', left, node.children[2])
    case 'type_cast_expression':
      return declared(reader, writtenType(reader, node.children[2]), node.children[1], left)
    default:
      return readOperation(reader, node, left)
  }
}

function readOperation(reader: Reader, { children }: SyntaxNode, left: StepIndex): StepIndex {
  const [, operator, operand] = children
  const right = readExpression(reader, operand)
  if (operator.type === '&&' || operator.type === '||') return NO_STEP
  if (operator.type !== '[') return operation(reader, operator.type, operator, left, right)
  const position = /^\d+$/.test(reader.text(operand)) && { position: reader.text(operand) }
  return reader.addStep({
    kind: 'operator',
    operator: '[]',
    of: left,
    right,
    ...position,
    at: reader.at(operator),
  })
}

function readOperand(reader: Reader, node: SyntaxNode): StepIndex {
  switch (node.type) {
    case 'self':
    case 'identifier':
      return variableNamed(reader, reader.name(node), node) ?? readConstant(reader, node)
    case 'scoped_identifier':
      return readConstant(reader, node)
    case 'generic_function':
      return readConstant(reader, node.children[0])
    case 'closure_expression':
      return readClosure(reader, node)
    case 'async_block':
      return readAsyncBlock(reader, node)
    case 'if_expression':
      return readIf(reader, node)
    case 'match_expression':
      return readMatch(reader, node)
    case 'tuple_expression':
      return grouped(reader, 'tuple', readParts(reader, node), node.children[0])
    case 'array_expression': {
      const parts = readParts(reader, node).slice(0, childByField(node, 'length') ? 1 : undefined)
      return grouped(reader, 'array', parts, node.children[0])
    }
    case 'range_expression':
      return readRange(reader, node)
    case 'call_expression':
      return readCall(reader, node)
    case 'struct_expression':
      return readStructLiteral(reader, node)
    case 'macro_invocation':
      return readExpressionMacro(reader, node)
    case 'block':
      return readBlock(reader, node)
    case 'unsafe_block':
    case 'parenthesized_expression':
      return readExpression(reader, node.children[1])
    case 'reference_expression':
      return readBorrow(reader, node)
    case 'unary_expression': {
      const [operator] = node.children
      const operand = readExpression(reader, node.children[1])
      if (operator.type === '*') return derived(reader, 'dereference', operand, operator)
      return operation(reader, operator.type, operator, operand)
    }
    case 'string_literal':
      return readString(reader, node)
    default:
      readValueless(reader, node)
      return NO_STEP
  }
}

function readValueless(reader: Reader, node: SyntaxNode): void {
  switch (node.type) {
    case 'return_expression':
    case 'break_expression':
    case 'continue_expression':
      return readExit(reader, node)
    case 'compound_assignment_expr':
      return void readOperation(reader, node, readExpression(reader, node.children[0]))
    case 'while_expression':
    case 'for_expression':
      return readLoop(reader, node)
    case 'let_condition': {
      const value = readExpression(reader, childByField(node, 'value')!)
      return bindPattern(reader, childByField(node, 'pattern')!, value, true)
    }
    case 'assignment_expression':
      return readAssignment(reader, node)
    case 'attribute_item':
      return readStrayAttribute(reader, node)
    case 'label':
    case 'inner_attribute_item':
      return
    default:
      for (const child of node.children) if (child.named) readExpression(reader, child)
  }
}

function readConstant(reader: Reader, node: SyntaxNode): StepIndex {
  const path = pathOf(reader, node)
  if (!path) return reader.source[node.start] === '$' ? valueOfType(reader, UNKNOWN) : NO_STEP
  const at = reader.at(lastName(node))
  return reader.addStep({ kind: 'constant', path, scope: reader.place.scope, at })
}

function readParts(reader: Reader, node: SyntaxNode): StepIndex[] {
  return namedChildren(node).flatMap((child) => {
    const value = readExpression(reader, child)
    return child.type === 'attribute_item' ? [] : value
  })
}

function readString(reader: Reader, node: SyntaxNode): StepIndex {
  if (reader.source[node.start] !== '"') return NO_STEP
  const text = /^"([^\s"\\]{1,64})"$/.exec(reader.text(node))?.[1]
  return reader.addStep({
    kind: 'typed',
    type: STR,
    scope: reader.place.scope,
    ...(text && { text }),
  })
}

function readRange(reader: Reader, node: SyntaxNode): StepIndex {
  const { children } = node
  const operator = children.findIndex(({ named }) => !named)
  const [hasStart, hasEnd] = [operator > 0, operator < children.length - 1]
  const open = hasEnd ? 'To' : 'Full'
  const closed = hasEnd ? '' : 'From'
  const name = `Range${hasStart ? closed : open}${children[operator].type === '..' ? '' : 'Inclusive'}`
  return reader.addStep({ kind: 'range', name, parts: readParts(reader, node) })
}

function readExit(reader: Reader, node: SyntaxNode): void {
  const value = readParts(reader, node).at(-1) ?? NO_STEP
  if (node.type === 'return_expression') addReturn(reader, value, node.children[0])
  else addLoss(reader, value, node.children[0])
  reader.locals.exit()
}

function readBorrow(reader: Reader, node: SyntaxNode): StepIndex {
  const value = readExpression(reader, childByField(node, 'value')!)
  if (childByType(node, 'raw')) return NO_STEP
  return borrowed(reader, value, childByType(node, 'mutable_specifier') !== undefined)
}

function readField(reader: Reader, node: SyntaxNode, of: StepIndex, isRead = true): StepIndex {
  const field = node.children[2]
  const name = reader.name(field)
  const { method, scope } = reader.place
  if (isRead && node.children[0].type === 'self' && method !== NO_SYMBOL) {
    const { line, column, endColumn } = reader.span(field)
    reader.facts.fieldReads.push({ name, from: method, line, column, endColumn })
  }
  return of === NO_STEP
    ? NO_STEP
    : reader.addStep({ kind: 'field', of, name, scope, at: reader.at(field) })
}

/** `self.field = value` does not read the field. */
function readAssignment(reader: Reader, { children }: SyntaxNode): void {
  const [target, operator, value] = children
  const into =
    target.type === 'field_expression'
      ? readField(reader, target, readExpression(reader, target.children[0]), false)
      : readExpression(reader, target)
  const of = readExpression(reader, value)
  if (into !== NO_STEP) reader.addStep({ kind: 'assign', of, into, at: reader.at(operator) })
  else if (reader.text(target) !== '_') addLoss(reader, of, operator)
}

function readStrayAttribute(reader: Reader, { start, end }: SyntaxNode): void {
  addAnnotations(reader, { attributes: [attributeAt(reader, start, end)], after: start })
}
