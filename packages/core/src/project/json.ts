import type { ParseError } from 'jsonc-parser'
import type { Range } from '../diagnostics/index.ts'
import { findConflict } from '../util/index.ts'

export class JsonError extends Error {
  readonly range: Range

  constructor(reason: string, start = 0, length = 0) {
    super(reason)
    this.range = { start, end: start + length }
  }
}

/** Comments and trailing commas are fine, as in `tsconfig.json`. Throws a `JsonError`. */
export async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text)
  } catch {
    return parseLoosely(text)
  }
}

async function parseLoosely(text: string): Promise<unknown> {
  if (text.trim() === '') throw new JsonError('it is empty')
  const conflict = findConflict(text)
  if (conflict) {
    throw new JsonError('it has a merge conflict', conflict.start, conflict.end - conflict.start)
  }

  const { parse, printParseErrorCode } = await import('jsonc-parser')
  const errors: ParseError[] = []
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true })
    if (errors.length === 0) return value
  } catch {
    throw new JsonError('it nests too deeply')
  }

  const [{ error, offset, length }] = errors
  const words = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&')
  throw new JsonError(words.toLowerCase(), offset, length)
}
