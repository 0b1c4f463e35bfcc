/** What an assignment, a loop or a `case` binds. */
import { DATA, NOTHING, type Register } from '../../flow.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { operandOf } from '../extract/syntax.ts'
import { readKey } from './operators.ts'
import type { Reader } from './reader.ts'

type Bind = (node: SyntaxNode, value: Register, reader: Reader) => void

export function assign(target: SyntaxNode, value: Register, reader: Reader): void {
  const { children } = target
  switch (target.type) {
    case 'identifier':
      return reader.names.bind(reader.nameOf(target), value, target)
    case 'attribute':
      return reader.set(
        reader.value(operandOf(target)),
        reader.nameOf(children[2]),
        value,
        children[2],
      )
    case 'subscript': {
      const object = reader.value(operandOf(target))
      const key = readKey(target, reader)
      const item = children[2].type === 'slice' ? reader.each(value, target) : value
      return void reader.special(object, '__setitem__', target, key, item)
    }
    default:
      return unpack(target, value, reader, assign)
  }
}

function unpack(target: SyntaxNode, value: Register, reader: Reader, bind: Bind): void {
  const parts = namedChildren(target)
  const isSequence =
    /^(?:list|list_pattern)$/.test(target.type) || target.children.some(({ type }) => type === ',')
  const isStarred = ({ start }: SyntaxNode): boolean => reader.file.source[start] === '*'
  const star = parts.findIndex(isStarred)

  reader.deeper(() => {
    for (const [at, part] of parts.entries()) {
      if (!isSequence) bind(part, value, reader)
      else if (at === star) bind(part, reader.special(value, '[:]', part), reader)
      else {
        const place = star < 0 || at < star ? reader.text(String(at)) : DATA
        bind(part, reader.special(value, '[n]', part, place), reader)
      }
    }
    return NOTHING
  })
}

export function bindPattern(pattern: SyntaxNode, value: Register, reader: Reader): void {
  const { type, children } = pattern
  if (type === 'identifier') return assign(pattern, value, reader)
  if (type === 'dotted_name' && children.length > 1) return
  if (type !== 'class_pattern' && type !== 'dict_pattern') {
    return unpack(pattern, value, reader, bindPattern)
  }

  reader.deeper(() => {
    if (type === 'class_pattern') bindAttributes(pattern, value, reader)
    else bindItems(pattern, value, reader)
    return NOTHING
  })
}

function bindAttributes(pattern: SyntaxNode, value: Register, reader: Reader): void {
  for (const [at, part] of namedChildren(pattern).slice(1).entries()) {
    const [inner] = part.children
    if (inner?.type === 'keyword_pattern') {
      const [name, , last] = inner.children
      bindPattern(last, reader.get(value, reader.file.text(name), name), reader)
    } else bindPattern(part, reader.special(value, '(n)', part, reader.text(String(at))), reader)
  }
}

function bindItems(pattern: SyntaxNode, value: Register, reader: Reader): void {
  let key = DATA
  for (const part of namedChildren(pattern)) {
    if (part.field === 'key') key = part.type === 'string' ? reader.value(part) : DATA
    else if (part.type === 'splat_pattern') bindPattern(part, value, reader)
    else bindPattern(part, reader.special(value, '__getitem__', part, key), reader)
  }
}
