import { childByField, type SyntaxNode } from '../../tree-sitter/index.ts'
import { LITERAL_TERM, UNKNOWN_TERM } from '../detail.ts'
import type { FileReader } from './file-reader.ts'
import type { Scope } from './scope.ts'
import { bindTarget } from './targets.ts'
import { readType } from './types.ts'

/** What a method's first parameter is. */
export type Receiver = 'instance' | 'class' | undefined

export function defaultValues(parameters: SyntaxNode): SyntaxNode[] {
  return parameters.children.flatMap((parameter) => childByField(parameter, 'value') ?? [])
}

/** Binds the parameters in a function's scope. Their types are read in the scope around it. */
export function bindParameters(
  reader: FileReader,
  parameters: SyntaxNode,
  scope: Scope,
  receiver: Receiver,
): void {
  let isFirst = true
  for (const parameter of parameters.children) {
    if (!parameter.named) continue
    bindParameter(reader, parameter, scope, isFirst ? receiver : undefined)
    isFirst = false
  }
}

function bindParameter(
  reader: FileReader,
  parameter: SyntaxNode,
  scope: Scope,
  receiver: Receiver,
): void {
  const { terms } = reader
  const name = parameter.type.endsWith('_parameter') ? parameter.children[0] : parameter
  const written = childByField(parameter, 'type')
  const type =
    written && readType(reader, written, scope.parent!, { role: 'param', from: scope.symbol })

  if (name.type === 'list_splat_pattern' || name.type === 'dictionary_splat_pattern') {
    bindTarget(reader, name.children[1], LITERAL_TERM, scope)
  } else if (name.type !== 'identifier') {
    bindTarget(reader, name, UNKNOWN_TERM, scope)
  } else if (receiver) {
    const owner = terms.add(['definition', scope.classBody!.symbol])
    const value = receiver === 'class' ? owner : terms.apply('instance', owner)
    const hints = type === undefined ? [] : [terms.apply('instance', type)]
    reader.bind(name, terms.narrowed(value, hints), scope).receiverOf = scope.classBody
  } else {
    reader.bind(name, UNKNOWN_TERM, scope).type = type
  }
}
