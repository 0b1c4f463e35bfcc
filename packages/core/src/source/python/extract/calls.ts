import type { CallSite } from '../../facts.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { Term, TermId } from '../detail.ts'
import { isCapitalized } from '../standard-names.ts'
import type { FileReader, PendingCall } from './file-reader.ts'
import { findLocal, type Scope } from './scope.ts'
import { receiverAt } from './names.ts'
import { argumentsOf, argumentValue, operandOf } from './syntax.ts'
import { isPlain } from './terms.ts'
import { valueTerm } from './values.ts'

/** Records a call, and the functions that it may hand on. */
export function readCall(reader: FileReader, call: SyntaxNode, scope: Scope): void {
  const callee = operandOf(call)
  addCallSite(reader, callee, 'call', scope)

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

  const { line, column, endColumn } = reader.lines.words(name.start, name.end)
  reader.calls.push({
    site: { name: reader.text(name), from: scope.caller, kind, line, column, endColumn },
    offset: name.start,
    callee: valueTerm(reader, callee, scope),
    receiver:
      callee.type === 'attribute' ? receiverOf(reader, operandOf(callee), scope) : undefined,
  })
}

/** In `handlers[key]()` and `make()()`, the nearest name stands for the callee. */
function calledName(callee: SyntaxNode): SyntaxNode | undefined {
  let node = callee
  while (node.type === 'subscript' || node.type === 'call') node = operandOf(node)
  if (node.type === 'attribute') return node.children[2]
  return node.type === 'lambda' ? undefined : node
}

function receiverOf(reader: FileReader, object: SyntaxNode, scope: Scope): PendingCall['receiver'] {
  if (object.type !== 'call') return receiverAt(reader, object, scope)
  if (reader.text(object.children[0]) !== 'super') return undefined

  const [, named] = argumentsOf(object)
  if (named) return receiverAt(reader, named, scope)
  const [first] = enclosingFunction(scope).variables.values()
  return first?.receiverOf && !findLocal(scope, 'super') ? first : undefined
}

export function enclosingFunction(start: Scope): Scope {
  let scope = start
  while (scope.kind === 'comprehension') scope = scope.parent!
  return scope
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

/** Lists the calls in source order, without the arguments that cannot be functions. */
export function settleCalls(reader: FileReader): void {
  const { facts, detail } = reader
  reader.calls.sort((a, b) => a.offset - b.offset)

  for (const { site, callee, receiver } of reader.calls) {
    if (site.kind === 'reference' && isData(detail.terms, callee)) continue
    if (site.kind === 'call' && looksLikeClass(reader, site.name, callee)) site.kind = 'construct'
    if (receiver?.values.length === 1) site.onSelf = true

    facts.calls.push(site)
    detail.callees.push(callee)
  }
}

/** A local variable with a plain value, or an attribute of one. */
function isData(terms: Term[], id: TermId): boolean {
  let term = terms[id]
  while (term[0] === 'attribute') term = terms[term[1]]
  return term[0] === 'unknown' || (term[0] === 'either' && term[1].every(isPlain))
}

/** A definition in this file settles it. Otherwise only the name can tell, until files are linked. */
function looksLikeClass(reader: FileReader, name: string, callee: TermId): boolean {
  const { terms } = reader.detail
  let term = terms[callee]
  if (term[0] === 'global') term = terms[reader.module.variables.get(term[1])?.term ?? callee]
  else if (term[0] === 'either' && term[1].length === 1) term = terms[term[1][0]]

  if (term[0] !== 'definition') return isCapitalized(name)
  const { kind } = reader.facts.symbols[term[1]]
  return kind !== 'function' && kind !== 'method'
}
