/** Records `#[sage::…]` attributes, and the `@sage` tags that comments hand in. */
import { type Annotation, NO_SYMBOL } from '../../facts.ts'
import type { Annotated, Attribute, Preamble, Reader } from './reader.ts'

const STRING = /"(?:[^"\\]|\\[^])*"/g
const SAGE_ATTRIBUTE = /[,(]\s*(?:::)?sage\s*::\s*(\w+)\s*(?:\(([^()]*)\))?/dg

export function addAnnotations(reader: Reader, preamble: Preamble, isOnModule = false): void {
  if (reader.place.inMacro) return

  for (const attribute of preamble.attributes) {
    const annotated = preamble.annotated ?? { symbol: NO_SYMBOL }
    for (const tag of tagsOf(reader, attribute)) {
      addAnnotation(reader, tag, annotated, reader.place.modules, isOnModule)
    }
  }
}

type Tag = Omit<Annotation, 'symbol'>

export function addAnnotation(
  { facts }: Reader,
  tag: Tag,
  { symbol, test }: Annotated,
  modules: string[],
  isOnModule: boolean,
): void {
  const isMarker = tag.kind === 'item' && (isOnModule || facts.symbols[symbol]?.kind === 'module')
  facts.annotations.push({
    ...tag,
    kind: isMarker ? 'marker' : tag.kind,
    symbol,
    ...(modules.length > 0 && { modules }),
    ...(tag.kind === 'test' && test && { test }),
  })
}

function tagsOf({ lines, source }: Reader, { name, input, start, end }: Attribute): Tag[] {
  if (name.startsWith('sage::')) {
    return [{ ...lines.span(start, end), ...tagOf(name.slice('sage::'.length), input) }]
  }
  if (name !== 'cfg_attr') return []

  const code = source.slice(start, end).replace(STRING, (text) => ' '.repeat(text.length))
  return [...code.matchAll(SAGE_ATTRIBUTE)].map((match) => {
    const [from, to] = match.indices![2] ?? [0, 0]
    const tag = tagOf(match[1], source.slice(start + from, start + to).trim())
    const tagStart = start + code.indexOf('sage', match.index)
    const tagEnd = start + match.index + match[0].length
    return { ...lines.span(tagStart, tagEnd), ...tag, conditional: true }
  })
}

/** A misspelled attribute keeps its name in the text, so that it is reported as malformed. */
function tagOf(name: string, input: string): Pick<Tag, 'kind' | 'text'> {
  if (name === 'item' || name === 'test') return { kind: name, text: input }
  return { kind: 'item', text: `sage::${name}(${input})` }
}
