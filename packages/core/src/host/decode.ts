import { isUtf8 } from 'node:buffer'

export const MIB = 2 ** 20

/** Python's way to name a file's encoding, in a comment on one of the first two lines. */
const CODING = /^(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/
const MOST_HEAD_BYTES = 1024
const CODE_PAGES = new Map([
  ['cp932', 'shift_jis'],
  ['cp936', 'gbk'],
  ['cp949', 'euc-kr'],
  ['cp950', 'big5'],
  ['latin9', 'iso-8859-15'],
])

/** UTF-8, UTF-16 with a byte-order mark, or what a `coding` comment names. The mark is dropped. */
export function decodeText(bytes: Uint8Array, { fatal = false } = {}): string {
  return new TextDecoder(statedEncoding(bytes) ?? encodingOf(bytes), { fatal }).decode(bytes)
}

function statedEncoding(bytes: Uint8Array): string | undefined {
  if (isUtf8(bytes)) return undefined
  const head = String.fromCharCode(...bytes.subarray(0, MOST_HEAD_BYTES))
  const name = CODING.exec(head)?.[1].toLowerCase()
  if (!name) return undefined

  // Python is looser about hyphens than the labels of the web are.
  const labels = [name, name.replaceAll('_', '-'), name.replace(/[-_]/g, '')]
  return [...labels, CODE_PAGES.get(labels[2]) ?? name].find(isEncoding)
}

function isEncoding(label: string): boolean {
  try {
    return !new TextDecoder(label).encoding.startsWith('utf')
  } catch {
    return false
  }
}

export function encodingOf([first, second]: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (first === 0xff && second === 0xfe) return 'utf-16le'
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8'
}
