import type { Language } from 'web-tree-sitter'

/** Byte offsets in tree-sitter's `TSLanguage`. */
const PRODUCTION_COUNT = 28
const MAX_ALIAS_SEQUENCE_LENGTH = 36
const FIELD_MAP_SLICES = 64
const FIELD_MAP_ENTRIES = 68
const ALIAS_SEQUENCES = 84

/** What one way of matching a rule calls its children, by their position without extras. */
export interface Production {
  /** The symbol that a child is renamed to, or 0. */
  aliases: number[]
  fields: string[]
}

/** A grammar's tables. The first three are indexed by symbol. */
export interface Grammar {
  types: string[]
  named: boolean[]
  visible: boolean[]
  productions: Production[]
}

const grammars = new WeakMap<Language, Grammar>()

export function grammarOf(language: Language, memory: DataView): Grammar {
  let grammar = grammars.get(language)
  if (!grammar) grammars.set(language, (grammar = readGrammar(language, memory)))
  return grammar
}

function readGrammar(language: Language, memory: DataView): Grammar {
  const address = (language as unknown as [number])[0]
  const symbols = Array.from(language.types, (_, symbol) => symbol)
  const fields = language.fields.map((field) => intern(field ?? ''))
  const length = memory.getUint32(address + PRODUCTION_COUNT, true)

  return {
    types: symbols.map((symbol) => intern(language.types[symbol] ?? '')),
    named: symbols.map((symbol) => language.nodeTypeIsNamed(symbol)),
    visible: symbols.map((symbol) => language.nodeTypeIsVisible(symbol)),
    productions: Array.from({ length }, (_, id) => readProduction(memory, address, id, fields)),
  }
}

function readProduction(
  memory: DataView,
  language: number,
  id: number,
  names: string[],
): Production {
  const table = (offset: number): number => memory.getUint32(language + offset, true)
  const short = (address: number): number => memory.getUint16(address, true)

  const length = short(language + MAX_ALIAS_SEQUENCE_LENGTH)
  const aliases = Array.from({ length }, (_, child) =>
    id === 0 ? 0 : short(table(ALIAS_SEQUENCES) + 2 * (id * length + child)),
  )

  const fields = aliases.map(() => '')
  const slice = table(FIELD_MAP_SLICES) + 4 * id
  for (let index = 0; index < short(slice + 2); index++) {
    const entry = table(FIELD_MAP_ENTRIES) + 4 * (short(slice) + index)
    const isInherited = memory.getUint8(entry + 3) !== 0
    if (!isInherited) fields[memory.getUint8(entry + 2)] ||= names[short(entry)]
  }
  return { aliases, fields }
}

/** A property key is the same string object as an equal literal, so comparing them is instant. */
function intern(text: string): string {
  return Object.keys({ [text]: true })[0]
}
