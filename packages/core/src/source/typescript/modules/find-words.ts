/** Finds a few words in a text, in one pass that cuts out no other word. */

const WORD_CHARACTER = /[\p{ID_Continue}\p{Surrogate}$]/u
const IS_ASCII_WORD = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(WORD_CHARACTER.test(String.fromCharCode(code))),
)
const BUCKETS = 2048

/** Each whole word that `wanted` holds, in order. The caller may delete words as it goes. */
export function* findWords<Value>(
  text: string,
  wanted: ReadonlyMap<string, Value>,
): Iterable<[offset: number, word: string, value: Value]> {
  const buckets = new Uint8Array(BUCKETS)
  for (const word of wanted.keys()) buckets[bucketOf(word, 0, word.length)] = 1

  for (let end = 0; wanted.size > 0;) {
    const start = nextCandidate(text, end, buckets)
    if (start === text.length) return
    end = wordEnd(text, start)
    const word = text.slice(start, end)
    if (wanted.has(word)) yield [start, word, wanted.get(word)!]
  }
}

function nextCandidate(text: string, from: number, buckets: Uint8Array): number {
  for (let start = from; start < text.length;) {
    const end = wordEnd(text, start)
    if (end > start && buckets[bucketOf(text, start, end)]) return start
    start = end + 1
  }
  return text.length
}

function wordEnd(text: string, start: number): number {
  let end = start
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end)
    if (!(code < 128 ? IS_ASCII_WORD[code] : WORD_CHARACTER.test(text[end]))) break
  }
  return end
}

function bucketOf(text: string, start: number, end: number): number {
  return (text.charCodeAt(start) * 961 + text.charCodeAt(end - 1) * 31 + end - start) % BUCKETS
}
