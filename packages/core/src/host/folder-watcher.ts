import { existsSync, type FSWatcher, watch } from 'node:fs'
import { basename, dirname, join, normalize } from 'pathe'
import { foldersUpFrom } from '../util/index.ts'

/**
 * Watches the entries of some folders, and keeps no process alive. Unlike Vite's watcher, it
 * still hears of a folder that was removed and made again at once, as by a checkout.
 */
export class FolderWatcher {
  readonly #watchers = new Map<string, FSWatcher>()
  /** Their paths may by now lead to other folders than the ones that are watched. */
  readonly #suspects = new Set<string>()
  readonly #onChange: (path: string) => void
  readonly #onError: (error: Error) => void
  #hasFailed = false
  #isClosed = false

  constructor(onChange: (path: string) => void, onError: (error: Error) => void) {
    this.#onChange = onChange
    this.#onError = onError
  }

  /**
   * Call it again after each change. For a missing folder, the nearest one above it is watched.
   * Says whether a watch began, since changes before that went unheard.
   */
  watch(folders: readonly string[]): boolean {
    if (this.#isClosed) return false
    const wanted = new Set([...new Set(folders)].map(nearestExisting))
    for (const [folder, watcher] of this.#watchers) {
      if (wanted.has(folder) && !this.#isSuspect(folder)) continue
      watcher.close()
      this.#watchers.delete(folder)
    }
    this.#suspects.clear()

    const added = [...wanted].filter((folder) => !this.#watchers.has(folder) && this.#open(folder))
    return added.length > 0
  }

  close(): void {
    this.watch([])
    this.#isClosed = true
  }

  #isSuspect(folder: string): boolean {
    return this.#suspects.size > 0 && foldersUpFrom(folder).some((one) => this.#suspects.has(one))
  }

  #open(folder: string): boolean {
    try {
      const watcher = watch(folder, { persistent: false }, (event, name) => {
        const path = join(folder, name ?? '')
        if (event === 'rename') this.#suspects.add(path)
        // A folder tells of its own removal as if it were an entry of the same name.
        if (event === 'rename' && name === basename(folder)) this.#suspects.add(folder)
        this.#onChange(path)
      })
      // On Windows, this is how a removed folder tells of it.
      watcher.on('error', () => {
        this.#suspects.add(folder)
        this.#onChange(folder)
      })
      this.#watchers.set(folder, watcher)
      return true
    } catch (error) {
      return this.#failed(error as NodeJS.ErrnoException)
    }
  }

  /** A folder that has just gone calls for another look, and is no failure. */
  #failed(error: NodeJS.ErrnoException): boolean {
    if (error.code === 'ENOENT') return true
    if (!this.#hasFailed) this.#onError(new Error(`some edits will be missed: ${error.message}`))
    this.#hasFailed = true
    return false
  }
}

function nearestExisting(folder: string): string {
  let path = normalize(folder)
  while (!existsSync(path) && dirname(path) !== path) path = dirname(path)
  return path
}
