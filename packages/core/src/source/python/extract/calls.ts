import type { CallSite } from '../../facts.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { FileReader, PendingCall } from './file-reader.ts'
import { readDynamicImport } from './imports.ts'
import { receiverAt } from './names.ts'
import { enclosingFunction, findLocal, type Scope } from './scope.ts'
import { argumentsOf, argumentValue, operandOf } from './syntax.ts'
import { isPlain } from './terms.ts'
import { valueTerm } from './values.ts'

/** Records a call, and the functions that it may pass as arguments. */
export function readCall(reader: FileReader, call: SyntaxNode, scope: Scope): void {
  const callee = operandOf(call)
  addCallSite(reader, callee, 'call', scope)

  readDynamicImport(reader, call, scope)

  const parameters = argumentsOf(call)
  if (callee.type === 'identifier' && reader.text(callee) === 'isinstance') {
    if (parameters.length === 2) readInstanceTest(reader, parameters[0], parameters[1], scope)
    return
  }

  for (const parameter of parameters) {
    const value = argumentValue(parameter)
    if (value.type === 'identifier' || value.type === 'attribute') {
      addCallSite(reader, value, 'reference', scope)
    }
  }
}

export function addCallSite(
  reader: FileReader,
  callee: SyntaxNode,
  kind: CallSite['kind'],
  scope: Scope,
): void {
  const name = calledName(callee)
  if (!name) return

  const { line, column, endColumn } = reader.lines.span(name.start, name.end)
  reader.calls.push({
    site: { name: reader.text(name), from: scope.caller, kind, line, column, endColumn },
    offset: name.start,
    node: callee,
    callee: valueTerm(reader, callee, scope),
    receiver:
      callee.type === 'attribute' ? receiverOf(reader, operandOf(callee), scope) : undefined,
  })
}

/** In `handlers[key]()`, `make()()` and `(a or b)()`, the first name stands for the callee. */
export function calledName(callee: SyntaxNode): SyntaxNode | undefined {
  let node: SyntaxNode | undefined = callee
  while (node && node.type !== 'identifier' && node.type !== 'lambda') {
    if (node.type === 'attribute') return node.children[2]
    node = node.children.find((child) => child.named)
  }
  return node?.type === 'identifier' ? node : undefined
}

function receiverOf(reader: FileReader, object: SyntaxNode, scope: Scope): PendingCall['receiver'] {
  if (object.type !== 'call') return receiverAt(reader, object, scope)
  if (reader.text(object.children[0]) !== 'super') return undefined

  const [, named] = argumentsOf(object)
  if (named) return receiverAt(reader, named, scope)
  const [first] = enclosingFunction(scope).variables.values()
  return first?.receiverOf && !findLocal(scope, 'super') ? first : undefined
}

function readInstanceTest(
  reader: FileReader,
  subject: SyntaxNode,
  types: SyntaxNode,
  scope: Scope,
): void {
  if (subject.type !== 'identifier' && subject.type !== 'attribute') return

  const term = valueTerm(reader, subject, scope)
  if (isPlain(term)) return
  for (const type of types.type === 'tuple' ? namedChildren(types) : [types]) {
    reader.narrow(term, valueTerm(reader, type, scope))
  }
}
