import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { LITERAL_TERM, NONE_TERM, UNKNOWN_TERM, type TermId } from '../detail.ts'
import { isCapitalized, wordSet } from '../standard-names.ts'
import type { FileReader } from './file-reader.ts'
import { nameTerm, valueNameTerm } from './names.ts'
import type { Scope } from './scope.ts'
import { argumentsOf, argumentValue, operandOf } from './syntax.ts'
import { readType } from './types.ts'

/** What lies deeper in one expression counts as unknown. */
const MAX_DEPTH = 100

const LITERALS = wordSet(`
  string concatenated_string integer float true false list tuple set dictionary expression_list
  list_comprehension set_comprehension dictionary_comprehension generator_expression not_operator
`)

/** What an expression stands for. It records no calls: `readExpression` does that. */
export function valueTerm(reader: FileReader, node: SyntaxNode, scope: Scope, depth = 0): TermId {
  if (depth > MAX_DEPTH) return UNKNOWN_TERM
  const { terms } = reader
  const { children } = node
  const next = depth + 1

  switch (node.type) {
    case 'identifier':
      return valueNameTerm(reader, reader.text(node), scope)
    case 'attribute': {
      const object = valueTerm(reader, operandOf(node), scope, next)
      return terms.attribute(object, reader.mangle(reader.text(children[2]), scope))
    }
    case 'call':
      return callTerm(reader, node, scope, next)
    case 'await':
      return terms.apply('await', valueTerm(reader, children[1], scope, next))
    case 'parenthesized_expression':
      return valueTerm(reader, children[1], scope, next)
    case 'named_expression':
      return valueTerm(reader, childByField(node, 'value')!, scope, next)
    case 'conditional_expression':
      return terms.either(
        [children[0], children[4]].map((arm) => valueTerm(reader, arm, scope, next)),
      )
    case 'boolean_operator':
      return terms.either(namedChildren(node).map((arm) => valueTerm(reader, arm, scope, next)))
    case 'subscript':
    case 'binary_operator':
      return mayBeType(reader, node) ? readType(reader, node, scope) : UNKNOWN_TERM
    case 'none':
      return NONE_TERM
    default:
      return LITERALS.has(node.type) ? LITERAL_TERM : UNKNOWN_TERM
  }
}

/** `Box[int]` or `A | B`. The linker finds out whether the names are types. */
function mayBeType(reader: FileReader, node: SyntaxNode): boolean {
  if (node.type === 'subscript') return isCapitalized(reader.lastName(node))
  const [, operator, right] = node.children
  return operator.type === '|' && (right.type === 'none' || isCapitalized(reader.lastName(right)))
}

function callTerm(reader: FileReader, call: SyntaxNode, scope: Scope, depth: number): TermId {
  const { terms } = reader
  const callee = operandOf(call)
  const name = reader.lastName(callee)
  if (name === 'super' && callee.type === 'identifier') return superTerm(reader, call, scope, depth)

  const calleeTerm = valueTerm(reader, callee, scope, depth)
  if (name === 'cast') {
    const [type] = argumentsOf(call)
    if (type) return terms.add(['cast', calleeTerm, readType(reader, type, scope)])
  }
  if (name === 'SimpleNamespace') {
    const fields = argumentsOf(call)
      .filter((argument) => argument.type === 'keyword_argument')
      .map((field): [string, TermId] => [
        reader.text(field.children[0]),
        valueTerm(reader, argumentValue(field), scope, depth),
      ])
    return terms.add(['record', calleeTerm, fields])
  }
  return terms.apply('call', calleeTerm)
}

function superTerm(reader: FileReader, call: SyntaxNode, scope: Scope, depth: number): TermId {
  const { terms } = reader
  const [named] = argumentsOf(call)
  if (!named && !scope.classBody) return UNKNOWN_TERM

  const start = named
    ? valueTerm(reader, named, scope, depth)
    : terms.add(['definition', scope.classBody!.symbol])
  return terms.add(['super', nameTerm(reader, 'super', scope), start])
}
