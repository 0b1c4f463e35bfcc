/** Finds the markers of a Markdown text, and the text of each rule. */
import type { Token } from 'markdown-it'
import { type Fault, type Range, SourceText } from '../../diagnostics/index.ts'
import { mergeConflict } from '../../diagnostics/messages/evidence.ts'
import { LIMITS, longMarkdown, longParagraph } from '../../diagnostics/messages/limits.ts'
import { findConflict } from '../../util/index.ts'
import { commonIndent, LINE_BREAK } from '../indentation.ts'
import { type Blocks, MarkdownLimit, parseBlocks } from './blocks.ts'
import { firstRoleIn, type Marker, markersIn, ROLE, stampRoles } from './inline.ts'

export interface Markdown {
  readonly markers: Marker[]
  readonly faults: (Range & { readonly fault: Fault })[]
}

const END_OF_RULE = /^\s*<!--\s*end anchor\s*-->\s*$/

/** In `.sage` prose, the indentation that the lines share is not Markdown's. */
export function readMarkdown(text: string, { isProse = false } = {}): Markdown {
  if (text.search(ROLE) < 0) return { markers: [], faults: [] }
  if (text.length > LIMITS.markdownCharacters) return refusal(longMarkdown, 0)

  const source = new SourceText('', text)
  const indent = isProse ? commonIndent(text.split(LINE_BREAK).slice(1)) : 0
  const stamped = unindent(stampRoles(isProse ? text.replace(/^[ \t]+/, '') : text), indent)
  try {
    return readBlocks(parseBlocks(stamped), source, indent)
  } catch (error) {
    if (!(error instanceof MarkdownLimit)) throw error
    return refusal(error.fault, source.offsetOf(error.line + 1))
  }
}

function refusal(fault: Fault, start: number): Markdown {
  return { markers: [], faults: [{ fault, start, end: start }] }
}

function readBlocks(blocks: Blocks, source: SourceText, indent: number): Markdown {
  const { text } = source
  const roles = [...text.matchAll(ROLE)]
  const { markers, faults }: Markdown = { markers: [], faults: [] }
  const startOf = ({ map }: Token): number => source.offsetOf(map![0] + 1)

  let open: Marker | undefined
  function endRule(offset: number): void {
    if (open) open.text = unindent(text.slice(open.end, offset), indent).trim()
    open = undefined
  }

  for (const [at, token] of blocks.tokens.entries()) {
    if (endsRule(token)) endRule(startOf(token))
    if (token.type !== 'inline') continue

    const conflict = conflictIn(token, source)
    if (conflict) faults.push({ ...conflict, fault: mergeConflict })

    const first = firstRoleIn(token.content)
    if (first === undefined) continue
    if (token.content.length > LIMITS.paragraphCharacters) {
      const { index, 0: role } = roles[first]
      faults.push({ fault: longParagraph, start: index, end: index + role.length })
      continue
    }

    const isParagraph = blocks.tokens[at - 1].type === 'paragraph_open'
    for (const marker of markersIn(blocks.inlineOf(token), roles, isParagraph)) {
      markers.push(marker)
      if (marker.role !== 'anchor') continue
      endRule(marker.opensParagraph ? startOf(token) : marker.start)
      open = marker
    }
  }
  endRule(text.length)
  return { markers, faults }
}

function unindent(text: string, indent: number): string {
  const lines = text.split(LINE_BREAK)
  return lines.map((line, at) => (at === 0 ? line : line.slice(indent))).join('\n')
}

function endsRule({ type, content }: Token): boolean {
  return type === 'heading_open' || (type === 'html_block' && END_OF_RULE.test(content))
}

/** To Markdown, a conflict is a heading and a quote, which would silently cut a rule short. */
function conflictIn({ map }: Token, source: SourceText): Range | undefined {
  if (!map) return undefined
  const start = source.offsetOf(map[0] + 1)
  const marker = findConflict(source.text.slice(start, source.offsetOf(map[1] + 1)))
  return marker && { start: start + marker.start, end: start + marker.end }
}
