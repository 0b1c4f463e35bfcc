/** Prose as HTML that runs nothing and loads nothing. */
import MarkdownIt, { type Token } from 'markdown-it'

const OUTSIDE_LINK = /^(?:https?:\/\/|mailto:)/i

const ROLES = ['anchor', 'spec'] as const
const ROLE_AT_END = /\{(?:anchor|spec)\}$/

/** What may stand in braces before backticks: a rule's definition, or a reference to one. */
export type Role = (typeof ROLES)[number]

/** Gives the route of a name that stands in backticks, if it means a unit or a rule. */
export type NameLinker = (name: string, role: Role | undefined) => string | undefined

// In a `.sage` file, uneven indentation is layout far more often than it is a block of code.
const markdown = MarkdownIt({ html: false }).disable('code')
const { escapeHtml } = markdown.utils
const { rules } = markdown.renderer

const targetOf = (token: Token, attribute: string): string => String(token.attrGet(attribute) ?? '')

function openLink(target: string): string {
  const escaped = escapeHtml(target)
  // A relative link points into the repository, which the page cannot show.
  if (!OUTSIDE_LINK.test(target)) return `<a class="inert" title="${escaped}">`
  return `<a href="${escaped}" target="_blank" rel="noreferrer noopener">`
}

rules.link_open = (tokens, at) => openLink(targetOf(tokens[at], 'href'))

// Showing an image would be a request to the outside.
rules.image = (tokens, at) =>
  `${openLink(targetOf(tokens[at], 'src'))}${escapeHtml(tokens[at].content || 'image')}</a>`

// A table's alignment would be an inline style, which the page's policy refuses.
rules.th_open = () => '<th>'
rules.td_open = () => '<td>'

const ANCHOR_END = /^[ \t]*<!-- end anchor -->[ \t]*$/gm

function roleAt(tokens: readonly Token[], at: number): Role | undefined {
  if (tokens[at]?.type !== 'code_inline' || tokens[at - 1]?.type !== 'text') return undefined
  return ROLES.find((role) => tokens[at - 1].content.endsWith(`{${role}}`))
}

function withoutRole(tokens: readonly Token[], at: number): string {
  const { content } = tokens[at]
  return roleAt(tokens, at + 1) ? content.replace(ROLE_AT_END, '') : content
}

rules.text = (tokens, at) => escapeHtml(withoutRole(tokens, at))

rules.code_inline = (tokens, at, _options, env) => {
  const { content } = tokens[at]
  const role = roleAt(tokens, at)
  const code = `<code${role ? ` class="${role}"` : ''}>${escapeHtml(content)}</code>`
  const isInLink =
    tokens.findLast(({ type }, other) => other < at && type.startsWith('link_'))?.nesting === 1
  const href = isInLink ? undefined : (env as { linkName: NameLinker }).linkName(content, role)
  return href ? `<a href="${escapeHtml(href)}">${code}</a>` : code
}

export function renderMarkdown(prose: string, linkName: NameLinker): string {
  return markdown.render(dedent(prose).replace(ANCHOR_END, ''), { linkName })
}

/** Prose is kept verbatim, with the indentation of its place in the file. */
function dedent(text: string): string {
  const [first, ...rest] = text.split(/\r\n?|\n/)
  const indent = rest
    .filter((line) => line.trim())
    .reduce((least, line) => Math.min(least, line.search(/\S/)), Infinity)
  return [first.trimStart(), ...rest.map((line) => line.slice(indent))].join('\n').trim()
}

const SUMMARY_LENGTH = 400

/** The start of the first paragraph, without markup. */
export function summaryOf(prose: string): string {
  const [paragraph] = prose
    .trim()
    .slice(0, SUMMARY_LENGTH)
    .split(/\n\s*\n/, 1)
  const tokens = markdown.parseInline(paragraph.replace(/\s+/g, ' '), {})[0]?.children ?? []
  return tokens.map((_, at) => withoutRole(tokens, at)).join('')
}
