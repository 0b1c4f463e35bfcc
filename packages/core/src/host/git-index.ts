/** The files that git tracks, read from its index, so that git need not be installed or run. */
import { join } from 'pathe'
import { MIB } from './decode.ts'
import type { FileSystem } from './file-system.ts'

const MOST_MIB = 256
/** The times, ids, mode and size with which each entry begins. */
const STAT_BYTES = 40
const HAS_MORE_FLAGS = 0x4000

/** A project looks at one repository, again and again. */
let last: { key: string; paths: readonly string[] } | undefined

/** From the top of the repository. An index that is missing or damaged tracks nothing. */
export function trackedFiles(
  files: FileSystem,
  gitFolder: string,
  hashBytes: number,
): readonly string[] {
  try {
    const path = join(gitFolder, 'index')
    const stat = files.stat(path)
    if (stat?.kind !== 'file' || stat.size > MOST_MIB * MIB) return []
    const key = `${path}\0${stat.version}`
    if (last?.key === key) return last.paths

    const own = parseIndex(files.read(path), hashBytes)
    const shared = own.shared && files.read(join(gitFolder, `sharedindex.${own.shared}`))
    const paths = shared ? [...own.paths, ...parseIndex(shared, hashBytes).paths] : own.paths
    last = stat.isSettled ? { key, paths } : undefined
    return paths
  } catch {
    return []
  }
}

/** Versions 2 to 4 of gitformat-index(5). A split index names the one that holds the rest. */
function parseIndex(bytes: Buffer, hashBytes: number): { paths: string[]; shared?: string } {
  if (bytes.toString('latin1', 0, 4) !== 'DIRC') throw new Error('This is no index')
  const isCompressed = bytes.readUInt32BE(4) === 4
  const paths: string[] = []
  let name: Buffer = Buffer.alloc(0)
  let at = 12

  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const start = at
    at += STAT_BYTES + hashBytes
    at += bytes.readUInt16BE(at) & HAS_MORE_FLAGS ? 4 : 2

    // A compressed name begins with how many bytes to drop from the end of the one before.
    let dropped = -1
    for (let hasMore = isCompressed; hasMore; at++) {
      dropped = (dropped + 1) * 128 + (bytes[at] & 127)
      hasMore = bytes[at] > 127
    }
    const end = bytes.indexOf(0, at)
    if (end < 0) throw new Error('The index is cut short')
    const written = bytes.subarray(at, end)
    name = isCompressed
      ? Buffer.concat([name.subarray(0, name.length - dropped), written])
      : written
    paths.push(name.toString())
    at = isCompressed ? end + 1 : start + ((end - start + 8) & ~7)
  }

  for (; at + 8 + hashBytes <= bytes.length; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString('latin1', at, at + 4) !== 'link') continue
    const shared = bytes.toString('hex', at + 8, at + 8 + hashBytes)
    if (/[^0]/.test(shared)) return { paths, shared }
  }
  return { paths }
}
