/** A file of the cache. At its end stands a digest of the indexer and of all that comes before. */
import { createHash, type Hash, randomUUID } from 'node:crypto'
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

/** The build puts a digest of the indexer's code, grammars and dependencies here. */
declare const INDEXER_DIGEST: string | undefined

/** Run from source, the indexer has no digest, so it believes only what this process wrote. */
const INDEXER = typeof INDEXER_DIGEST === 'string' ? INDEXER_DIGEST : randomUUID()
export const DIGEST_LENGTH = 64

export function cachePath(root: string, name: string): string {
  return join(root, 'node_modules/.cache/unplugin-sage', name)
}

/**
 * `undefined` if it is missing, damaged, or written by another build.
 * @sage crate::io::Disk::read
 */
export function readVerified(path: string): Buffer | undefined {
  try {
    const bytes = readFileSync(path)
    const body = bytes.subarray(0, -DIGEST_LENGTH)
    return bytes.toString('latin1', body.length) === digest([INDEXER, body]) ? body : undefined
  } catch {
    return undefined
  }
}

/**
 * A cache that cannot be written is no error.
 * @sage crate::io::Disk::write
 */
export function writeVerified(path: string, parts: () => Iterable<Buffer>): void {
  try {
    const folder = dirname(path)
    // A Rust or Python project has no reason to ignore `node_modules` itself.
    if (mkdirSync(folder, { recursive: true })) writeFileSync(join(folder, '.gitignore'), '*\n')
    writeParts(path, parts())
  } catch {
    // The next run does the work again.
  }
}

/** Atomic like `replaceFile`, but never holds the whole of a large cache in memory. */
function writeParts(path: string, parts: Iterable<Buffer>): void {
  const draft = `${path}.${randomUUID()}`
  const descriptor = openSync(draft, 'wx')
  try {
    try {
      const hash: Hash = createHash('sha256')
      hash.update(INDEXER)
      for (const part of parts) {
        hash.update(part)
        writeFileSync(descriptor, part)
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

export function digest(parts: readonly (string | Buffer)[]): string {
  const hash: Hash = createHash('sha256')
  for (const part of parts) hash.update(part)
  return hash.digest('hex')
}
