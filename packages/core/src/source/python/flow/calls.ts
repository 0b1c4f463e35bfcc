import type { CallInstruction, Register } from '../../flow.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { calledName } from '../extract/calls.ts'
import { argumentsOf, operandOf } from '../extract/syntax.ts'
import { wordSet } from '../standard-names.ts'
import { isStarred } from './collections.ts'
import { computedText } from './operators.ts'
import { rangeOf, type Reader } from './reader.ts'

/** The hidden variables that a bare `super()` takes its arguments from. */
export const OWN_CLASS = '__class__'
export const FIRST_PARAMETER = '(first)'

const CONSUMERS = wordSet('list tuple set dict sorted sum min max any all enumerate zip extend')

export function readCall(node: SyntaxNode, reader: Reader): Register {
  const written = argumentsOf(node)
  const site = reader.file.importSites.get(node.children[1].start)
  if (site !== undefined) {
    for (const argument of written) reader.value(argument)
    return reader.emit({
      op: 'package',
      site,
      name: reader.file.facts.imports[site].name,
      ...rangeOf(written[0]),
    })
  }

  const callee = operandOf(node)
  const call = readCallee(callee, reader)
  const isSuper = callee.type === 'identifier' && reader.file.text(callee) === 'super'
  if (isSuper && written.length === 0) {
    call.args = [OWN_CLASS, FIRST_PARAMETER].map((name) => reader.names.read(name, callee))
  }
  readArguments(written, call, reader)
  if (isSuper && call.args.length === 2) call.receiver = call.args.pop()
  if (call.args.length > 0 && CONSUMERS.has(reader.file.lastName(callee))) {
    reader.resume(call.args[0], written[0])
  }
  const result = reader.emit(call)
  if (callee.children[0]?.type !== 'string') return result

  const method = reader.file.lastName(callee)
  for (const value of call.args) {
    if (method === 'format') reader.special(value, '__format__', node)
    if (method === 'join') reader.each(value, node)
  }
  return computedText(node, reader, result)
}

export function readCallee(node: SyntaxNode, reader: Reader): CallInstruction {
  const isMember = node.type === 'attribute'
  const call: CallInstruction = {
    op: 'call',
    callee: reader.value(isMember ? operandOf(node) : node),
    args: [],
    ...rangeOf(calledName(node) ?? node),
  }
  if (isMember) call.key = reader.text(reader.nameOf(node.children[2]))
  const site = reader.file.callSites.get(node)
  if (site !== undefined) call.site = site
  return call
}

function readArguments(written: SyntaxNode[], call: CallInstruction, reader: Reader): void {
  const named: Register[] = []
  for (const argument of written) {
    const { type, children } = argument
    if (type === 'keyword_argument' || type === 'dictionary_splat') {
      ;(call.keywords ??= []).push(type === 'keyword_argument' ? reader.file.text(children[0]) : '')
      named.push(reader.value(children.at(-1)))
    } else if (isStarred(argument, reader)) {
      const value = reader.value(argument)
      call.spread ??= call.args.length
      call.args.push(call.spread === call.args.length ? value : reader.each(value, argument))
    } else call.args.push(reader.value(argument))
  }
  call.args = call.args.concat(named)
}
