/** Finds the markers of a Markdown text. Only this file needs the parser, so load it lazily. */
import MarkdownIt, { type Token } from 'markdown-it'
import type { Range } from '../../diagnostics/index.ts'
import { commonIndent, LINE_BREAK } from '../indentation.ts'

/** Its range covers the role and the name in backticks. */
export interface Marker extends Range {
  readonly role: 'anchor' | 'spec'
  readonly name: string
  readonly opensParagraph: boolean
  /** Whether anything follows it in its paragraph. */
  readonly hasProse: boolean
  /** For an anchor, the text of its rule. */
  text: string
}

const ROLE = /(?<!\\)\{(anchor|spec)\}(?=`)/g
const END_OF_RULE = /^\s*<!--\s*end anchor\s*-->\s*$/
const HTML_TAG = /^<(\/?)([a-z][\w-]*)/i

// Inline tokens have no offsets, so each role is swapped for its number before parsing.
const STAMP = '\uE000'
const STAMPED_ROLE = /\{\uE000(\d+)\}$/

const parser = MarkdownIt({ html: true })

/** In `.sage` prose, the indentation that the lines share is not Markdown's. */
export function findMarkers(text: string, { isProse = false } = {}): Marker[] {
  const roles = [...text.matchAll(ROLE)]
  if (roles.length === 0) return []

  const indent = isProse ? commonIndent(text.split(LINE_BREAK).slice(1)) : 0
  const stamped = unindent(stampRoles(isProse ? text.replace(/^[ \t]+/, '') : text), indent)
  const tokens = parser.parse(stamped, {})
  const lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((end) => end.index + end[0].length)]

  const markers: Marker[] = []
  let open: Marker | undefined
  function endRule(offset: number): void {
    if (open) open.text = unindent(text.slice(open.end, offset), indent).trim()
    open = undefined
  }

  for (const [at, token] of tokens.entries()) {
    const start = token.map ? lineStarts[token.map[0]] : undefined
    if (endsRule(token)) endRule(start!)
    if (token.type !== 'inline') continue

    const isParagraph = tokens[at - 1].type === 'paragraph_open'
    for (const marker of markersIn(token.children ?? [], roles, isParagraph)) {
      markers.push(marker)
      if (marker.role !== 'anchor') continue
      endRule(marker.opensParagraph ? start! : marker.start)
      open = marker
    }
  }
  endRule(text.length)
  return markers
}

function stampRoles(text: string): string {
  let count = 0
  return text.replaceAll(STAMP, '?').replace(ROLE, () => `{${STAMP}${count++}}`)
}

function unindent(text: string, indent: number): string {
  const lines = text.split(LINE_BREAK)
  return lines.map((line, at) => (at === 0 ? line : line.slice(indent))).join('\n')
}

function endsRule({ type, content }: Token): boolean {
  return type === 'heading_open' || (type === 'html_block' && END_OF_RULE.test(content))
}

function markersIn(inline: Token[], roles: RegExpExecArray[], isParagraph: boolean): Marker[] {
  const rawHtml = insideHtmlElements(inline)

  return inline.flatMap((token, at) => {
    const stamp = token.type === 'text' ? STAMPED_ROLE.exec(token.content) : null
    const role = stamp && roles[Number(stamp[1])]
    const code = inline.at(at + 1)
    if (!role || code?.type !== 'code_inline' || rawHtml[at]) return []

    const nameStart = role.index + role[0].length + code.markup.length
    return {
      role: role[1] as Marker['role'],
      name: code.content,
      start: role.index,
      end: role.input.indexOf(code.markup, nameStart) + code.markup.length,
      opensParagraph: isParagraph && at === 0 && stamp.index === 0,
      hasProse: at + 2 < inline.length,
      text: '',
    }
  })
}

/** For each token, whether it stands between a tag and its closing tag. `Vec<T>` has none. */
function insideHtmlElements(inline: readonly Token[]): boolean[] {
  const inside = inline.map(() => false)
  const openedAt = new Map<string, number>()

  for (const [at, { type, content }] of inline.entries()) {
    const [, closes, name] = (type === 'html_inline' && HTML_TAG.exec(content.toLowerCase())) || []
    if (name === undefined) continue
    if (closes) {
      inside.fill(true, openedAt.get(name) ?? at, at)
      openedAt.delete(name)
    } else {
      openedAt.set(name, at)
    }
  }
  return inside
}
