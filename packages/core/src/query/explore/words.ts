/** Reduces names and prose to the same terms, so that `retryDelay` meets "delays between retries". */

export const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu
const WORD = /(?:\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\p{N}_$#]+)\p{N}*/gu

const FILLERS = new Set(
  `a about after all also an and any anything are as at be been before being between but by can could
  did do does done each for from get gets had happen happens has have how i if in into is it its me much my no
  not of on one or our should so some than that the their them then there these they this those to
  up us was we were what when where whether which while who why will with would you your`.split(
    /\s+/,
  ),
)

/** Tried in order, and only one applies. What is left keeps at least three letters. */
const ENDINGS =
  /(?<=.{3})(?:ications?|ations?|ators?|at(?:e|es|ed|ing)|(?<=[st])ions?|enc(?:y|e|ies)|ents?|ings?|ie[sdr]|ers?|ed|es|(?<![su])s|ly|e|y)$/

/** A server sees ever new names, so what is remembered is dropped now and then. */
const MOST_REMEMBERED = 200_000
const remembered = new Map<string, readonly string[]>()

/** The lower-case words of a name: `parseURLPath` has `parse`, `url` and `path`. */
export function wordsOf(identifier: string): string[] {
  return (identifier.match(WORD) ?? []).map((word) => word.toLowerCase())
}

export function isFiller(word: string): boolean {
  return word.length < 2 || FILLERS.has(word)
}

export function stem(word: string): string {
  return word.replace(ENDINGS, '').replace(/(?<=..)([^aeious])\1$/, '$1')
}

export function termsOfName(identifier: string): readonly string[] {
  let terms = remembered.get(identifier)
  if (!terms) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear()
    terms = wordsOf(identifier)
      .filter((word) => !isFiller(word))
      .map(stem)
    remembered.set(identifier, terms)
  }
  return terms
}

export function termsOf(text: string): string[] {
  const terms: string[] = []
  for (const identifier of text.match(IDENTIFIER) ?? []) {
    for (const term of termsOfName(identifier)) terms.push(term)
  }
  return terms
}
