/** Astro and MDX both mix elements and expressions as JSX does. This is their common tree. */
import { type Excerpt, HAND_ON, type Part, RUN_LATER, RUN_NOW, spelled } from '../generated-code.ts'
import { isPath, type Translation } from './template.ts'

/** Code, with the elements that stand in it. */
export type Expression = (Excerpt | Element)[]

export interface Attribute {
  readonly name: string
  /** A quoted value, or code. A spread has code and no name. */
  readonly value?: Excerpt | Expression
}

export interface Element {
  readonly start: number
  /** A fragment has none. */
  readonly name?: Excerpt
  readonly attributes: readonly Attribute[]
  readonly children: readonly (Element | Expression)[]
  /** The text of a `<script>`. */
  readonly script?: Excerpt
}

const isComponent = (name: string): boolean =>
  name !== 'Fragment' && /^[^a-z]|\./.test(name) && isPath(name)

/** Writes one expression: a list of all that the nodes evaluate and call. */
export function writeMarkup(
  nodes: readonly (Element | Expression)[],
  out: Translation,
  onScript?: (element: Element) => void,
): void {
  function writeElement(element: Element): void {
    const { start, name, attributes, children } = element
    const callee: Part = name && isComponent(name.text) ? name : HAND_ON
    const props = attributes.filter(({ value }) => Array.isArray(value))
    if (name?.text === 'script') onScript?.(element)

    if (callee !== HAND_ON || props.length > 0) {
      out.write(callee, '(')
      for (const prop of props) {
        const at = (prop.value as Expression)[0]?.start ?? start
        if (/^on[A-Z]/.test(prop.name)) out.write(spelled(RUN_LATER, { start: at, end: at }))
        out.write('(')
        writeExpression(prop.value as Expression)
        out.write('\n),')
      }
      out.listCallbacks(
        props.flatMap(({ name: key, value }) => {
          const [first, last] = [0, -1].map((at) => (value as Expression).at(at))
          const isCallback = /^on[A-Z]/.test(key) && first && last && 'text' in last
          return isCallback ? { name: key, at: first.start, end: last.end } : []
        }),
      )
      out.write('),')
    }
    out.inside(start, () => writeNodes(children))
  }

  function writeExpression(parts: Expression): void {
    for (const [at, part] of parts.entries()) {
      if ('text' in part) {
        out.write(part)
        continue
      }
      // Astro needs no fragment around neighbours.
      if (at === 0 || 'text' in parts[at - 1]) out.write('[')
      out.inside(part.start, () => writeElement(part))
      if (at === parts.length - 1 || 'text' in parts[at + 1]) out.write(']')
    }
  }

  function writeNodes(children: readonly (Element | Expression)[]): void {
    for (const child of children) {
      if (!Array.isArray(child)) {
        writeElement(child)
        continue
      }
      // It may be empty or a spread. A function is called by the element that it stands in.
      out.write(RUN_NOW, '(')
      writeExpression(child)
      out.write('\n),')
    }
  }

  out.write('[')
  writeNodes(nodes)
  out.write('];')
}
