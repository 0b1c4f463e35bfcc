/** Changes to several files that are made together or not at all. */
import { existsSync, readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { UsageError } from '../diagnostics/index.ts'
import { foldersUpFrom } from '../util/index.ts'
import { decodeText } from './decode.ts'
import { replaceFile, type StagedFile, stageFile } from './write-file.ts'

export interface FileChange {
  /** Root-relative. */
  readonly file: string
  /** The text that the change was made from. Absent for a new file. */
  readonly before?: string
  readonly after: string
}

interface Write {
  readonly path: string
  readonly original?: Buffer
  readonly bytes: Buffer
  /** The folders above it that do not exist yet, the deepest first. */
  readonly newFolders: readonly string[]
}

/** No file is replaced until all are staged, which leaves a crash only the renames to interrupt. */
export async function applyChanges(root: string, changes: readonly FileChange[]): Promise<void> {
  const writes = changes.map((change) => prepare(root, change))
  const staged: StagedFile[] = []
  let committed = 0

  try {
    for (const { path, bytes } of writes) staged.push(await stageFile(path, bytes))
    for (; committed < staged.length; committed++) await staged[committed].commit()
  } catch (error) {
    for (const file of staged) await file.discard()
    for (const { path, original } of writes.slice(0, committed)) {
      if (original) await replaceFile(path, original)
      else rmSync(path)
    }
    for (const { newFolders } of writes) removeIfEmpty(newFolders)
    throw nothingWritten((error as Error).message)
  }
}

function prepare(root: string, { file, before, after }: FileChange): Write {
  const path = join(root, file)
  if (before === undefined) {
    if (existsSync(path)) throw nothingWritten(`${file} already exists`)
    const newFolders = foldersUpFrom(dirname(path)).filter((folder) => !existsSync(folder))
    return { path, bytes: Buffer.from(after), newFolders }
  }

  const original = readFileSync(path)
  if (decodeText(original) !== before) throw nothingWritten(`${file} has just changed`, 'try again')
  const bytes = encodeLike(original, after)
  if (decodeText(bytes) !== after) {
    throw nothingWritten(`${file} would not keep its encoding`, 'save it as UTF-8')
  }
  return { path, original, bytes, newFolders: [] }
}

function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) {
    try {
      rmdirSync(folder)
    } catch {
      // It was never made, or it holds another file's new folder, whose turn will remove it.
    }
  }
}

const nothingWritten = (reason: string, help?: string): UsageError =>
  new UsageError(`nothing was written, because ${reason}`, help)

const BEYOND_ASCII = /[\u0080-\uFFFF]+/g

/** In the encoding of `original`, with its byte-order mark. */
function encodeLike(original: Buffer, text: string): Buffer {
  const start = original.toString('hex', 0, 3)
  if (start.startsWith('fffe')) return Buffer.from(`\uFEFF${text}`, 'utf16le')
  if (start.startsWith('feff')) return Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()

  const mark = start === 'efbbbf' ? '\uFEFF' : ''
  if (Buffer.from(mark + decodeText(original)).equals(original)) return Buffer.from(mark + text)

  // Some older encoding. Annotations are ASCII, so all else gets its own bytes back.
  const runs = original.toString('latin1', mark ? 3 : 0).match(BEYOND_ASCII) ?? []
  let next = 0
  const restored = text.replace(BEYOND_ASCII, () => runs[next++] ?? '')
  return Buffer.concat([Buffer.from(mark), Buffer.from(restored, 'latin1')])
}
