import {
  childByField,
  childByType,
  namedChildren,
  type SyntaxNode,
} from '../../tree-sitter/index.ts'
import { UNKNOWN_TERM } from '../detail.ts'
import { assign, readAssignment, readAugmentedAssignment, readTypeAlias } from './assignments.ts'
import { readClass } from './classes.ts'
import { definitionAt } from './definitions.ts'
import { readExportCall } from './exports.ts'
import { readExpression, readWithoutReads } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import { readFunction } from './functions.ts'
import { readImport, readImportFrom } from './imports.ts'
import { readMatch } from './match.ts'
import { readReturn } from './returns.ts'
import type { Scope } from './scope.ts'
import { withoutParentheses } from './syntax.ts'
import { targetLeaves } from './targets.ts'
import { valueTerm } from './values.ts'

/** This recurs only as deep as the code is indented. */
export function readBlock(reader: FileReader, block: SyntaxNode, scope: Scope): void {
  for (const child of block.children) {
    if (child.children.length > 0) readStatement(reader, child, scope)
  }
}

function readStatement(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  switch (node.type) {
    case 'expression_statement':
    case 'block':
    case 'else_clause':
    case 'while_statement':
    case 'try_statement':
    case 'finally_clause':
      return readBlock(reader, node, scope)
    case 'assignment':
      return readAssignment(reader, node, scope)
    case 'augmented_assignment':
      return readAugmentedAssignment(reader, node, scope)
    case 'function_definition':
    case 'class_definition':
    case 'decorated_definition': {
      const definition = definitionAt(node)
      const read = definition.node.type === 'class_definition' ? readClass : readFunction
      return read(reader, definition, scope)
    }
    case 'return_statement':
      return readReturn(reader, node, scope)
    case 'if_statement':
      return readIf(reader, node, scope)
    case 'for_statement':
      return readFor(reader, node, scope)
    case 'with_statement':
      return readWith(reader, node, scope)
    case 'except_clause':
      return readExcept(reader, node, scope)
    case 'match_statement':
      return readMatch(reader, node, scope)
    case 'import_statement':
      return readImport(reader, node, scope)
    case 'import_from_statement':
    case 'future_import_statement':
      return readImportFrom(reader, node, scope)
    case 'global_statement':
    case 'nonlocal_statement':
      return readOuterNames(reader, node, scope)
    case 'delete_statement':
      return readDelete(reader, node, scope)
    case 'type_alias_statement':
      return readTypeAlias(reader, node, scope)
    default:
      if (node.type === 'call' && scope.kind === 'module') readExportCall(reader, node)
      return readExpression(reader, node, scope)
  }
}

function readIf(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const wasTypeChecking = reader.typeChecking
  // After `if not TYPE_CHECKING:`, no later branch runs.
  let isPast = wasTypeChecking

  for (const branch of [node, ...node.children.filter(({ field }) => field === 'alternative')]) {
    const condition = childByField(branch, 'condition')
    const runs = condition && valueWhenRun(reader, condition)
    reader.typeChecking = isPast
    if (condition) readExpression(reader, condition, scope)
    reader.typeChecking = isPast || runs === false
    readBlock(reader, childByType(branch, 'block')!, scope)
    isPast ||= runs === true
  }
  reader.typeChecking = wasTypeChecking
}

/** The value of a condition that `TYPE_CHECKING` decides, which is false when the program runs. */
function valueWhenRun(reader: FileReader, condition: SyntaxNode): boolean | undefined {
  let node = withoutParentheses(condition)
  while (node.type === 'boolean_operator' && node.children[1].type === 'and') {
    if (isTypeChecking(reader, node.children[2])) return false
    node = withoutParentheses(node.children[0])
  }
  if (isTypeChecking(reader, node)) return false

  const isNegated = node === withoutParentheses(condition) && node.type === 'not_operator'
  return (isNegated && isTypeChecking(reader, node.children[1])) || undefined
}

function isTypeChecking(reader: FileReader, written: SyntaxNode): boolean {
  const node = withoutParentheses(written)
  if (node.type !== 'identifier' && node.type !== 'attribute') return false
  const name = reader.lastName(node)
  const exported = node.type === 'identifier' ? reader.importedNames.get(name) : undefined
  return (exported ?? name) === 'TYPE_CHECKING'
}

function readFor(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  readExpression(reader, childByField(node, 'right')!, scope)
  assign(reader, childByField(node, 'left')!, UNKNOWN_TERM, scope)
  for (const child of node.children) {
    if (child.field === 'body' || child.field === 'alternative') readBlock(reader, child, scope)
  }
}

function readWith(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const enter = node.children[0].type === 'async' ? 'async enter' : 'enter'

  for (const { children } of namedChildren(childByType(node, 'with_clause')!)) {
    const item = withoutParentheses(children[0])
    const [manager, , target] = item.type === 'as_pattern' ? item.children : [item]
    readExpression(reader, manager, scope)
    if (target) {
      assign(reader, target, reader.terms.apply(enter, valueTerm(reader, manager, scope)), scope)
    }
  }
  readBlock(reader, childByField(node, 'body')!, scope)
}

function readExcept(reader: FileReader, clause: SyntaxNode, scope: Scope): void {
  const isGroup = clause.children[1].type === '*'

  for (const child of clause.children) {
    if (child.field === 'alias') assign(reader, child, UNKNOWN_TERM, scope)
    else if (child.type !== 'as_pattern' || isGroup) readStatement(reader, child, scope)
    else {
      const [type, , target] = child.children
      readWithoutReads(reader, type, scope)
      assign(reader, target, reader.terms.apply('instance', valueTerm(reader, type, scope)), scope)
    }
  }
}

function readOuterNames(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const declared = node.type === 'global_statement' ? 'global' : 'nonlocal'
  scope.outerNames ??= new Map()
  for (const name of namedChildren(node)) {
    scope.outerNames.set(reader.mangle(reader.text(name), scope), declared)
  }
}

/** `del` gives a name no value, but makes it local to a function. */
function readDelete(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  for (const leaf of targetLeaves(node)) {
    if (leaf.type === 'identifier') reader.variable(leaf, scope)
    else readExpression(reader, leaf.type === 'attribute' ? leaf.children[0] : leaf, scope)
  }
}
