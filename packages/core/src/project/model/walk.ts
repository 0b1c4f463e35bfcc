import { type Dirent, readdirSync } from 'node:fs'
import { reasonOf } from '../read-file.ts'
import { isFolder, realPath } from './locate.ts'

export interface FoundFile {
  /** Absolute, by way of the model's folder. */
  readonly path: string
  /** Absolute, with links resolved: how bundlers and watchers name it. */
  readonly realPath: string
}

export interface Walk {
  readonly files: FoundFile[]
  /** Every folder that was searched, with links resolved. */
  readonly folders: string[]
  readonly failures: { path: string; reason: string }[]
}

const SKIPPED_FOLDERS = new Set(['node_modules', '.git', '.sage'])

/** Emacs's locks and macOS's resource forks keep the extension of the file that they stand by. */
const SHADOW_FILE = /^\.[#_]/

/**
 * The files below `top` that end in `extension`. Links are followed, each folder once.
 * @sage crate::io::Disk::read
 */
export function walkFolder(top: string, extension: string): Walk {
  const walk: Walk = { files: [], folders: [], failures: [] }
  const seen = new Set<string>()
  const direct: FoundFile[] = []
  // These wait for the others, so that a folder that has both is known by its own name.
  const linked: FoundFile[] = [{ path: top, realPath: realPath(top) }]

  for (let folder = linked.pop(); folder; folder = direct.pop() ?? linked.shift()) {
    if (seen.has(folder.realPath)) continue
    seen.add(folder.realPath)
    walk.folders.push(folder.realPath)

    for (const entry of entriesOf(folder.path, walk)) {
      const path = `${folder.path}/${entry.name}`
      const isLink = entry.isSymbolicLink()
      const found = { path, realPath: isLink ? realPath(path) : `${folder.realPath}/${entry.name}` }
      if (isLink ? isFolder(path) : entry.isDirectory()) {
        if (!SKIPPED_FOLDERS.has(entry.name)) (isLink ? linked : direct).push(found)
      } else if (entry.name.endsWith(extension) && !SHADOW_FILE.test(entry.name)) {
        walk.files.push(found)
      }
    }
  }
  return walk
}

function entriesOf(path: string, { failures }: Walk): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true })
  } catch (error) {
    failures.push({ path, reason: reasonOf(error) })
    return []
  }
}
