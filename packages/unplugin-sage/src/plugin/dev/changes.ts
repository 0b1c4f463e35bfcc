import { FolderWatcher } from '@unplugin-sage/core/host'
import { foldersOf, type Snapshot } from '@unplugin-sage/core/project'
import { dirname, normalize } from 'pathe'
import type { ViteDevServer } from 'vite'

/** Vite's watcher drops a change that comes within 50 ms of another, so look again after that. */
const SETTLE_MS = 70
/** A file that never rests, such as a log, must not put the checks off for ever. */
const LONGEST_WAIT_MS = 1000

/** With no paths, anything may have changed. */
type Listener = (changedPaths?: readonly string[]) => void

/** Tells of changes to a dev server's files, once they have come to rest. */
export class Changes {
  readonly #server: ViteDevServer
  readonly #listener: Listener
  /** Vite's watcher loses a folder that is replaced, so the inputs have one of our own too. */
  readonly #folders: FolderWatcher | undefined
  readonly #watched = new Set<string>()
  readonly #changed = new Set<string>()
  #waitingSince: number | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(server: ViteDevServer, listener: Listener) {
    this.#server = server
    this.#listener = listener
    // An edit made while the watcher is still scanning raises no event.
    server.watcher.once('ready', () => listener())
    server.watcher.on('all', (_event, path) => this.#note(normalize(path)))
    if (server.config.server.watch === null) return

    const warn = ({ message }: Error): void => server.config.logger.warn(`sage: ${message}`)
    this.#folders = new FolderWatcher((path) => this.#note(path), warn)
  }

  /** Call it again after each change. */
  watch(snapshots: readonly Snapshot[]): void {
    const all = snapshots.map(({ inputs }) => inputs)
    for (const { folders, files } of all) this.#addToVite([...folders, ...files])
    if (this.#folders?.watch(all.flatMap(foldersOf))) this.#listener()
  }

  close(): void {
    clearTimeout(this.#timer)
    this.#folders?.close()
  }

  /** Vite watches its own root. Vitest's reruns, and a setting to poll, must reach beyond it. */
  #addToVite(paths: readonly string[]): void {
    const root = `${this.#server.config.root}/`
    for (const path of paths) {
      if (path.startsWith(root) || this.#watched.has(path)) continue
      if (!this.#watched.has(dirname(path))) this.#server.watcher.add(path)
      this.#watched.add(path)
    }
  }

  #note(path: string): void {
    this.#changed.add(path)
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#tell()
      this.#changed.clear()
    }, SETTLE_MS).unref()

    this.#waitingSince ??= performance.now()
    if (performance.now() - this.#waitingSince > LONGEST_WAIT_MS) this.#tell()
  }

  #tell(): void {
    this.#waitingSince = undefined
    this.#listener([...this.#changed])
  }
}
