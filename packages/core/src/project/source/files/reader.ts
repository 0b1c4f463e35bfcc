import { statSync, type Stats } from 'node:fs'
import { readText, refusal, type FileText } from './decode-source.ts'

export type { FileText }

interface Reading {
  content: FileText
  /** Absent while another edit could still leave the file's times as they are. */
  stamp: Stamp | undefined
}

type Stamp = Pick<Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>

/** The coarsest clock of a common file system, FAT's, ticks every two seconds. */
const SETTLED_AFTER_MS = 2500

/** Reads files by absolute path. Unchanged text comes back as the same object. */
export class FileReader {
  #readings = new Map<string, Reading>()
  #earlier = new Map<string, Reading>()

  /** `undefined` if there is no such file. */
  read(path: string): FileText | undefined {
    const known = this.#readings.get(path) ?? this.#earlier.get(path)
    const reading = readAgain(path, known)
    if (!reading) return undefined

    if (known && isSame(known.content, reading.content)) reading.content = known.content
    this.#readings.set(path, reading)
    return reading.content
  }

  /** Runs `readAll`, and then forgets every file that it did not read. */
  keepingOnly<Result>(readAll: () => Result): Result {
    this.#earlier = this.#readings
    this.#readings = new Map()
    const result = readAll()
    this.#earlier = new Map()
    return result
  }
}

/** @sage crate::io::Disk::read */
function readAgain(path: string, known: Reading | undefined): Reading | undefined {
  try {
    const now = Date.now()
    const stats = statSync(path, { throwIfNoEntry: false })
    if (!stats?.isFile()) return undefined

    if (known?.stamp && isSameStamp(known.stamp, stats)) return known

    const { ino, size, mtimeMs, ctimeMs } = stats
    const stamp = { ino, size, mtimeMs, ctimeMs }
    const isSettled = now - Math.max(mtimeMs, ctimeMs) > SETTLED_AFTER_MS
    return { content: readText(path, size), stamp: isSettled ? stamp : undefined }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
    return { content: refusal(`The file ${unreadable(error)}`, true), stamp: undefined }
  }
}

function isSameStamp(a: Stamp, b: Stamp): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs
}

function isSame(a: FileText, b: FileText): boolean {
  return (
    a.text === b.text &&
    a.error === b.error &&
    a.mayBeAnnotated === b.mayBeAnnotated &&
    a.isUtf16 === b.isUtf16
  )
}

/** Ends a sentence about a file or folder. Node's own message holds an absolute path. */
export function unreadable(error: unknown): string {
  const { code = 'unknown error' } = error as NodeJS.ErrnoException
  return `cannot be read: ${code === 'EACCES' || code === 'EPERM' ? 'permission denied' : code}.`
}
