import { type CallSite, NO_SYMBOL } from '../../facts.ts'
import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import {
  type LocalCall,
  type MethodCall,
  NO_STEP,
  type PathCall,
  type StepIndex,
} from '../detail.ts'
import { readClosure } from './functions.ts'
import type { Local } from './locals.ts'
import { CAPITALIZED } from './patterns.ts'
import type { Reader } from './reader.ts'
import { addRead } from './reads.ts'
import { addLoss } from './steps.ts'
import { lastName, pathOf, typeArguments, writtenType } from './types.ts'

/** The `a.b` of a call `a.b()` or `a.b::<T>()`. */
export function calledMember(call: SyntaxNode): SyntaxNode | undefined {
  const callee = withoutTurbofish(call.children[0])
  const isMember = callee.type === 'field_expression'
  return isMember && callee.children[2].type === 'field_identifier' ? callee : undefined
}

export function readMethodCall(reader: Reader, call: SyntaxNode, of: StepIndex): StepIndex {
  const [receiver, , name] = calledMember(call)!.children
  const site = addSite(reader, name, 'call')
  if (isSelf(receiver)) reader.facts.calls[site].onSelf = true
  return finishCall(reader, call, {
    kind: 'method',
    site,
    offset: name.start,
    scope: reader.place.scope,
    of,
  })
}

export function readCall(reader: Reader, call: SyntaxNode): StepIndex {
  const callee = withoutTurbofish(withoutParentheses(call.children[0]))
  const argumentList = call.children[1]

  if (isPath(callee) && !localNamedBy(reader, callee)) {
    const name = lastName(callee)
    const site = addSite(reader, name, CAPITALIZED.test(reader.name(name)) ? 'construct' : 'call')
    if (passesSelf(reader, callee, argumentList)) reader.facts.calls[site].onSelf = true
    return finishCall(reader, call, pathCall(reader, callee, site))
  }

  const of = reader.walker.readExpression(reader, callee)
  const symbol = localNamedBy(reader, callee)?.closure ?? NO_SYMBOL
  // Its code is that of the function around it.
  if (callee.type === 'closure_expression') {
    for (const argument of namedChildren(argumentList)) {
      addLoss(reader, reader.walker.readExpression(reader, argument), argument)
    }
    addLoss(reader, of, callee)
    return NO_STEP
  }
  const name = nameOfValue(callee)
  const site = addSite(reader, name, 'call')
  if (symbol !== NO_SYMBOL) reader.facts.calls[site].onSelf = true
  return finishCall(reader, call, {
    kind: 'local call',
    site,
    offset: name.start,
    scope: reader.place.scope,
    symbol,
    of,
  })
}

export function readStructLiteral(reader: Reader, node: SyntaxNode): StepIndex {
  const [type, fields] = node.children
  const site = addSite(reader, lastName(type), 'construct')
  const isGeneric = type.type === 'generic_type_with_turbofish'
  const step = pathCall(reader, isGeneric ? type.children[0] : type, site)
  step.kind = 'literal'
  if (isGeneric) step.typeArguments = typeArguments(reader, type)

  step.fields = []
  step.arguments = []
  for (const field of namedChildren(fields)) {
    const [name, ...rest] = field.children.filter((child) => child.type !== 'attribute_item')
    for (const child of field.children) {
      if (child.type === 'attribute_item') reader.walker.readExpression(reader, child)
    }
    step.fields.push(reader.name(name))
    step.arguments.push(reader.walker.readExpression(reader, rest.at(-1) ?? name))
  }
  return reader.addStep(step)
}

export function addSite(reader: Reader, name: SyntaxNode, kind: CallSite['kind']): number {
  const { line, column, endColumn } = reader.span(name)
  const from = reader.place.caller
  const site = { name: reader.name(name), kind, from, line, column, endColumn }
  return reader.facts.calls.push(site) - 1
}

function pathCall(reader: Reader, path: SyntaxNode, site: number): PathCall {
  const step: PathCall = {
    kind: 'call',
    site,
    offset: lastName(path).start,
    scope: reader.place.scope,
  }
  if (reader.place.arm) step.unhygienic = true
  if (path.children.length === 0) return step

  const qualifier = childByField(path, 'path')
  const cast = qualifier?.type === 'bracketed_type' ? qualifier.children[1] : undefined
  if (cast?.type === 'qualified_type') {
    step.qualifier = writtenType(reader, childByField(cast, 'type')!)
    step.trait = pathOf(reader, childByField(cast, 'alias')!) ?? { kind: 'path', names: [] }
  } else if (qualifier) {
    step.qualifier = writtenType(reader, qualifier)
  } else if (path.type.startsWith('scoped_')) {
    step.qualifier = { kind: 'path', names: pathOf(reader, path)!.names.slice(0, -1) }
  }
  return step
}

function finishCall(
  reader: Reader,
  call: SyntaxNode,
  step: PathCall | MethodCall | LocalCall,
): StepIndex {
  const [callee, argumentList] = call.children
  if (callee.type === 'generic_function' && step.kind !== 'local call') {
    step.typeArguments = typeArguments(reader, callee)
  }

  const values: StepIndex[] = []
  const addCall = (): StepIndex => {
    if (values.length > 0) step.arguments = [...values]
    return reader.addStep(step)
  }
  let of: StepIndex | undefined
  for (const argument of namedChildren(argumentList)) {
    if (argument.type === 'closure_expression') {
      step.continues = true
      of ??= addCall()
      values.push(readClosure(reader, argument, { call: { of, position: values.length } }))
    } else {
      const value =
        readReference(reader, argument) ?? reader.walker.readExpression(reader, argument)
      if (argument.type !== 'attribute_item') values.push(value)
    }
  }
  return of === undefined ? addCall() : reader.addStep({ kind: 'result', of, arguments: values })
}

/** A function passed by name is recorded as a reference. */
function readReference(reader: Reader, argument: SyntaxNode): StepIndex | undefined {
  const isBorrowed = argument.type === 'reference_expression'
  const path = withoutTurbofish(isBorrowed ? argument.children.at(-1)! : argument)
  if (!isPath(path)) return undefined

  const name = lastName(path)
  const local = localNamedBy(reader, path)
  if (!local && !CAPITALIZED.test(reader.name(name))) {
    addRead(reader, path, false)
    return reader.addStep(pathCall(reader, path, addSite(reader, name, 'reference')))
  }
  if (local?.closure === undefined) return undefined
  const step = {
    site: addSite(reader, name, 'reference'),
    offset: name.start,
    symbol: local.closure,
    of: local.value,
  }
  return reader.addStep({ kind: 'local call', scope: reader.place.scope, ...step })
}

/** What stands for the name in `(self.run)()`, `handlers[key]()` and `find(key).unwrap()()`. */
function nameOfValue(callee: SyntaxNode): SyntaxNode {
  let node = callee
  while (node.children.length > 0) {
    const named = node.type === 'field_expression' ? node.children[2] : childByField(node, 'name')
    node = named ?? namedChildren(node)[0] ?? node.children[0]
  }
  return node
}

function localNamedBy(reader: Reader, node: SyntaxNode): Local | undefined {
  return node.type === 'identifier' ? reader.locals.get(reader.name(node)) : undefined
}

/** `Self::method(self)` is `self.method()`. */
function passesSelf(reader: Reader, callee: SyntaxNode, { children }: SyntaxNode): boolean {
  return isSelf(children[1]) && reader.source.startsWith('Self::', callee.start)
}

/** `self`, `(*self)`, `(&mut *self)` and the like. */
function isSelf(expression: SyntaxNode): boolean {
  let node = withoutParentheses(expression)
  while (node.type === 'reference_expression' || node.children[0]?.type === '*') {
    node = withoutParentheses(node.children.at(-1)!)
  }
  return node.type === 'self'
}

function isPath({ type }: SyntaxNode): boolean {
  return type === 'identifier' || type === 'scoped_identifier'
}

function withoutTurbofish(node: SyntaxNode): SyntaxNode {
  return node.type === 'generic_function' ? node.children[0] : node
}

function withoutParentheses(expression: SyntaxNode): SyntaxNode {
  let node = expression
  while (node.type === 'parenthesized_expression') node = node.children[1]
  return node
}
