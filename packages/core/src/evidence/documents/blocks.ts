/** The Markdown parser, held to our limits. Only this file needs it, so load it lazily. */
import MarkdownIt, { type Token } from 'markdown-it'
import type { Fault } from '../../diagnostics/index.ts'
import { deepMarkdown, LIMITS, manyBlocks } from '../../diagnostics/messages/limits.ts'

export interface Blocks {
  /** An `inline` token has its text, and no children. */
  readonly tokens: readonly Token[]
  /** Most paragraphs hold no marker, so their insides are parsed only on demand. */
  inlineOf(token: Token): Token[]
}

export class MarkdownLimit extends Error {
  readonly fault: Fault
  /** Counted from 0. */
  readonly line: number

  constructor(fault: Fault, line: number) {
    super(fault.message)
    this.fault = fault
    this.line = line
  }
}

const parser = MarkdownIt({ html: true })
parser.core.ruler.enableOnly(['normalize', 'block'])

// It runs first at the start of every block. At its own limit, the parser would drop text silently.
parser.block.ruler.before('table', 'limits', ({ env, level }, line) => {
  const progress = env as { blocks: number }
  if (level > LIMITS.markdownDepth) throw new MarkdownLimit(deepMarkdown, line)
  if (++progress.blocks > LIMITS.markdownBlocks) throw new MarkdownLimit(manyBlocks, line)
  return false
})

/** Throws a `MarkdownLimit` where the text passes one. */
export function parseBlocks(text: string): Blocks {
  const env = { blocks: 0 }
  return {
    tokens: parser.parse(text, env),
    inlineOf({ content }) {
      const children: Token[] = []
      parser.inline.parse(content, parser, env, children)
      return children
    },
  }
}
