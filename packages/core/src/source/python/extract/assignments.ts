import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'
import { UNKNOWN_TERM, type TermId } from '../detail.ts'
import { readExportList } from './exports.ts'
import { readExpression, readWithoutReads } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import { declareInlineFunction, readInlineFunction } from './inline-functions.ts'
import { noteAlias } from './reads.ts'
import type { Scope } from './scope.ts'
import { withoutParentheses } from './syntax.ts'
import { bindTarget, slotAt, targetLeaves, type Slot } from './targets.ts'
import { marksSkipped } from './tests.ts'
import { readType } from './types.ts'
import { valueTerm } from './values.ts'

/** Binds a target, and reads the expressions in it. */
export function assign(reader: FileReader, target: SyntaxNode, value: TermId, scope: Scope): void {
  for (const node of bindTarget(reader, target, value, scope)) readExpression(reader, node, scope)
}

export function readAssignment(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const targets = [node.children[0]]
  let value = childByField(node, 'right')
  while (value?.type === 'assignment') {
    targets.push(value.children[0])
    value = childByField(value, 'right')
  }
  value &&= withoutParentheses(value)

  const slot = slotAt(reader, targets[0], scope)
  const inline = slot && value && declareInlineFunction(reader, slot, value, node, scope)
  for (const leaf of targets.flatMap(targetLeaves)) declareVariable(reader, leaf, node, scope)

  const type = childByField(node, 'type')
  const isAlias = type !== undefined && reader.lastName(type.children[0]) === 'TypeAlias'
  if (type && slot) declareType(reader, slot, type, isAlias, scope)
  if (!value) return

  let term: TermId
  if (inline === undefined) {
    readExpression(reader, value, scope)
    term = isAlias ? readType(reader, value, scope) : valueTerm(reader, value, scope)
  } else {
    term = readInlineFunction(reader, value, inline, scope)
  }
  for (const target of targets) assign(reader, target, term, scope)
  if (scope.kind === 'module') noteAlias(reader, targets[0], value)
  if (scope.kind !== 'function') readSpecialName(reader, targets[0], value, scope)
}

export function readAugmentedAssignment(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const [target, , value] = node.children
  readExpression(reader, target, scope)
  readExpression(reader, value, scope)
  bindTarget(reader, target, UNKNOWN_TERM, scope)
  if (scope.kind === 'module' && reader.text(target) === '__all__') readExportList(reader, value)
}

/** `type Name = …`. The grammar also takes `type(x).y = …` for one. */
export function readTypeAlias(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const [left] = childByField(node, 'left')!.children
  const name = left.type === 'generic_type' ? left.children[0] : left
  if (name.type !== 'identifier') return readExpression(reader, node, scope)

  const symbol = reader.addSymbol('type alias', name, node, scope)
  const value = name === left ? readType(reader, childByField(node, 'right')!, scope) : UNKNOWN_TERM
  reader.bind(name, value, scope).symbol ??= symbol
}

function readSpecialName(
  reader: FileReader,
  target: SyntaxNode,
  value: SyntaxNode,
  scope: Scope,
): void {
  const name = reader.text(target)
  if (name === '__all__' && scope.kind === 'module') readExportList(reader, value)
  if (name === 'pytestmark' && marksSkipped(reader, value)) reader.skipped.add(scope.symbol)
}

function declareType(
  reader: FileReader,
  { variable, home }: Slot,
  type: SyntaxNode,
  isAlias: boolean,
  scope: Scope,
): void {
  if (isAlias) {
    if (variable.symbol !== undefined) reader.facts.symbols[variable.symbol].kind = 'type alias'
    return
  }

  const from = variable.symbol ?? home.symbol
  const place = home.kind === 'class' ? ({ role: 'field', from } as const) : undefined
  const term = readType(reader, type, scope, place)
  readWithoutReads(reader, type, scope)

  // A bare `Final` or `ClassVar` leaves the type to the value.
  const [written] = type.children
  const isBare =
    written.type !== 'subscript' && /^(?:Final|ClassVar)$/.test(reader.lastName(written))
  if (isBare) return
  variable.type = variable.type === undefined ? term : reader.terms.either([variable.type, term])
}

/** Globals and fields have a symbol where they are first assigned. Locals have none. */
function declareVariable(
  reader: FileReader,
  leaf: SyntaxNode,
  whole: SyntaxNode,
  scope: Scope,
): void {
  const slot = slotAt(reader, leaf, scope)
  if (!slot || slot.home.kind === 'function' || slot.variable.symbol !== undefined) return

  const { variable, name, home } = slot
  const key = reader.mangle(reader.text(name), scope)
  if (home !== scope && home.methodNames!.has(reader.text(name))) return

  const earlier = (home === scope ? home.fields : home.variables)?.get(key)?.symbol
  variable.symbol =
    earlier ??
    reader.addSymbol(home.kind === 'class' ? 'field' : 'variable', name, whole, scope, home)
}
