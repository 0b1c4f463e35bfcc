/** Turns a file into text, or says why it cannot be one. */
import { closeSync, openSync, readFileSync, readSync } from 'node:fs'
import { decodeText } from '../../decode.ts'
import { MIB } from '../../read-file.ts'
import { mentionsMark } from './mentions.ts'

export interface FileText {
  /** Empty if there is an error. */
  readonly text: string
  /** Why the file cannot be read as text. */
  readonly error?: string
  /** With an error: annotations may be lost with the text, so no check can simply pass. */
  readonly mayBeAnnotated?: boolean
  readonly isUtf16?: true
}

const MOST_MIB = 4
/** Longer than any mark of an annotation, also in UTF-16. */
const OVERLAP = 32

export function readText(path: string, size: number): FileText {
  if (size > MOST_MIB * MIB) {
    return refusal(`The file is larger than ${MOST_MIB} MiB.`, streamMentionsMark(path))
  }

  const bytes = readFileSync(path)
  const text = decodeText(bytes)
  if (lacksByteOrderMark(text)) {
    const error = 'The file is UTF-16 without a byte-order mark. Save it as UTF-8.'
    return refusal(error, bytesMentionMark(bytes))
  }
  if (isBinary(text)) return refusal('The file is binary, not text.', bytesMentionMark(bytes))
  return bytes[0] >= 0xfe ? { text, isUtf16: true } : { text }
}

export function refusal(error: string, mayBeAnnotated: boolean): FileText {
  return { text: '', error, mayBeAnnotated }
}

function lacksByteOrderMark(text: string): boolean {
  // oxlint-disable-next-line no-control-regex -- every other byte of such a file is NUL
  return /^\0?(?:[^\0]\0){4}/.test(text)
}

/** One NUL proves nothing, because a string literal may hold it. */
function isBinary(text: string): boolean {
  return text.includes('\0') && (text.includes('\uFFFD') || text.includes('\0\0'))
}

function bytesMentionMark(bytes: Buffer): boolean {
  return mentionsMark(bytes.toString('latin1').replaceAll('\0', ''))
}

/** It stops at binary data, since a video may be named `.ts` too. */
function streamMentionsMark(path: string): boolean {
  const chunk = Buffer.alloc(MIB)
  const descriptor = openSync(path, 'r')
  try {
    for (let position = 0; ; position += MIB - OVERLAP) {
      const length = readSync(descriptor, chunk, 0, MIB, position)
      const bytes = chunk.subarray(0, length)
      if (bytesMentionMark(bytes)) return true
      if (length < MIB || bytes.includes('\0\0\0\0')) return false
    }
  } finally {
    closeSync(descriptor)
  }
}
