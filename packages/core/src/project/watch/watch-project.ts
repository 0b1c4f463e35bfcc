import { join } from 'pathe'
import { isFolder } from '../model/locate.ts'
import type { Project } from '../project.ts'
import type { Snapshot } from '../snapshot.ts'
import { FileReader } from '../source/files/reader.ts'
import { createSelection } from '../source/files/selection.ts'
import { walk } from '../source/files/walk.ts'
import { FolderWatcher, foldersOf } from './folder-watcher.ts'

export interface ProjectWatcher {
  close(): Promise<void>
}

/** Updates the project whenever one of its inputs changes. Resolves once it is watching. */
export async function watchProject(
  project: Project,
  onError: (error: Error) => void,
): Promise<ProjectWatcher> {
  const watcher = new FolderWatcher(onChange, onError)
  let searched: { settings: Snapshot['settings']; folders: string[] } | undefined
  let latest: Promise<Snapshot> | undefined
  let work = Promise.resolve()

  function onChange(path: string): void {
    if (isFolder(path) || path.endsWith('/.gitignore')) searched = undefined
    refresh([path])
  }

  function refresh(changedPaths?: readonly string[]): void {
    const update = project.update(changedPaths)
    // The changes of a burst share one update.
    if (update !== latest) work = update.then(follow).catch(onError)
    latest = update
  }

  function follow(snapshot: Snapshot): void {
    const { settings, inputs } = snapshot
    if (searched?.settings !== settings) searched = { settings, folders: sourceFolders(snapshot) }
    if (!watcher.watch([...foldersOf(inputs), ...searched.folders])) return

    searched = undefined
    refresh()
  }

  follow(await project.current())
  return {
    async close() {
      watcher.close()
      await work
    },
  }
}

/** Every folder in which a source file could appear. A snapshot lists only those that have one. */
function sourceFolders({ root, settings }: Snapshot): string[] {
  const reader = new FileReader()
  const { folders } = walk(root, createSelection(root, settings), (path) => reader.read(path)?.text)
  return folders.map((folder) => join(root, folder))
}
