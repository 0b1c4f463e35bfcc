import { childOf } from '../util/index.ts'
import { type FileSystem, type FolderEntry, isFolder, isMissing, reasonOf } from './file-system.ts'

export interface Location {
  /** From the top of the walk, which is the empty path. */
  readonly path: string
  /** Absolute, with links resolved: how bundlers and watchers name it. */
  readonly realPath: string
}

export interface Folder extends Location {
  readonly entries: readonly FolderEntry[]
  /** Why it could not be listed. */
  readonly error?: string
}

/**
 * Visits `top`, and then the entries that `visit` returns for each folder. Where those are links,
 * each folder is still visited once.
 * @sage crate::host::Files::read
 */
export function walkFolders(
  files: FileSystem,
  top: string,
  visit: (folder: Folder) => readonly FolderEntry[],
): void {
  const seen = new Set<string>()
  const direct: Location[] = []
  // These wait for the others, so that a folder that has both is known by its own name.
  const linked: Location[] = [{ path: '', realPath: files.realPath(top) }]

  for (let next = linked.pop(); next; next = direct.pop() ?? linked.shift()) {
    if (seen.has(next.realPath)) continue
    seen.add(next.realPath)
    for (const entry of visit(list(files, next))) {
      ;(entry.kind === 'link' ? linked : direct).push(locate(files, next, entry))
    }
  }
}

function list(files: FileSystem, location: Location): Folder {
  try {
    return { ...location, entries: files.list(location.realPath) }
  } catch (error) {
    return { ...location, entries: [], error: isMissing(error) ? undefined : reasonOf(error) }
  }
}

export function locate(files: FileSystem, folder: Location, { name, kind }: FolderEntry): Location {
  const absolute = childOf(folder.realPath, name)
  const realPath = kind === 'link' ? files.realPath(absolute) : absolute
  return { path: childOf(folder.path, name), realPath }
}

export interface FoundFiles {
  readonly files: Location[]
  /** The real path of every folder that was searched. */
  readonly folders: string[]
  readonly failures: { path: string; reason: string }[]
}

const SKIPPED_FOLDERS = new Set(['node_modules', '.git', '.sage'])

/** Emacs's locks and macOS's resource forks keep the extension of the file that they stand by. */
export const isSidecar = (path: string): boolean => /(?:^|\/)\.[#_][^/]*$/.test(path)

/** The files below `top` that end in `extension`, also behind links and where git ignores them. */
export function findFiles(files: FileSystem, top: string, extension: string): FoundFiles {
  const found: FoundFiles = { files: [], folders: [], failures: [] }
  walkFolders(files, top, (folder) => {
    const { path, realPath, entries, error } = folder
    found.folders.push(realPath)
    if (error) found.failures.push({ path, reason: error })

    return entries.filter((entry) => {
      const { name, kind } = entry
      if (kind === 'folder' || (kind === 'link' && isFolder(files, childOf(realPath, name)))) {
        return !SKIPPED_FOLDERS.has(name)
      }
      if (name.endsWith(extension) && !isSidecar(name)) {
        found.files.push(locate(files, folder, entry))
      }
      return false
    })
  })
  return found
}
