import { readFileSync, statSync, type Stats } from 'node:fs'
import { decodeText } from '../../decode.ts'

export interface FileText {
  /** Empty if there is an error. */
  readonly text: string
  /** Why the file cannot be read as text. */
  readonly error?: string
}

interface Reading {
  content: FileText
  /** Absent while another edit could still leave the file's times as they are. */
  stamp: Stamp | undefined
}

type Stamp = Pick<Stats, 'ino' | 'size' | 'mtimeMs' | 'ctimeMs'>

const MAX_MEGABYTES = 4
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
    return { content: readText(path, stats), stamp: isSettled ? stamp : undefined }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
    return { content: { text: '', error: `The file ${unreadable(error)}` }, stamp: undefined }
  }
}

function isSameStamp(a: Stamp, b: Stamp): boolean {
  return a.ino === b.ino && a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs
}

function readText(path: string, { size }: Stats): FileText {
  if (size > MAX_MEGABYTES * 2 ** 20) {
    return { text: '', error: `The file is larger than ${MAX_MEGABYTES} MB.` }
  }
  const text = decodeText(readFileSync(path))
  return isBinary(text) ? { text: '', error: 'The file is binary, not text.' } : { text }
}

/** One NUL proves nothing, because a string literal may hold it. */
function isBinary(text: string): boolean {
  return text.includes('\0') && (text.includes('\uFFFD') || text.includes('\0\0'))
}

function isSame(a: FileText, b: FileText): boolean {
  return a.text === b.text && a.error === b.error
}

/** Ends a sentence about a file or folder. Node's own message holds an absolute path. */
export function unreadable(error: unknown): string {
  const { code = 'unknown error' } = error as NodeJS.ErrnoException
  return `cannot be read: ${code === 'EACCES' || code === 'EPERM' ? 'permission denied' : code}.`
}
