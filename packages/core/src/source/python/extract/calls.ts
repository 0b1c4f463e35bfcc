import type { CallSite, SymbolIndex } from '../../facts.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import type { Term, TermId } from '../detail.ts'
import { isCapitalized } from '../standard-names.ts'
import type { FileReader, PendingCall } from './file-reader.ts'
import { findLocal, type Scope } from './scope.ts'
import { receiverAt } from './names.ts'
import { argumentsOf, argumentValue, operandOf } from './syntax.ts'
import { isPlain } from './terms.ts'
import { valueTerm } from './values.ts'

/** Past these limits, an argument is left for the linker to judge. */
const MAX_ALIAS_DEPTH = 3
const MAX_VALUES_TO_TRY = 8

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

/** In `handlers[key]()`, `make()()` and `(a or b)()`, the first name stands for the callee. */
function calledName(callee: SyntaxNode): SyntaxNode | undefined {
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
    if (site.kind === 'reference' && !mayBeFunction(reader, callee)) continue
    if (site.kind === 'call' && looksLikeClass(reader, site.name, callee)) site.kind = 'construct'
    if (receiver?.values.length === 1) site.onSelf = true

    facts.calls.push(site)
    detail.callees.push(callee)
  }
}

/** Most arguments are data, and this file's terms already show it. */
function mayBeFunction(reader: FileReader, id: TermId, depth = 0): boolean {
  if (depth > MAX_ALIAS_DEPTH) return true
  const { terms, stars } = reader.detail
  const term = terms[id]
  const anyOf = (ids: TermId[]): boolean =>
    ids.length > MAX_VALUES_TO_TRY || ids.some((it) => mayBeFunction(reader, it, depth + 1))

  switch (term[0]) {
    case 'either':
      return anyOf(term[1])
    case 'narrowed':
      return anyOf([term[1], ...term[2]])
    case 'global': {
      const own = reader.module.variables.get(term[1])
      return stars.length > 0 || (own !== undefined && anyOf(own.values))
    }
    case 'definition':
      return isFunction(reader, term[1])
    case 'attribute':
      return !isUntyped(terms, term[1])
    default:
      return term[0] === 'import' || term[0] === 'inherited' || term[0] === 'wrapper'
  }
}

/** A local variable with no known type, or an attribute of one. */
function isUntyped(terms: Term[], id: TermId): boolean {
  let term = terms[id]
  while (term[0] === 'attribute') term = terms[term[1]]
  return term[0] === 'unknown' || (term[0] === 'either' && term[1].every(isPlain))
}

function isFunction({ facts }: FileReader, symbol: SymbolIndex): boolean {
  const { kind } = facts.symbols[symbol]
  return kind === 'function' || kind === 'method' || kind === 'constructor'
}

/** A definition in this file settles it. Otherwise only the name can tell, until files are linked. */
function looksLikeClass(reader: FileReader, name: string, callee: TermId): boolean {
  const { terms } = reader.detail
  let term = terms[callee]
  if (term[0] === 'global') term = terms[reader.module.variables.get(term[1])?.term ?? callee]
  else if (term[0] === 'either' && term[1].length === 1) term = terms[term[1][0]]

  return term[0] === 'definition' ? !isFunction(reader, term[1]) : isCapitalized(name)
}
