import { isDeepStrictEqual } from 'node:util'
import { findRoot, locateModel, realPath } from './model/locate.ts'
import { type LoadedModel, ModelFiles } from './model/model-files.ts'
import { type LoadedSettings, loadSettings } from './settings/load.ts'
import type { Settings } from './settings/settings.ts'
import { createSnapshot, type Snapshot } from './snapshot.ts'

export interface ProjectOptions {
  /** Where to look for the project's root from. With `settings.model`, the root itself. */
  readonly cwd: string
  /** These override the settings file. */
  readonly settings?: Settings
}

export type SnapshotListener = (snapshot: Snapshot) => void

/** The long-lived object that turns files into snapshots. Bad input gives diagnostics. */
export class Project {
  readonly root: string
  readonly #overrides: Settings
  readonly #modelFiles: ModelFiles
  readonly #listeners = new Set<SnapshotListener>()
  #latest: { settings: LoadedSettings; model: LoadedModel; snapshot: Snapshot } | undefined
  #running: Promise<Snapshot> | undefined
  #waiting: Promise<Snapshot> | undefined

  constructor({ cwd, settings = {} }: ProjectOptions) {
    this.root = settings.model === undefined ? findRoot(cwd) : realPath(cwd)
    this.#overrides = settings
    this.#modelFiles = new ModelFiles(this.root)
  }

  /** The snapshot after every update that has been asked for, and at least one. */
  current(): Promise<Snapshot> {
    return this.#waiting ?? this.#running ?? this.update()
  }

  /**
   * Looks at the files again. If nothing changed, the same snapshot comes back. Calls that come
   * while one is running share the next run, so a burst of edits costs two.
   */
  update(): Promise<Snapshot> {
    const start = (): Promise<Snapshot> => {
      this.#waiting = undefined
      return (this.#running = this.#check())
    }
    return (this.#waiting ??= Promise.resolve(this.#running).then(start, start))
  }

  /** Calls `listener` with each new snapshot. Returns a function that stops it. */
  subscribe(listener: SnapshotListener): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async #check(): Promise<Snapshot> {
    const settings = await loadSettings(this.root, this.#overrides)
    const model = this.#modelFiles.load(locateModel(this.root, settings.settings.model))

    const latest = this.#latest
    if (latest?.model === model && isDeepStrictEqual(latest.settings, settings)) {
      return latest.snapshot
    }
    const snapshot = createSnapshot(this.root, settings, model)
    this.#latest = { settings, model, snapshot }
    for (const listener of this.#listeners) listener(snapshot)
    return snapshot
  }
}
