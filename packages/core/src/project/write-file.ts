// @sage marker crate::io
// @sage marker crate::io::Disk
import { randomUUID } from 'node:crypto'
import type { Stats } from 'node:fs'
import { mkdir, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { setTimeout as delay } from 'node:timers/promises'
import { dirname, join, resolve } from 'pathe'
import { UsageError } from '../diagnostics/index.ts'
import { reasonOf } from './read-file.ts'

/** A large file may come in parts, so that it is never whole in memory. */
type Content = string | Uint8Array | Iterable<Uint8Array>

/** Windows refuses a rename while a virus scanner or an indexer has the file open. */
const RENAME_DELAYS_MS = process.platform === 'win32' ? [10, 50, 250, 1000, 2500] : []

/**
 * Replaces a file atomically: a reader sees all of the old content or all of the new, and a
 * failure leaves the old. It creates the folders, writes through a link, and keeps mode and owner.
 * @sage crate::io::Disk::write
 */
export async function replaceFile(path: string, content: Content): Promise<void> {
  try {
    const old = await statIfThere(path)
    if (old && !old.isFile()) throw new Error('it is not a regular file')

    const target = old ? await realpath(path) : await endOfLinks(path)
    await withDraftIn(dirname(target), async (draft) => {
      await writeLike(old, draft, content)
      await renameWhenFree(draft, target)
    })
  } catch (error) {
    throw new UsageError(`${path} cannot be written: ${reasonOf(error)}`)
  }
}

/** Lends `use` a hidden, unused path in `folder`, and removes whatever it leaves there. */
export async function withDraftIn(
  folder: string,
  use: (draft: string) => Promise<void>,
): Promise<void> {
  await mkdir(folder, { recursive: true })
  const draft = join(folder, `.sage-${randomUUID()}.tmp`)
  try {
    await use(draft)
  } finally {
    await rm(draft, { force: true, recursive: true })
  }
}

/** Unlike `existsSync`, it fails on a loop of links. */
async function statIfThere(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}

/** A link to a file that does not exist yet stays a link. */
async function endOfLinks(start: string): Promise<string> {
  let path = start
  for (;;) {
    const link = await readlink(path).catch(() => undefined)
    if (link === undefined) return path
    path = resolve(await realpath(dirname(path)), link)
  }
}

async function writeLike(old: Stats | undefined, path: string, content: Content): Promise<void> {
  const file = await open(path, 'wx', old?.mode)
  try {
    await writeFile(file, content)
    if (!old) return
    // Only root may give a file away, and some file systems know neither owners nor modes.
    await file.chown(old.uid, old.gid).catch(() => {})
    await file.chmod(old.mode).catch(() => {})
  } finally {
    await file.close()
  }
}

async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of RENAME_DELAYS_MS) {
    try {
      return await rename(from, to)
    } catch {
      await delay(wait)
    }
  }
  await rename(from, to)
}
