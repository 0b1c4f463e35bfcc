/** Walks expressions. Each gives the step that computes its type, if the text states one. */
import { NO_SYMBOL } from '../../facts.ts'
import { childByField, childByType, type SyntaxNode } from '../../tree-sitter/index.ts'
import { NO_STEP, type StepIndex, type WrittenType } from '../detail.ts'
import { addAnnotations } from './annotations.ts'
import { attributeAt } from './attributes.ts'
import { readIf, readLoop, readMatch } from './branches.ts'
import { calledMember, readCall, readMethodCall, readStructLiteral } from './calls.ts'
import { readClosure } from './functions.ts'
import { readExpressionMacro } from './macros.ts'
import { bindPattern, CAPITALIZED } from './patterns.ts'
import type { Reader } from './reader.ts'
import { readBlock } from './statements.ts'
import { borrowed, derived, typedValue, valueOfType } from './steps.ts'
import { pathOf } from './types.ts'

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
      return derived(reader, 'try', left)
    case 'await_expression':
      return derived(reader, 'await', left)
    case 'type_cast_expression':
      return typedValue(reader, childByField(node, 'type')!)
    default:
      readExpression(reader, node.children[2])
      return NO_STEP
  }
}

function readOperand(reader: Reader, node: SyntaxNode): StepIndex {
  switch (node.type) {
    case 'self':
    case 'identifier':
      return reader.locals.get(reader.name(node))?.value ?? readConstant(reader, node)
    case 'scoped_identifier':
      return readConstant(reader, node)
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
      const operand = readExpression(reader, node.children[1])
      return node.children[0].type === '*' ? derived(reader, 'dereference', operand) : NO_STEP
    }
    case 'string_literal':
      return reader.source[node.start] === '"' ? valueOfType(reader, STR) : NO_STEP
    default:
      readValueless(reader, node)
      return NO_STEP
  }
}

function readValueless(reader: Reader, node: SyntaxNode): void {
  switch (node.type) {
    case 'closure_expression':
      return readClosure(reader, node)
    case 'if_expression':
      return readIf(reader, node)
    case 'match_expression':
      return readMatch(reader, node)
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
    case 'generic_function':
    case 'inner_attribute_item':
      return
    default:
      for (const child of node.children) if (child.named) readExpression(reader, child)
  }
}

function readConstant(reader: Reader, node: SyntaxNode): StepIndex {
  const path = pathOf(reader, node)
  if (!path || !CAPITALIZED.test(path.names.at(-1)!)) return NO_STEP
  return reader.addStep({ kind: 'constant', path, scope: reader.place.scope })
}

function readBorrow(reader: Reader, node: SyntaxNode): StepIndex {
  const value = readExpression(reader, childByField(node, 'value')!)
  if (childByType(node, 'raw')) return NO_STEP
  return borrowed(reader, value, childByType(node, 'mutable_specifier') !== undefined)
}

function readField(reader: Reader, node: SyntaxNode, of: StepIndex): StepIndex {
  const field = node.children[2]
  const name = reader.name(field)
  const { method, scope } = reader.place
  if (node.children[0].type === 'self' && method !== NO_SYMBOL) {
    const { line, column, endColumn } = reader.span(field)
    reader.facts.fieldReads.push({ name, from: method, line, column, endColumn })
  }
  return of === NO_STEP ? NO_STEP : reader.addStep({ kind: 'field', of, name, scope })
}

/** `self.field = value` does not read the field. */
function readAssignment(reader: Reader, { children: [target, , value] }: SyntaxNode): void {
  readExpression(reader, target.type === 'field_expression' ? target.children[0] : target)
  readExpression(reader, value)
}

function readStrayAttribute(reader: Reader, { start, end }: SyntaxNode): void {
  addAnnotations(reader, { attributes: [attributeAt(reader, start, end)], after: start })
}
