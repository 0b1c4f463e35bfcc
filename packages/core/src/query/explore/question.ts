/** What a question asks for: terms to look for, and symbols that it names. */
import { type Definition, isInTest } from '../../graph/index.ts'
import { type CodeGraph, isCallable, isType } from '../../source/index.ts'
import { symbolsNamed } from '../lookup/symbols.ts'
import { IDENTIFIER, isFiller, stem, wordsOf } from './words.ts'

/** One word of the question, as each term that may stand for it and how surely it does. */
export type Concept = ReadonlyMap<string, number>

export interface Question {
  readonly concepts: readonly Concept[]
  /** Written as code, so they must be sent. */
  readonly named: ReadonlySet<Definition>
  /** Functions whose name is a plain word of the question, which may be chance. */
  readonly mentioned: ReadonlySet<Definition>
  readonly isAboutTests: boolean
}

const NAME = /`?#?[\p{L}_$][\p{L}\p{N}_$]*(?:(?:::|\.)#?[\p{L}_$][\p{L}\p{N}_$]*)*(?:\(\))?/gu
const LOOKS_LIKE_CODE = /[`#_$.:(]|.\p{Lu}/u
/** With more definitions than this, a name no longer says which is meant. */
const MOST_NAMESAKES = 3
const SHORTEST_ABBREVIATION = 3
const ABBREVIATION = 0.5

export function readQuestion(graph: CodeGraph, text: string): Question {
  const words = (text.match(IDENTIFIER) ?? []).flatMap(wordsOf)
  const names = text.match(NAME) ?? []
  const isList = names.length === 1 || !names.some((name) => isFiller(name.toLowerCase()))

  const named = new Set<Definition>()
  const mentioned = new Set<Definition>()
  for (const name of names) {
    const isCode = LOOKS_LIKE_CODE.test(name) || isList
    if (!isCode && isFiller(name.toLowerCase())) continue
    for (const definition of definitionsMeant(graph, name.replace('`', ''), names)) {
      if (isCode) named.add(definition)
      else if (isCallable(definition.symbol)) mentioned.add(definition)
    }
  }

  const isAboutTests = words.some((word) => stem(word) === 'test')
  return { concepts: conceptsOf(words), named, mentioned, isAboutTests }
}

function definitionsMeant(graph: CodeGraph, name: string, names: readonly string[]): Definition[] {
  const preferences: ((definition: Definition) => boolean)[] = [
    ({ symbol }) => symbol.owner !== undefined && names.includes(symbol.owner),
    (definition) => !isInTest(definition),
    (definition) => definition.symbol.hasBody === true || isType(definition.symbol),
  ]

  let definitions = symbolsNamed(graph, name)
  for (const isPreferred of preferences) {
    if (definitions.some(isPreferred)) definitions = definitions.filter(isPreferred)
  }
  return definitions.length > MOST_NAMESAKES ? [] : definitions
}

/** Code shortens words (`attr`), joins them (`bytecode`) and takes their initials (`gc`). */
function conceptsOf(words: readonly string[]): Concept[] {
  const concepts = new Map<string, Map<string, number>>()
  for (const [at, word] of words.entries()) {
    if (isFiller(word)) continue
    const terms = concepts.get(stem(word)) ?? new Map<string, number>()
    concepts.set(stem(word), terms)

    for (let length = SHORTEST_ABBREVIATION; length < word.length - 1; length++) {
      terms.set(word.slice(0, length), ABBREVIATION)
    }
    for (const [left, right] of [
      [words[at - 1], word],
      [word, words[at + 1]],
    ]) {
      if (!left || !right) continue
      terms.set(stem(left + right), 1)
      if (!isFiller(left) && !isFiller(right)) terms.set(left[0] + right[0], ABBREVIATION)
    }
    terms.set(stem(word), 1)
  }
  return [...concepts.values()]
}
