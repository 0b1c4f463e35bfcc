import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { UNKNOWN_TERM, type TermId } from '../detail.ts'
import type { FileReader } from './file-reader.ts'
import { receiverAt } from './names.ts'
import { variableIn, type Scope, type Variable } from './scope.ts'
import { isPlain } from './terms.ts'
import { valueTerm } from './values.ts'

/** A variable, or a field of the method's own receiver. */
export interface Slot {
  variable: Variable
  name: SyntaxNode
  /** The scope that the name belongs to. */
  home: Scope
}

export function slotAt(reader: FileReader, target: SyntaxNode, scope: Scope): Slot | undefined {
  if (target.type === 'identifier') {
    return { variable: reader.variable(target, scope), name: target, home: scope }
  }
  if (target.type !== 'attribute') return undefined

  const [object, , name] = target.children
  const home = receiverAt(reader, object, scope)?.receiverOf
  if (!home) return undefined
  return { variable: variableIn(home.fields!, reader.mangle(reader.text(name), scope)), name, home }
}

/** The names and attributes in a target such as `a, (b.c, *d)`. */
export function targetLeaves(target: SyntaxNode): SyntaxNode[] {
  const leaves: SyntaxNode[] = []
  const pending = [target]
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (isLeaf(node)) leaves.push(node)
    else for (const child of node.children.toReversed()) pending.push(child)
  }
  return leaves
}

function isLeaf({ type }: SyntaxNode): boolean {
  return type === 'identifier' || type === 'attribute' || type === 'subscript'
}

/**
 * Binds what an assignment, loop, `with` or `except` assigns to. What is unpacked is unknown.
 * Returns the expressions in the target that are read, as `a.b` is in `a.b.c = 1`.
 */
export function bindTarget(
  reader: FileReader,
  target: SyntaxNode,
  value: TermId,
  scope: Scope,
): SyntaxNode[] {
  const whole = target.type === 'as_pattern_target' ? (target.children[0] ?? target) : target
  const read: SyntaxNode[] = []

  for (const leaf of targetLeaves(whole)) {
    const leafValue = leaf === whole ? value : UNKNOWN_TERM
    if (leaf.type === 'identifier') reader.bind(leaf, leafValue, scope)
    else if (leaf.type === 'subscript') read.push(leaf)
    else {
      storeAttribute(reader, leaf, leafValue, scope)
      read.push(leaf.children[0])
    }
  }
  return read
}

function storeAttribute(reader: FileReader, target: SyntaxNode, value: TermId, scope: Scope): void {
  const field = slotAt(reader, target, scope)
  if (field) {
    field.variable.values.push(value)
  } else if (value === UNKNOWN_TERM || !isPlain(value)) {
    const [object, , name] = target.children
    const objectTerm = valueTerm(reader, object, scope)
    reader.detail.stores.push([objectTerm, reader.mangle(reader.text(name), scope), value])
  }
}
