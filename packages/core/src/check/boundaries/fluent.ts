/** The links of a fluent chain, such as `repo.query().where(…).all()`, are one breach. */
import { instructionsOf } from '../../graph/index.ts'
import type { CodeGraph, IndexedFile } from '../../source/index.ts'
import { groupBy } from '../../util/index.ts'
import type { Link } from './chains.ts'
import { fileOf } from './items.ts'

const STRING = String.raw`"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\[^])*\x60`
const tokensWith = (comment: string): RegExp =>
  new RegExp(String.raw`(\s+|${comment})|${STRING}|[\p{ID_Continue}$]+|=>|[^]`, 'uy')
const TOKEN = tokensWith(String.raw`//.*|/\*[^]*?\*/`)
const PYTHON_TOKEN = tokensWith(String.raw`#.*|\\\r?\n`)

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }))
/** As in `(await fetch(url)).json()`. */
const OPENS_AWAIT = /(?<![\w$)\]>])\(\s*await\s+[\w$.]*$/
const LONGEST_RECEIVER = 80

/** The offsets of the members that follow the name at an offset, in one expression. */
function linksAfter({ text, facts }: IndexedFile, start: number): number[] {
  const pattern = facts.language === 'python' ? PYTHON_TOKEN : TOKEN
  let isAwaited = OPENS_AWAIT.test(text.slice(Math.max(0, start - LONGEST_RECEIVER), start))
  const offsets: number[] = []
  const open: string[] = []
  let last = '.'

  pattern.lastIndex = start
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const { 0: token, 1: blank, index } = found
    if (blank) {
      // Without a semicolon, a line may end the statement.
      if (open.length === 0 && last !== '.' && blank.includes('\n')) last = '\n'
      continue
    }
    const hasTypes = token === '<' && open.length === 0 ? /[\w:]/.test(text[index - 1]) : false
    if (open.length > 0) {
      if (token === open.at(-1)) open.pop()
      else if (CLOSERS.has(token)) open.push(CLOSERS.get(token)!)
      else if (token === '<' && open.at(-1) === '>') open.push('>')
      else if (/^[)\]}]$/.test(token)) break
    } else if (last === '.' && /^[\p{ID_Start}$_]/u.test(token)) offsets.push(index)
    else if (last === '\n' && token !== '.' && token !== '?') break
    else if (token === '(' || token === '[') open.push(CLOSERS.get(token)!)
    else if (hasTypes) open.push('>')
    else if (token === ')' && isAwaited) isAwaited = false
    else if (!/^[.?!]$/.test(token) && !(token === ':' && facts.language === 'rust')) break
    last = token
  }
  return offsets.slice(1)
}

/** Each group is one chain, in the order of its links. */
export function groupByChain<One>(
  graph: CodeGraph,
  all: readonly One[],
  linkOf: (one: One) => Link,
): One[][] {
  return [...groupBy(all, (one) => fileOf(linkOf(one).from)!)].flatMap(([path, own]) => {
    if (own.length === 1) return [own]
    const file = graph.files.get(path)!
    const byOffset = groupBy(own, (one) => instructionsOf(file).offsetOf(linkOf(one).site))
    return [...byOffset.keys()]
      .sort((a, b) => a - b)
      .flatMap((start) => {
        const offsets = byOffset.has(start) ? [start, ...linksAfter(file, start)] : []
        const links = offsets.flatMap((offset) => byOffset.get(offset) ?? [])
        for (const offset of offsets) byOffset.delete(offset)
        return links.length > 0 ? [links] : []
      })
  })
}
