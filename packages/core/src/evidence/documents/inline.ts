/** Finds the markers of one paragraph, heading or table cell. */
import type { Token } from 'markdown-it'
import type { Range } from '../../diagnostics/index.ts'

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

export const ROLE = /(?<!\\)\{(anchor|spec)\}(?=`)/g
const HTML_TAG = /^<(\/?)([a-z][\w-]*)/i

// Inline tokens have no offsets, so each role is swapped for its number before parsing.
const STAMP = '\uE000'
const STAMPED_ROLE = /\{\uE000(\d+)\}/
const LAST_STAMPED_ROLE = /\{\uE000(\d+)\}$/

export function stampRoles(text: string): string {
  let count = 0
  return text.replaceAll(STAMP, '?').replace(ROLE, () => `{${STAMP}${count++}}`)
}

/** The number of the first role in a stamped text. */
export function firstRoleIn(stamped: string): number | undefined {
  const stamp = STAMPED_ROLE.exec(stamped)
  return stamp ? Number(stamp[1]) : undefined
}

/** `roles` are the matches of `ROLE` in the text before it was stamped. */
export function markersIn(
  inline: readonly Token[],
  roles: readonly RegExpExecArray[],
  isParagraph: boolean,
): Marker[] {
  const rawHtml = insideHtmlElements(inline)

  return inline.flatMap((token, at) => {
    const stamp = token.type === 'text' ? LAST_STAMPED_ROLE.exec(token.content) : null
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
  const openedAt = new Map<string, number>()
  const closedAt = new Map<number, number>()

  for (const [at, { type, content }] of inline.entries()) {
    const [, closes, name] = (type === 'html_inline' && HTML_TAG.exec(content.toLowerCase())) || []
    if (name === undefined) continue
    if (closes) {
      closedAt.set(openedAt.get(name) ?? at, at)
      openedAt.delete(name)
    } else {
      openedAt.set(name, at)
    }
  }

  let end = 0
  return inline.map((_, at) => {
    end = Math.max(end, closedAt.get(at) ?? 0)
    return at < end
  })
}
