/** A file of the cache. At its end stands a digest of the indexer and of all that comes before. */
import { createHash, type Hash, randomUUID } from 'node:crypto'
import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { MIB } from './decode.ts'
import { replaceFile } from './write-file.ts'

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
 * @sage crate::host::Files::read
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

/** A cache that cannot be written is no error. */
export async function writeVerified(path: string, parts: () => Iterable<Buffer>): Promise<void> {
  try {
    // A Rust or Python project has no reason to ignore `node_modules` itself.
    if (!existsSync(dirname(path))) await replaceFile(join(dirname(path), '.gitignore'), '*\n')
    // `replaceFile` would write through a link, to a file that is not ours.
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(path)
    await replaceFile(path, withDigest(parts()))
  } catch {
    // The next run does the work again.
  }
}

/** Small parts are joined, because each write is a trip to another thread. */
function* withDigest(parts: Iterable<Buffer>): Iterable<Buffer> {
  const hash: Hash = createHash('sha256').update(INDEXER)
  const batch: Buffer[] = []
  let length = 0

  for (const part of parts) {
    hash.update(part)
    batch.push(part)
    length += part.length
    if (length < MIB) continue
    yield Buffer.concat(batch.splice(0))
    length = 0
  }
  yield Buffer.concat([...batch, Buffer.from(hash.digest('hex'))])
}

export function digest(parts: readonly (string | Buffer)[]): string {
  const hash: Hash = createHash('sha256')
  for (const part of parts) hash.update(part)
  return hash.digest('hex')
}
