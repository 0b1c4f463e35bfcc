import { cachePath, digest, DIGEST_LENGTH, readVerified, writeVerified } from '../../host/index.ts'
import type { FileFacts, LanguageName } from '../../source/index.ts'

const NEWLINE = 0x0a
const TAB = 0x09
/** Writing the cache again costs more than parsing this share of the source on each run. */
const TOLERATED_MISSES = 0.02

/**
 * The facts of one language's files, for the length of one build. On disk, each line holds a
 * file's digest, its facts, and after a tab their `detail`.
 */
export class FactsCache {
  readonly #path: string
  readonly #salt: string
  readonly #stored: Map<string, Buffer>
  /** A line that is still good, or new facts. */
  readonly #used = new Map<string, Buffer | FileFacts>()
  readonly #keys = new Map<string, { text: string; key: string }>()
  #totalLength = 0
  #missedLength = 0

  /** `salt` stands for all else that the facts depend on. */
  constructor(root: string, language: LanguageName, salt = '') {
    this.#salt = salt
    this.#path = cachePath(root, `${language}.facts`)
    this.#stored = readLines(this.#path)
  }

  keyOf(file: string, text: string): string {
    if (this.#keys.get(file)?.text !== text) {
      this.#keys.set(file, { text, key: digest([this.#salt, file, '\0', text]) })
    }
    return this.#keys.get(file)!.key
  }

  has(file: string, text: string): boolean {
    return this.#stored.size > 0 && this.#stored.has(this.keyOf(file, text))
  }

  factsOf(file: string, text: string, extract: () => FileFacts): FileFacts {
    const key = this.keyOf(file, text)
    const line = this.#stored.get(key)
    const facts = line ? parseLine(line) : extract()

    this.#used.set(key, line ?? facts)
    this.#totalLength += text.length
    if (!line) this.#missedLength += text.length
    return facts
  }

  /** Keeps just the facts that were asked for. */
  async save(): Promise<void> {
    if (this.#missedLength <= this.#totalLength * TOLERATED_MISSES) return
    await writeVerified(this.#path, () => this.#lines())
  }

  *#lines(): Iterable<Buffer> {
    for (const [key, entry] of this.#used) yield Buffer.isBuffer(entry) ? entry : lineOf(key, entry)
  }
}

function lineOf(key: string, { detail, ...facts }: FileFacts): Buffer {
  return Buffer.from(`${key}${JSON.stringify(facts)}\t${JSON.stringify(detail ?? null)}\n`)
}

/** Only a linker reads `detail`, and with the links cached too, none runs. */
function parseLine(line: Buffer): FileFacts {
  const tab = line.indexOf(TAB)
  const facts = JSON.parse(line.toString('utf8', DIGEST_LENGTH, tab)) as FileFacts
  return Object.defineProperty(facts, 'detail', {
    enumerable: true,
    get: parseOnce(line.subarray(tab + 1)),
  })
}

function parseOnce(json: Buffer | undefined): () => unknown {
  let value: unknown
  return () => {
    if (json) value = JSON.parse(json.toString())
    json = undefined
    return value
  }
}

function readLines(path: string): Map<string, Buffer> {
  const lines = new Map<string, Buffer>()
  const body = readVerified(path)
  for (let start = 0; body && start < body.length;) {
    const end = body.indexOf(NEWLINE, start) + 1 || body.length
    lines.set(body.toString('latin1', start, start + DIGEST_LENGTH), body.subarray(start, end))
    start = end
  }
  return lines
}
