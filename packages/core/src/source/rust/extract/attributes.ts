import { NO_SYMBOL } from '../../facts.ts'
import type { SyntaxNode } from '../../tree-sitter/index.ts'
import { addAnnotations } from './annotations.ts'
import type { Attribute, Preamble, Reader } from './reader.ts'

const MOST_CONDITIONS = 100
const ATTRIBUTE = /^#\s*!?\s*\[\s*(?:::)?\s*((?:\w+\s*::\s*)*\w*)([^]*)\]$/
const PATH_ATTRIBUTE = /,\s*(path\s*=\s*r?#*"([^"]*)"#*)/dg

export function attributeAt(reader: Reader, start: number, end: number): Attribute {
  const [, path = '', rest = ''] = ATTRIBUTE.exec(reader.source.slice(start, end)) ?? []
  const tail = rest.trim()
  const input = tail.startsWith('(') && tail.endsWith(')') ? tail.slice(1, -1).trim() : tail
  return { name: path.replace(/\s/g, ''), input, start, end }
}

/** Visits each named child with the attributes before it, and records their annotations. */
export function eachWithPreamble(
  reader: Reader,
  list: SyntaxNode,
  visit: (node: SyntaxNode, preamble: Preamble) => void,
): void {
  let preamble: Preamble = { attributes: [], after: 0 }
  for (const node of list.children) {
    if (node.type === 'attribute_item') {
      preamble.attributes.push(attributeAt(reader, node.start, node.end))
      continue
    }

    if (node.type === 'inner_attribute_item') readInnerAttribute(reader, node)
    else if (node.named) visit(node, preamble)
    addAnnotations(reader, preamble)
    preamble = { attributes: [], after: node.end }
  }
  addAnnotations(reader, preamble)
}

function readInnerAttribute(reader: Reader, node: SyntaxNode): void {
  const attributes = [attributeAt(reader, node.start, node.end)]
  const { place } = reader
  place.conditions = withConditions(place.conditions, attributes)

  const isOnModule = reader.scope.kind === 'module'
  const annotated = { symbol: isOnModule ? place.parent : NO_SYMBOL }
  addAnnotations(reader, { attributes, after: node.start, annotated }, isOnModule)
}

/** Each symbol keeps all the conditions over it. */
export function withConditions(outer: string[], attributes: Attribute[]): string[] {
  const conditions = [...outer, ...conditionsOf(attributes)]
  if (conditions.length > MOST_CONDITIONS) throw new RangeError('too many conditions')
  return conditions
}

export function conditionsOf(attributes: Attribute[]): string[] {
  return attributes.filter(({ name }) => name === 'cfg').map(({ input }) => input)
}

/** The traits that `derive` names, inside `cfg_attr` too. */
export function derivesOf(attributes: Attribute[]): string[] {
  return attributes.flatMap(({ name, input }) => {
    const list = name === 'cfg_attr' ? /\bderive\s*\(([^)]*)/.exec(input)?.[1] : undefined
    return (name === 'derive' ? input : list)?.match(/\w+(?=\s*(?:,|$))/g) ?? []
  })
}

/** The last name of each attribute, and the names inside `derive`. */
export function decoratorsOf(attributes: Attribute[]): string[] {
  const names = attributes.map(({ name }) => name.slice(name.lastIndexOf(':') + 1))
  return [...new Set([...names, ...derivesOf(attributes)])]
}

/** The value of an attribute such as `#[path = "…"]`. */
export function stringValue(attributes: Attribute[], name: string): string | undefined {
  const input = attributes.find((attribute) => attribute.name === name)?.input
  return input && /^=\s*r?#*"([^]*)"#*$/.exec(input)?.[1]
}

/** Records each `path` inside `cfg_attr`, and returns their values. */
export function readConditionalPaths(reader: Reader, attributes: Attribute[]): string[] {
  return attributes
    .filter(({ name }) => name === 'cfg_attr')
    .flatMap(({ start, end }) =>
      [...reader.source.slice(start, end).matchAll(PATH_ATTRIBUTE)].map((match) => {
        const [from, to] = match.indices![1]!
        reader.detail.conditionalPaths.push(reader.lines.span(start + from, start + to))
        return match[2]
      }),
    )
}
