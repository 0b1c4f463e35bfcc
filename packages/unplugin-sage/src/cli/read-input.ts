import { createReadStream, readFileSync, statSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { UsageError } from '@unplugin-sage/core/diagnostics'

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
}

/** A file that the user named, which may be a pipe. `noun` says what it should hold. */
export async function readInput(noun: string, path: string, mostMiB: number): Promise<Buffer> {
  const mostBytes = mostMiB * 2 ** 20
  const refusal = (reason: string): UsageError =>
    new UsageError(`cannot read the ${noun} ${path}: ${reason}`)

  try {
    const stats = statSync(path)
    if (stats.size <= mostBytes) {
      const bytes = stats.isFile() ? readFileSync(path) : await readPipe(path, mostBytes + 1)
      if (bytes.length <= mostBytes) return bytes
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    throw refusal(REASONS[code] ?? message)
  }
  throw refusal(`it is larger than ${mostMiB} MiB`)
}

function readPipe(path: string, mostBytes: number): Promise<Buffer> {
  return buffer(createReadStream(path, { end: mostBytes - 1 }))
}
