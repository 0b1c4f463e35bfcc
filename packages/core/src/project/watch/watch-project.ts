import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { type FSWatcher, watch } from 'chokidar'
import { basename, dirname, normalize } from 'pathe'
import { foldersUpFrom } from '../model/locate.ts'
import type { Project } from '../project.ts'
import type { Snapshot } from '../snapshot.ts'
import { foldersThatMayGetAnnotations } from './source-folders.ts'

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
  const changed = new Set<string>()
  let watcher: FSWatcher | undefined
  let watched: readonly string[] = []
  let timer: NodeJS.Timeout | undefined
  let isClosed = false
  let work = Promise.resolve()

  function refresh(changedPaths?: readonly string[]): void {
    work = Promise.all([project.update(changedPaths), work])
      .then(([snapshot]) => follow(snapshot))
      .catch(onError)
  }

  function onChange(event: string, nativePath: string): void {
    const path = normalize(nativePath)
    // A folder that was replaced has the same path, but the old watch hears nothing of it.
    if (event.endsWith('Dir') && watched.includes(path)) watched = []
    else if (event === 'addDir' && mayGetSource(path, project.root)) watcher?.add(path)
    changed.add(path)
    refresh([path])

    clearTimeout(timer)
    timer = setTimeout(() => {
      refresh([...changed])
      changed.clear()
    }, SETTLE_MS)
  }

  async function follow(snapshot: Snapshot): Promise<void> {
    const folders = foldersToWatch(snapshot)
    if (isClosed || isDeepStrictEqual(folders, watched)) return
    watched = folders

    await watcher?.close()
    const next = watch(folders, { depth: 0, ignoreInitial: true, atomic: false })
    watcher = next.on('all', onChange).on('error', (error) => onError(error as Error))
    await new Promise<void>((resolve) => next.once('ready', resolve))
    // Any file may have changed while nothing watched it.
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
function foldersToWatch(snapshot: Snapshot): string[] {
  const { root, inputs, code } = snapshot
  const unannotated = code ? [] : foldersThatMayGetAnnotations(snapshot)
  const wanted = new Set([root, ...inputs.folders, ...inputs.files.map(dirname), ...unannotated])
  const existing = [...wanted].flatMap(
    (folder) => foldersUpFrom(normalize(folder)).find(existsSync) ?? [],
  )
  return [...new Set(existing)].sort()
}

/** An empty folder is no input yet. At the root, a new one is most often a build's output. */
function mayGetSource(folder: string, root: string): boolean {
  return dirname(folder) !== root && !/^(?:\.|node_modules$)/.test(basename(folder))
}
