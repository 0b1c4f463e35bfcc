import { randomUUID } from 'node:crypto'
import { constants, renameSync, type Stats } from 'node:fs'
import { access, mkdir, open, readlink, realpath, rm, stat, writeFile } from 'node:fs/promises'
import { setTimeout as delay } from 'node:timers/promises'
import { dirname, join, resolve } from 'pathe'
import { UsageError } from '../diagnostics/index.ts'
import { reasonOf } from './file-system.ts'

/** A large file may come in parts, so that it is never whole in memory. */
type Content = string | Uint8Array | Iterable<Uint8Array>

/** Windows refuses a rename while a virus scanner or an indexer has the file open. */
const RENAME_DELAYS_MS = process.platform === 'win32' ? [10, 50, 250, 1000, 2500] : []

/**
 * Replaces a file atomically: a reader sees all of the old content or all of the new, and a
 * failure leaves the old. It creates the folders, writes through a link, and keeps mode and owner.
 * It refuses a read-only file.
 * @sage crate::host::Files::write
 */
export async function replaceFile(path: string, content: Content): Promise<void> {
  const staged = await stageFile(path, content)
  try {
    await staged.commit()
  } finally {
    await staged.discard()
  }
}

export interface StagedFile {
  /** Puts the new content in the file's place. */
  commit(): Promise<void>
  /** Removes the new content, unless it was committed. */
  discard(): Promise<void>
}

/** Writes the content beside the file, so that only a rename is left to do. */
export async function stageFile(path: string, content: Content): Promise<StagedFile> {
  function fail(error: unknown): never {
    throw new UsageError(`${path} cannot be written: ${reasonOf(error)}`)
  }

  const old = await statIfThere(path).catch(fail)
  if (old) await checkWritable(path, old).catch(fail)
  const target = await (old ? realpath(path) : endOfLinks(path)).catch(fail)
  const draft = await draftPathIn(dirname(target)).catch(fail)
  const discard = (): Promise<void> => rm(draft, { force: true })

  await writeLike(old, draft, content).catch((error) => discard().finally(() => fail(error)))
  return { commit: () => renameWhenFree(draft, target).catch(fail), discard }
}

/** A rename asks only for the folder's permission, and root may write to anything. */
async function checkWritable(path: string, stats: Stats): Promise<void> {
  if (!stats.isFile()) throw new Error('it is not a regular file')
  if ((stats.mode & 0o222) === 0) throw new Error('it is read-only')
  await access(path, constants.W_OK)
}

async function draftPathIn(folder: string): Promise<string> {
  await mkdir(folder, { recursive: true })
  return join(folder, `.sage-${randomUUID()}.tmp`)
}

/** Lends `use` a hidden, unused path in `folder`, and removes whatever it leaves there. */
export async function withDraftIn(
  folder: string,
  use: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = await draftPathIn(folder)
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

/** It renames synchronously, so that a series of renames is over as soon as it can be. */
async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of RENAME_DELAYS_MS) {
    try {
      return renameSync(from, to)
    } catch {
      await delay(wait)
    }
  }
  renameSync(from, to)
}
