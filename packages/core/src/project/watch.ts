import { FolderWatcher } from '../host/index.ts'
import { foldersOf } from './inputs.ts'
import type { Project } from './project.ts'
import type { Snapshot } from './snapshot.ts'

export interface ProjectWatcher {
  close(): Promise<void>
}

/** Updates the project whenever one of its inputs changes. Resolves once it is watching. */
export async function watchProject(
  project: Project,
  onError: (error: Error) => void,
): Promise<ProjectWatcher> {
  const watcher = new FolderWatcher((path) => refresh([path]), onError)
  let latest: Promise<Snapshot> | undefined
  let work = Promise.resolve()

  function refresh(changedPaths?: readonly string[]): void {
    const update = project.update(changedPaths)
    // The changes of a burst share one update.
    if (update !== latest) work = update.then(follow).catch(onError)
    latest = update
  }

  function follow({ inputs }: Snapshot): void {
    if (watcher.watch([...foldersOf(inputs), ...inputs.searched])) refresh()
  }

  follow(await project.current())
  return {
    async close() {
      watcher.close()
      await work
    },
  }
}
