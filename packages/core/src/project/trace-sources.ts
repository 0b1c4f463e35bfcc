/** Maps a trace's source positions to operations, and gives a reason where that would be a guess. */
import { createHash } from 'node:crypto'
import { relative, resolve } from 'pathe'
import { isOperation } from '../model/index.ts'
import type { Locate } from '../observe/index.ts'
import {
  type FileFacts,
  type IndexedFile,
  isExecutable,
  type SourceSymbol,
} from '../source/index.ts'
import type { Snapshot } from './snapshot.ts'

type Located = ReturnType<Locate>

export function locatorOf(
  snapshot: Snapshot,
  digests: Readonly<Record<string, string>> = {},
): Locate {
  const files = new Map<string, IndexedFile | string>()
  const answers = new Map<string, Located>()

  /** The file as the run saw it, or why it is not at hand. */
  function trustedFile(file: string): IndexedFile | string {
    if (!Object.hasOwn(digests, file)) return "the header's `sources` lacks the file"
    const indexed = snapshot.graph?.files.get(relative(snapshot.root, resolve(snapshot.root, file)))
    if (!indexed) return "the file is not among the project's source files"
    if (!hasDigest(indexed.text, digests[file])) return 'the file has changed since the run'
    return indexed.facts.error ? 'the file does not parse' : indexed
  }

  function locate(file: string, line: number): Located {
    if (!files.has(file)) files.set(file, trustedFile(file))
    const indexed = files.get(file)!
    const found = typeof indexed === 'string' ? indexed : functionAt(indexed.facts, line)
    if (typeof found === 'string') return { reason: found }

    const anchors = snapshot.code?.correspondence.anchorsAt(found) ?? []
    const anchor = anchors.find(({ unit }) => isOperation(unit))
    if (anchor) return { operation: anchor.unit.id }
    return { reason: `\`${found.name}\` has no annotation of its own that names an operation` }
  }

  return ({ file, line }) => {
    const key = `${line} ${file}`
    if (!answers.has(key)) answers.set(key, locate(file, line))
    return answers.get(key)!
  }
}

/** The run may have had the file with a byte-order mark, or from a checkout with other line ends. */
function hasDigest(text: string, digest: string): boolean {
  const lines = text.split(/\r?\n/)
  return [text, lines.join('\n'), lines.join('\r\n')]
    .flatMap((one) => [one, `\uFEFF${one}`])
    .some((one) => createHash('sha256').update(one).digest('hex') === digest.toLowerCase())
}

/** The innermost function with a body at a line, or why there is no single one. */
function functionAt({ symbols, macroLines = [] }: FileFacts, line: number): SourceSymbol | string {
  if (macroLines.some(([first, last]) => first <= line && line <= last)) {
    return 'the line is inside a macro call'
  }

  const here = symbols.filter(
    (symbol) => isExecutable(symbol) && symbol.startLine <= line && line <= symbol.endLine,
  )
  const innermost = here.at(-1)
  if (!innermost) return 'no function with a body is there'

  // One that begins or ends on this line beside the innermost may as well be what is meant.
  const rival = here.find(
    (one) => one !== innermost && (one.startLine === line || one.endLine === line),
  )
  return rival ? `\`${rival.name}\` and \`${innermost.name}\` share the line` : innermost
}
