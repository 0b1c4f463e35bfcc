/** Turns the imports, elements and expressions of an `.mdx` file into code, from `@mdx-js/mdx`'s tree. */
import { type Excerpt, quoted, spelled } from '../generated-code.ts'
import { type Attribute, type Element, type Expression, writeMarkup } from './markup.ts'
import { blanked, type TemplateSource, Translation, UnsupportedTemplate } from './template.ts'

/** The fields that are read here, of all nodes of mdast. */
interface Node {
  readonly type: string
  readonly name?: string | null
  readonly value?: string | Node | null
  readonly attributes?: readonly Node[]
  readonly children?: readonly Node[]
  readonly position: Record<'start' | 'end', { offset: number }>
}

const FRONTMATTER = /^(---|\+\+\+)\r?\n[^]*?\n\1(?=\s|$)/g
/** Astro renders the page inside it. */
const LAYOUT = /^layout:\s*['"]?([^'"\s]+\.astro)/dm
/** What common plugins add, and MDX alone refuses: comments, the ids of headings, and formulas. */
const OF_PLUGINS = /<!--[^]*?(?:-->|$)|\{#[\w-]+\}|\$\$[^$]+\$\$|\$[^\s${][^$\n]*\$/g

export function translateMdx(source: TemplateSource): Translation {
  const { text } = source
  const out = new Translation()

  /** In a quotation or a list, the code lacks the marks that begin its lines. */
  function codeOf(value: string, { position: { start, end } }: Node, skipped = 0): Excerpt {
    const from = start.offset + skipped
    const found = text.slice(from, end.offset).indexOf(value.split('\n', 1)[0].trimEnd())
    const at = from + Math.max(found, 0)
    const written = text.slice(at, end.offset).replace(/\}$/, '')
    const isSame = written.replace(/\s/g, '') === value.replace(/\s/g, '')
    return { text: isSame ? written : value, start: at, end: end.offset }
  }

  function attributeOf(node: Node): Attribute {
    const { value } = node
    const name = node.name ?? ''
    if (node.type === 'mdxJsxExpressionAttribute') {
      const spread = codeOf(value as string, node)
      return { name, value: [{ ...spread, text: spread.text.replace('...', '   ') }] }
    }
    const isCode = typeof value === 'object' && value !== null
    return isCode ? { name, value: [codeOf(value.value as string, node, name.length)] } : { name }
  }

  function nodesOf(node: Node): (Element | Expression)[] {
    const { type, name, position } = node
    const start = position.start.offset
    if (type === 'mdxjsEsm') {
      const end = position.end.offset
      out.module.push({ text: text.slice(start, end), start, end }, '\n;')
      return []
    }
    if (/^mdx\w+Expression$/.test(type)) return [[codeOf(node.value as string, node)]]

    const children = out.inside(start, () => (node.children ?? []).flatMap(nodesOf))
    if (!node.attributes) return children
    const tag = name ? { text: name, start: start + 1, end: start + 1 + name.length } : undefined
    return [{ start, name: tag, attributes: node.attributes.map(attributeOf), children }]
  }

  writeMarkup(nodesOf(parse(source)), out)

  const layout = LAYOUT.exec(text.match(FRONTMATTER)?.[0] ?? '')
  if (layout) {
    const [start, end] = layout.indices![1]!
    const name = spelled('$Layout', { start, end })
    out.module.push('import ', name, ' from ', ...quoted(layout[1], name), ';')
    out.write(name, '();')
  }
  return out
}

function parse({ text, parser }: TemplateSource): Node {
  const without = (markup: string, pattern: RegExp): string =>
    blanked(
      markup,
      Array.from(markup.matchAll(pattern), ({ 0: { length }, index }) => ({
        start: index,
        end: index + length,
      })),
    )
  const body = without(text, FRONTMATTER)

  try {
    return parser!.parse(body) as Node
  } catch (error) {
    const { reason, place } = error as {
      reason?: string
      place?: { offset?: number; start?: { offset: number } }
    }
    if (reason === undefined) throw error
    try {
      return parser!.parse(without(body, OF_PLUGINS)) as Node
    } catch {
      // It may be MDX 1, which is laxer.
      throw new UnsupportedTemplate(reason, place?.start?.offset ?? place?.offset ?? 0)
    }
  }
}
