import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'
import { type TermId, UNKNOWN_TERM } from '../detail.ts'
import { readExpression } from './expressions.ts'
import type { FileReader } from './file-reader.ts'
import { nameTerm } from './names.ts'
import type { Scope } from './scope.ts'
import { isPlain } from './terms.ts'
import { valueTerm } from './values.ts'

export function readMatch(reader: FileReader, node: SyntaxNode, scope: Scope): void {
  const subjects = node.children.filter((child) => child.field === 'subject')
  for (const subject of subjects) readExpression(reader, subject, scope)
  const tested = subjects.map((it) => valueTerm(reader, it, scope)).filter((it) => !isPlain(it))

  for (const clause of childByField(node, 'body')!.children) {
    for (const part of clause.children) {
      if (part.type === 'case_pattern') readPattern(reader, part, tested, scope)
      else if (part.type === 'block') reader.readBlock(reader, part, scope)
      else readExpression(reader, part, scope)
    }
  }
}

/** Binds the names that a pattern captures, and notes the classes that it tests for. */
function readPattern(
  reader: FileReader,
  pattern: SyntaxNode,
  tested: TermId[],
  scope: Scope,
): void {
  const pending = [pattern]
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { type, children } = node
    if (type === 'identifier') reader.bind(node, UNKNOWN_TERM, scope)
    if (type === 'dotted_name' && children.length > 1) continue

    if (type === 'class_pattern') {
      const testedFor = dottedTerm(reader, children[0], scope)
      for (const subject of tested) reader.narrow(subject, testedFor)
    }

    const startsWithLabel = type === 'class_pattern' || type === 'keyword_pattern'
    for (const child of children.slice(startsWithLabel ? 1 : 0)) pending.push(child)
  }
}

function dottedTerm(reader: FileReader, path: SyntaxNode, scope: Scope): TermId {
  const [first, ...rest] = path.children
    .filter((part) => part.named)
    .map((part) => reader.text(part))
  return rest.reduce(
    (term, name) => reader.terms.attribute(term, name),
    nameTerm(reader, first, scope),
  )
}
