import { existsSync } from 'node:fs'
import { type FSWatcher, watch } from 'chokidar'
import { dirname, normalize } from 'pathe'
import { foldersUpFrom } from '../model/locate.ts'
import type { Project } from '../project.ts'
import type { Snapshot } from '../snapshot.ts'

/** Chokidar drops a change that comes within 50 ms of another, so look again after that. */
const SETTLE_MS = 70

export interface ProjectWatcher {
  close(): Promise<void>
}

/** Updates the project whenever one of its inputs changes. Resolves once it is watching. */
export async function watchProject(
  project: Project,
  onError: (error: Error) => void,
): Promise<ProjectWatcher> {
  let watcher: FSWatcher | undefined
  let watched = ''
  let timer: NodeJS.Timeout | undefined
  let isClosed = false
  let work = Promise.resolve()

  function refresh(): void {
    const updated = project.update()
    work = Promise.all([updated, work])
      .then(([snapshot]) => follow(snapshot))
      .catch(onError)
  }

  function onChange(event: string): void {
    // A folder that was replaced has the same path, but the old watch hears nothing of it.
    if (event === 'unlinkDir' || event === 'addDir') watched = ''
    refresh()
    clearTimeout(timer)
    timer = setTimeout(refresh, SETTLE_MS)
  }

  async function follow(snapshot: Snapshot): Promise<void> {
    const folders = foldersToWatch(snapshot)
    if (isClosed || folders.join('\0') === watched) return
    watched = folders.join('\0')

    await watcher?.close()
    const next = watch(folders, { depth: 0, ignoreInitial: true, atomic: false })
    watcher = next.on('all', onChange).on('error', (error) => onError(error as Error))
    await new Promise<void>((resolve) => next.once('ready', resolve))
    // Files may have changed while nothing watched them.
    refresh()
  }

  await follow(await project.current())
  return {
    async close() {
      isClosed = true
      await work
      await watcher?.close()
      clearTimeout(timer)
    },
  }
}

/** Folders rather than files, because editors replace files, and an input may not exist yet. */
function foldersToWatch({ root, inputs }: Snapshot): string[] {
  const wanted = new Set([root, ...inputs.folders, ...inputs.files.map(dirname)])
  const existing = [...wanted].flatMap(
    (folder) => foldersUpFrom(normalize(folder)).find(existsSync) ?? [],
  )
  return [...new Set(existing)].sort()
}
