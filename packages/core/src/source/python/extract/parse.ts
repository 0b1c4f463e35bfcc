import type { Parser } from 'web-tree-sitter'
import { LineMap } from '../../shared/index.ts'
import { readTree } from '../../tree-sitter/index.ts'

const TOKEN = new RegExp(
  [
    /"""[^]*?(?<!\\)"""|'''[^]*?(?<!\\)'''|"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/,
    /#.*\r?\n?|\\\r?\n/,
    /\b(?:def|class|type)[ \t]+[^\s([{#'"]+[ \t]*\[/,
    /[()[\]{}=\r\n]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
)

/** The rest of `f"{x:=^10}"`, where the grammar takes `:=` for an assignment. */
const FORMAT_AFTER_EQUALS =
  /:=(?=[<>=^]?[-+ ]?z?#?(?:\d+|0?\{[^{}\n]*\})?[,_]?(?:\.(?:\d+|\{[^{}\n]*\}))?[a-zA-Z%]?\})/g

const COMMENT_RUN = /^[ \t]*#.*(?:\r?\n\s*#.*)+/gm

/** Parses a respelled text in which nothing has moved, so one comment may span several lines. */
export function parse(parser: Parser, source: string): ReturnType<typeof readTree> {
  // At each line of a run of comments the grammar looks ahead to its end, which is quadratic.
  const text = source.replace(COMMENT_RUN, (run) => run.replace(/[\r\n]/g, ' '))
  const tree = readTree(parser, text)
  if (!('error' in tree)) return tree

  const second = readTree(parser, respell(text).replace(FORMAT_AFTER_EQUALS, ': '))
  if (!('error' in second)) return second

  const offset = new LineMap(text).lineStart(tree.error.line) + tree.error.column - 1
  const lines = new LineMap(source)
  return { error: { ...tree.error, line: lines.line(offset), column: lines.column(offset) } }
}

/**
 * The grammar lacks two things that Python allows: a line inside brackets that is indented less
 * than its statement, and a default for a type parameter, which is respelled as a bound.
 */
function respell(source: string): string {
  const open: ('brackets' | 'type parameters')[] = []

  return source.replace(TOKEN, (token) => {
    if (token === '=') return open.at(-1) === 'type parameters' ? ':' : token
    if (token === '\n' || token === '\r') return open.length > 0 ? ' ' : token

    if (/^[([{]/.test(token)) open.push('brackets')
    else if (/^[)\]}]/.test(token)) open.pop()
    else if (/^\w/.test(token)) open.push('type parameters')
    return token
  })
}
