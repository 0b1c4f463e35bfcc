import { createHash, randomUUID } from 'node:crypto'
import {
  closeSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import type { FileFacts, LanguageName } from '../../source/index.ts'

/** The build puts a digest of the indexer's code, grammars and dependencies here. */
declare const INDEXER_DIGEST: string | undefined

/** Run from source, the indexer has no digest, so it believes only what this process wrote. */
const INDEXER = typeof INDEXER_DIGEST === 'string' ? INDEXER_DIGEST : randomUUID()
const DIGEST_LENGTH = 64
const NEWLINE = 0x0a
/** Writing the cache again costs more than parsing this share of the source on each run. */
const TOLERATED_MISSES = 0.02

/**
 * The facts of one language's files, for the length of one build. On disk, each line holds a
 * file's digest and its facts. At the end stands a digest of the indexer and of all those lines.
 */
export class FactsCache {
  readonly #path: string
  readonly #stored: Map<string, Buffer>
  /** A line that is still good, or new facts. */
  readonly #used = new Map<string, Buffer | FileFacts>()
  #totalLength = 0
  #missedLength = 0

  constructor(root: string, language: LanguageName) {
    this.#path = join(root, 'node_modules/.cache/unplugin-sage', `${language}.facts`)
    this.#stored = readLines(this.#path)
  }

  has(file: string, text: string): boolean {
    return this.#stored.size > 0 && this.#stored.has(keyOf(file, text))
  }

  factsOf(file: string, text: string, extract: () => FileFacts): FileFacts {
    const key = keyOf(file, text)
    const line = this.#stored.get(key)
    const facts = line ? (JSON.parse(line.toString('utf8', DIGEST_LENGTH)) as FileFacts) : extract()

    this.#used.set(key, line ?? facts)
    this.#totalLength += text.length
    if (!line) this.#missedLength += text.length
    return facts
  }

  /** Keeps just the facts that were asked for. A cache that cannot be written is no error. */
  save(): void {
    if (this.#missedLength <= this.#totalLength * TOLERATED_MISSES) return

    try {
      const folder = dirname(this.#path)
      // A Rust or Python project has no reason to ignore `node_modules` itself.
      if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, '.gitignore'), '*\n')
      writeLines(this.#path, this.#lines())
    } catch {
      // The next run parses again.
    }
  }

  *#lines(): Iterable<Buffer> {
    for (const [key, entry] of this.#used) {
      yield Buffer.isBuffer(entry) ? entry : Buffer.from(`${key}${JSON.stringify(entry)}\n`)
    }
  }
}

/** Atomic like `replaceFile`, but never holds the whole of a large cache in memory. */
function writeLines(path: string, lines: Iterable<Buffer>): void {
  const draft = `${path}.${randomUUID()}`
  const descriptor = openSync(draft, 'wx')
  try {
    try {
      const hash = createHash('sha256').update(INDEXER)
      for (const line of lines) {
        hash.update(line)
        writeFileSync(descriptor, line)
      }
      writeFileSync(descriptor, hash.digest('hex'))
    } finally {
      closeSync(descriptor)
    }
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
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

function readVerified(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path)
    const body = bytes.subarray(0, -DIGEST_LENGTH)
    return bytes.toString('latin1', body.length) === digest([INDEXER, body]) ? body : undefined
  } catch {
    return undefined
  }
}

function keyOf(file: string, text: string): string {
  return digest([file, '\0', text])
}

function digest(parts: readonly (string | Buffer)[]): string {
  const hash = createHash('sha256')
  for (const part of parts) hash.update(part)
  return hash.digest('hex')
}
