import { isUtf8 } from 'node:buffer'
import { isDeepStrictEqual } from 'node:util'
import { decodeText, encodingOf, MIB } from './decode.ts'
import { type FileStat, type FileSystem, isMissing, reasonOf } from './file-system.ts'

export interface FileText {
  /** Empty if there is a fault. */
  readonly text: string
  /** In bytes. */
  readonly size: number
  readonly isUtf16?: boolean
  /** Some of its bytes are not UTF-8, and stand as U+FFFD in `text`. */
  readonly isMalformed?: boolean
  readonly fault?: {
    readonly kind: 'large' | 'binary' | 'unreadable'
    /** Such as "it is larger than 4 MiB". */
    readonly reason: string
    /** Tells one refused content from another. */
    readonly version?: string
  }
}

/** Gives `earlier` back if `value` equals it, so that what was derived from it stays valid. */
export function keepIfEqual<Value>(earlier: Value | undefined, value: Value): Value {
  return earlier !== undefined && isDeepStrictEqual(earlier, value) ? earlier : value
}

interface Known {
  readonly content: FileText
  readonly stat: FileStat | undefined
  isUsed: boolean
}

/**
 * Reads files as text. A file that has not changed comes back as the same object, and all that is
 * derived from files tells a change by that alone.
 */
export class FileReader {
  readonly files: FileSystem
  readonly #known = new Map<string, Known>()

  constructor(files: FileSystem) {
    this.files = files
  }

  /**
   * `undefined` if there is no such file.
   * @sage crate::host::Files::read
   */
  read(path: string, mostMiB: number): FileText | undefined {
    const known = this.#known.get(path)
    let stat: FileStat | undefined
    let content: FileText
    try {
      stat = this.files.stat(path)
      if (!stat) return undefined
      const isSame = known?.stat?.isSettled && known.stat.version === stat.version
      content = isSame ? known.content : this.#readText(path, stat, mostMiB)
    } catch (error) {
      if (isMissing(error)) return undefined
      stat = undefined
      content = { text: '', size: 0, fault: { kind: 'unreadable', reason: reasonOf(error) } }
    }

    content = keepIfEqual(known?.content, content)
    this.#known.set(path, { content, stat, isUsed: true })
    return content
  }

  /** Forgets each file that was not read since the last call of this. */
  forgetUnused(): void {
    for (const [path, known] of this.#known) {
      if (!known.isUsed) this.#known.delete(path)
      known.isUsed = false
    }
  }

  #readText(path: string, { kind, size, version }: FileStat, mostMiB: number): FileText {
    const refuse = (why: 'large' | 'binary', reason: string): FileText => ({
      text: '',
      size: 0,
      fault: { kind: why, reason, version },
    })
    // A pipe or a device may never end.
    if (kind !== 'file') throw new Error('it is not a regular file')
    if (size > mostMiB * MIB) return refuse('large', `it is larger than ${mostMiB} MiB`)

    const bytes = this.files.read(path)
    const text = decodeText(bytes)
    if (isBinary(text)) return refuse('binary', 'it is not UTF-8, or UTF-16 with a byte-order mark')
    const isUtf16 = encodingOf(bytes) !== 'utf-8'
    return { text, size, isUtf16, isMalformed: !isUtf16 && !isUtf8(bytes) }
  }
}

/** A string literal may hold a NUL, but text has no two so close together. */
function isBinary(text: string): boolean {
  // oxlint-disable-next-line no-control-regex -- NUL is what it looks for
  return text.includes('\0') && /\0.?\0/s.test(text)
}
