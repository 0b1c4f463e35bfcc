import { readFileSync, statSync } from 'node:fs'

export const MIB = 2 ** 20

export class TooLargeError extends Error {
  constructor(mostMiB: number) {
    super(`it is larger than ${mostMiB} MiB`)
  }
}

/** Refuses, unread, a file over the limit, and a pipe or a device, which may never end. */
export function readBytes(path: string, mostMiB: number): Buffer {
  const stats = statSync(path)
  if (!stats.isFile()) throw new Error('it is not a regular file')
  if (stats.size > mostMiB * MIB) throw new TooLargeError(mostMiB)
  return readFileSync(path)
}

/** The words of a file system's error, without its code and its absolute path. */
export function reasonOf(error: unknown): string {
  const { message } = error as Error
  return /^\w+: ([^,]+)/.exec(message)?.[1] ?? message
}
