/** Lists, tuples and sets are lists to the flow. A dictionary is an object whose members are its items. */
import { FIRST_TEXT, OPAQUE, type Register } from '../../flow.ts'
import { childByField, namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { stringRange } from '../extract/syntax.ts'
import { readCondition } from './operators.ts'
import { rangeOf, type Reader } from './reader.ts'
import { assign } from './targets.ts'

/** A longer literal of nothing but constants is a table of data. */
const MOST_CONSTANTS = 16

const isTable = (values: Register[]): boolean =>
  values.length > MOST_CONSTANTS && values.every((one) => one < 0)

/** The grammar may put the star of `*a.b` on `a`, so this goes by the text. */
export const isStarred = (node: SyntaxNode, reader: Reader): boolean =>
  reader.file.source[node.start] === '*'

export function readList(items: SyntaxNode[], node: SyntaxNode, reader: Reader): Register {
  const values = items.map((item) => {
    const value = reader.value(item)
    return isStarred(item, reader) ? reader.each(value, item) : value
  })
  if (isTable(values)) return OPAQUE

  const star = items.findIndex((item) => isStarred(item, reader))
  const ordered = star < 0 ? values.length : star
  const placed = node.type === 'set' ? 0 : ordered
  const list = reader.list(values.slice(0, placed), node)
  if (placed < values.length) reader.append(list, reader.either(values.slice(placed)), node)
  return list
}

export function readDictionary(node: SyntaxNode, reader: Reader): Register {
  const keys: Register[] = []
  const values: Register[] = []
  const computed: [key: Register, value: Register, pair: SyntaxNode][] = []
  const spread: [from: Register, later: number, splat: SyntaxNode][] = []

  for (const item of namedChildren(node)) {
    if (item.type !== 'pair') {
      spread.push([reader.value(item.children[1]), keys.length, item])
      continue
    }
    const [key, value] = [reader.value(item.children[0]), reader.value(item.children[2])]
    if (
      key <= FIRST_TEXT &&
      (stringRange(item.children[0]) || item.children[0].type === 'integer')
    ) {
      keys.push(key)
      values.push(value)
    } else computed.push([key, value, item])
  }
  if (isTable(values) && computed.length + spread.length === 0) return OPAQUE

  const object = reader.dictionary(keys, values, node)
  for (const [key, value, pair] of computed) reader.special(object, '__setitem__', pair, key, value)
  for (const [from, later, splat] of spread) {
    reader.emit({ op: 'copy', object, from, except: keys.slice(later), ...rangeOf(splat) })
  }
  return object
}

export function readComprehension(node: SyntaxNode, reader: Reader): Register {
  const [body, ...clauses] = namedChildren(node)
  const result = body.type === 'pair' ? reader.dictionary([], [], node) : reader.list([], node)

  reader.names.within({ kind: 'comprehension' }, () => {
    for (const clause of clauses) {
      if (clause.type === 'if_clause') readCondition(clause.children[1], reader)
      else readLoopHead(clause, reader)
    }
    if (body.type !== 'pair') return reader.append(result, reader.value(body), body)
    const [key, , value] = body.children
    reader.special(result, '__setitem__', body, reader.value(key), reader.value(value))
  })
  return result
}

function readLoopHead(clause: SyntaxNode, reader: Reader): void {
  const items = clause.children.filter(({ field, named }) => field === 'right' && named)
  const iterable = items.length === 1 ? reader.value(items[0]) : readList(items, clause, reader)
  assign(childByField(clause, 'left')!, reader.each(iterable, items[0]), reader)
}
