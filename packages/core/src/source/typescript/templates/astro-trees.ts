/** Astro's markup as the common tree, from either of its compilers or, without one, as JSX. */
import type * as go from '@astrojs/compiler/types'
import type * as ast from 'oxc-parser'
import { type Excerpt, excerptOf } from '../generated-code.ts'
import { mayBeDeep } from '../nesting.ts'
import { parseCode } from '../parse.ts'
import type { TemplateParser } from '../surroundings.ts'
import type { Attribute, Element, Expression } from './markup.ts'
import { TemplateFault } from './template.ts'

type Nodes = (Element | Expression)[]

const ATTRIBUTES = String.raw`(?:\s(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[^"'<>{])*)?`
const MOST_SHORTHANDS = 100
const VOID_TAGS = 'area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr'
const NOT_JSX = new RegExp(
  String.raw`<!--[^]*?(?:-->|$)|<!doctype[^<>]*>|(<(script|style)${ATTRIBUTES}(?<!/)>)[^]*?(?=</\2|$)|<(${VOID_TAGS})${ATTRIBUTES}(?<!/)>`,
  'gi',
)

/** `markup` is `text` without its frontmatter. */
export function parseAstro(text: string, markup: string, parser?: TemplateParser): Nodes {
  // The compilers count bytes, or did. In ASCII, those are the offsets of the text.
  const ascii = markup.replace(/[^\0-\x7f]|\r(?=\n)/g, (character) =>
    /\s/.test(character) ? ' ' : '_',
  )
  // Native parsers and WebAssembly do not survive the end of their stack.
  if (mayBeDeep(ascii.replace(/(?<!=)>/g, '>;'))) {
    throw new TemplateFault('It is nested too deeply', 0)
  }

  if (!parser) return parseAsJsx(text, ascii)
  if (parser.kind === 'astro') {
    const { ast: root, diagnostics } = parser.parse(ascii, { position: true }) as go.ParseResult
    const error = diagnostics.find(({ severity }) => (severity as number) === 1)
    if (error) throw new TemplateFault(error.text, offsetOfLine(text, error.location.line))
    return new GoTree(text, ascii).nodes(root.children)
  }

  const { ast: root, diagnostics } = parser.parse(ascii) as {
    ast: { body: ast.Node[] }
    diagnostics: { severity: string; text: string; labels: { start: number }[] }[]
  }
  const error = diagnostics.find(({ severity }) => severity === 'error')
  if (error) throw new TemplateFault(error.text, error.labels[0]?.start ?? 0)
  return new JsxTree(text, 0).nodes(root.body)
}

function offsetOfLine(text: string, line: number): number {
  return text.split('\n', line - 1).reduce((offset, { length }) => offset + length + 1, 0)
}

/** Most markup is JSX once HTML's comments, raw text and void tags are out of the way. */
function parseAsJsx(text: string, markup: string): Nodes {
  const blank = (part: string): string => ' '.repeat(part.length)
  const jsx = markup.replace(NOT_JSX, (all: string, open?: string, _raw?: string, tag?: string) => {
    if (open) return open + blank(all.slice(open.length))
    // The tag's name gives up its last letter for the slash. No void tag's name matters.
    return tag ? `<${tag.slice(0, -1)}${all.slice(tag.length + 1, -1)}/>` : blank(all)
  })

  let code = `<>${jsx}</>`
  let parsed = parseCode(code, 'tsx')
  // Only the parser can tell `<A {title}>` from `<p> {title}`. Without its braces, it is JSX.
  for (let tries = 0; !('program' in parsed) && tries < MOST_SHORTHANDS; tries++) {
    const start = code.lastIndexOf('{', parsed.offset)
    const name = /^\{([\w$]+)\}/.exec(code.slice(start, start + 200))?.[1]
    if (name === undefined || parsed.offset > start + name.length) break
    code = `${code.slice(0, start)} ${name} ${code.slice(start + name.length + 2)}`
    parsed = parseCode(code, 'tsx')
  }
  if (!('program' in parsed)) {
    const message = 'Astro is not installed, and only its compiler can read this'
    throw new TemplateFault(message, Math.min(Math.max(parsed.offset - 2, 0), text.length))
  }
  const statements = parsed.program.body as ast.ExpressionStatement[]
  return new JsxTree(text, -'<>'.length).nodes(statements.map(({ expression }) => expression))
}

/** ESTree with JSX, as `@astrojs/compiler-rs` and oxc give it. */
class JsxTree {
  readonly #text: string
  readonly #shift: number

  constructor(text: string, shift: number) {
    this.#text = text
    this.#shift = shift
  }

  nodes(nodes: readonly ast.Node[]): Nodes {
    return nodes.flatMap((node): Nodes => {
      if (/^(?:JSXText|Astro(?:Comment|Doctype|Script))$/.test(node.type)) return []
      if (node.type === 'JSXElement' || node.type === 'JSXFragment') return [this.#element(node)]
      const isContainer = node.type === 'JSXExpressionContainer' || node.type === 'JSXSpreadChild'
      if (isContainer) return [this.#expression(node.expression)]
      throw new TemplateFault(`\`${node.type}\` is not known here`, this.#excerpt(node).start)
    })
  }

  #element(node: ast.JSXElement | ast.JSXFragment): Element {
    const { start } = this.#excerpt(node)
    if (node.type === 'JSXFragment') {
      return { start, attributes: [], children: this.nodes(node.children) }
    }

    const { openingElement: opening, closingElement: closing } = node
    const name = this.#excerpt(opening.name)
    const attributes = opening.attributes.map((attribute) => this.#attribute(attribute))
    const isRaw = attributes.some((attribute) => attribute.name === 'is:raw')
    const hasScript = name.text === 'script' && closing
    const script = hasScript ? this.#excerpt({ start: opening.end, end: closing.start }) : undefined
    return { start, name, attributes, script, children: isRaw ? [] : this.nodes(node.children) }
  }

  #attribute(node: ast.JSXAttributeItem): Attribute {
    if (node.type === 'JSXSpreadAttribute') {
      return { name: '', value: this.#expression(node.argument) }
    }
    const name = this.#excerpt(node.name).text
    const { value } = node
    if (!value) {
      const written = this.#excerpt(node)
      return this.#text[written.start - 1] === '{' ? { name, value: [written] } : { name }
    }
    if (value.type === 'Literal') {
      const quote = Number(/^['"]/.test(this.#excerpt(value).text))
      return { name, value: this.#excerpt({ start: value.start + quote, end: value.end - quote }) }
    }

    const code = value.type === 'JSXExpressionContainer' ? value.expression : value
    if (code.type === 'JSXEmptyExpression') return { name }
    // Early versions give the `{title}` that is short for `title={title}` a brace too many.
    if (code.type === 'Identifier') {
      return {
        name,
        value: [this.#excerpt({ start: code.start, end: code.start + code.name.length })],
      }
    }
    return { name, value: this.#expression(code) }
  }

  #expression(root: ast.Node): Expression {
    const elements: (ast.JSXElement | ast.JSXFragment)[] = []
    const pending: unknown[] = [root]
    for (const value of pending) {
      if (typeof value !== 'object' || value === null) continue
      const node = value as ast.Node
      if (node.type === 'JSXElement' || node.type === 'JSXFragment') elements.push(node)
      else for (const child of Object.values(value)) pending.push(child)
    }

    const parts: Expression = []
    let { start } = root
    for (const element of elements.sort((a, b) => a.start - b.start)) {
      parts.push(this.#excerpt({ start, end: element.start }), this.#element(element))
      start = element.end
    }
    return [...parts, this.#excerpt({ start, end: root.end })]
  }

  #excerpt({ start, end }: ast.Span): Excerpt {
    return excerptOf(this.#text, { start: start + this.#shift, end: end + this.#shift })
  }
}

/** The tree of `@astrojs/compiler`. Its positions are rough, so each text is looked up near its own. */
class GoTree {
  readonly #text: string
  readonly #parsed: string

  constructor(text: string, parsed: string) {
    this.#text = text
    this.#parsed = parsed
  }

  nodes(nodes: readonly go.Node[]): Nodes {
    return nodes.flatMap((node): Nodes => {
      if (node.type === 'expression') return [this.#expression(node)]
      if (node.type === 'frontmatter' && node.value.trim()) {
        throw new TemplateFault('Text stands before its frontmatter', 0)
      }
      return 'attributes' in node ? [this.#element(node)] : []
    })
  }

  #element(node: go.TagLikeNode): Element {
    const name = this.#find(node.name, node)
    const [first] = node.children
    const hasScript = node.name === 'script' && first?.type === 'text'
    return {
      start: name.start,
      name,
      attributes: node.attributes.map((attribute) => this.#attribute(attribute)),
      children: this.nodes(node.children),
      script: hasScript ? this.#find(first.value, first) : undefined,
    }
  }

  #attribute(node: go.AttributeNode): Attribute {
    const { kind, name, value } = node
    if (kind === 'shorthand' || kind === 'spread') return { name, value: [this.#find(name, node)] }
    if (kind === 'quoted') return { name, value: this.#find(value, node, name.length) }
    if (kind === 'empty' || /^\s*(?:\/\*[^]*\*\/\s*)?$/.test(value)) return { name }
    return {
      name,
      value: [this.#find(kind === 'expression' ? value : `\`${value}\``, node, name.length)],
    }
  }

  #expression({ children }: go.ExpressionNode): Expression {
    return children.flatMap((child, at): Expression => {
      if (child.type === 'text') {
        const isBetweenElements = at > 0 && child.value.trim() === ''
        return isBetweenElements ? [] : [this.#find(child.value, child)]
      }
      // Where HTML's rules close an element early, what it held follows it.
      const start = child.position?.start.offset ?? 0
      return [{ start, attributes: [], children: this.nodes([child]) }]
    })
  }

  #find(text: string, { position }: go.BaseNode, skipped = 0): Excerpt {
    const near = Math.min((position?.start.offset ?? 0) + skipped, this.#text.length)
    const from = Math.max(0, near - (skipped > 0 ? 0 : 1))
    const found = this.#parsed.slice(from, near + text.length + 200).indexOf(text)
    if (found < 0) {
      return { text, start: near, end: Math.min(near + text.length, this.#text.length) }
    }
    return excerptOf(this.#text, { start: from + found, end: from + found + text.length })
  }
}
