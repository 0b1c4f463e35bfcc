/** The special method behind each operator. */
import { DATA, PREFIX, type Register } from '../../flow.ts'
import { namedChildren, type SyntaxNode } from '../../tree-sitter/index.ts'
import { leadingText } from '../extract/syntax.ts'
import type { Reader } from './reader.ts'

function tableOf(pairs: string): ReadonlyMap<string, string> {
  const entries = [...pairs.matchAll(/(\S+) (\w+)/g)]
  return new Map(entries.map(([, operator, name]) => [operator, `__${name}__`]))
}

export const OPERATORS = tableOf(`
  + add  - sub  * mul  / truediv  // floordiv  % mod  ** pow  @ matmul  & and  | or  ^ xor
  << lshift  >> rshift  == eq  != ne  < lt  <= le  > gt  >= ge
`)

export const UNARY_OPERATORS = tableOf('- neg  + pos  ~ invert')

const BOOLEANS = new Set(['comparison_operator', 'not_operator'])

/** An expression that is tested for truth. */
export function readCondition(node: SyntaxNode, reader: Reader): Register {
  const value = reader.value(node)
  if (!BOOLEANS.has(node.type)) reader.special(value, '__bool__', node)
  return value
}

/** Of `f"visit_{kind}"` the start is known, which is enough to narrow down a `getattr`. */
export function computedText(node: SyntaxNode, reader: Reader, otherwise = DATA): Register {
  const start = leadingText(node, reader.file.source)
  return /^[A-Za-z_]\w*$/.test(start) ? reader.text(PREFIX + start) : otherwise
}

/** What stands between the brackets of a subscript. */
export function readKey(subscript: SyntaxNode, reader: Reader): Register {
  const keys = namedChildren(subscript)
    .slice(1)
    .map((key) => reader.value(key))
  return keys.length === 1 ? keys[0] : DATA
}
