import { isDeepStrictEqual } from 'node:util'
import { relative, resolve } from 'pathe'
import type { CodeGraph } from '../source/index.ts'
import { readBaseline } from './code/baseline-file.ts'
import { CodeSource } from './code/code-source.ts'
import { DesignFiles } from './evidence/design-files.ts'
import { readReviews } from './evidence/review-files.ts'
import { mayReferToRules } from './evidence/source-references.ts'
import { locateModel, realPath } from './model/locate.ts'
import { ModelFiles } from './model/model-files.ts'
import { findRoot, findRootOfModel } from './root.ts'
import { loadSettings } from './settings/load.ts'
import type { Settings } from './settings/settings.ts'
import { createSnapshot, type Readings, type Snapshot } from './snapshot.ts'
import { mayHoldAnnotations, type SourceIndexOptions } from './source/index.ts'

export interface ProjectOptions extends Pick<SourceIndexOptions, 'aliases' | 'onProgress'> {
  /** Where to look for the project's root from. `settings.model` is relative to it. */
  readonly cwd: string
  /** These override the settings file. */
  readonly settings?: Settings
  /** The absolute files and folders that the bundler writes. They are no source. */
  readonly outputs?: readonly string[]
  /** Whether to leave the source code, the design documents and the baseline unread. */
  readonly modelOnly?: boolean
}

export type SnapshotListener = (snapshot: Snapshot) => void

/** The long-lived object that turns files into snapshots. Bad input gives diagnostics. */
export class Project {
  readonly root: string
  readonly #options: ProjectOptions
  readonly #outputs: readonly string[]
  readonly #modelFiles: ModelFiles
  readonly #designFiles: DesignFiles
  readonly #code = new CodeSource()
  readonly #listeners = new Set<SnapshotListener>()
  #latest: { readings: Readings; snapshot: Snapshot } | undefined
  #running: Promise<Snapshot> | undefined
  #waiting: Promise<Snapshot> | undefined

  constructor(options: ProjectOptions) {
    const { outputs = [] } = options
    const { root, settings } = placeProject(options)
    this.root = root
    this.#options = { ...options, settings }
    this.#outputs = outputs.map(realPath).filter((path) => path.startsWith(`${this.root}/`))
    this.#modelFiles = new ModelFiles(this.root)
    this.#designFiles = new DesignFiles(this.root)
  }

  /** The snapshot after every update that has been asked for, and at least one. */
  current(): Promise<Snapshot> {
    return this.#waiting ?? this.#running ?? this.update()
  }

  /**
   * Looks at the files again: at the whole model, and at the source files at `changedPaths`, or
   * at all of them. If nothing changed, the same snapshot comes back. Calls that come while one
   * is running share the next run, so a burst of edits costs two.
   * @sage crate::project::Project::update
   */
  update(changedPaths?: readonly string[]): Promise<Snapshot> {
    this.#code.noteChanges(changedPaths)
    const start = (): Promise<Snapshot> => {
      this.#waiting = undefined
      return (this.#running = this.#check())
    }
    return (this.#waiting ??= Promise.resolve(this.#running).then(start, start))
  }

  /** The code graph as of the last update, even if there is no model or no annotation. */
  async graph(): Promise<CodeGraph> {
    const { code } = await this.current()
    return code?.graph ?? this.#code.graph()
  }

  /** Calls `listener` with each new snapshot. Returns a function that stops it. */
  subscribe(listener: SnapshotListener): () => void {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  async #check(): Promise<Snapshot> {
    // {anchor}`rules.update_equals_fresh`
    const readings = await this.#read(this.#latest?.readings)
    if (this.#latest && isSame(readings, this.#latest.readings)) return this.#latest.snapshot

    const snapshot = createSnapshot(this.root, readings, this.#outputs)
    this.#latest = { readings, snapshot }
    for (const listener of this.#listeners) listener(snapshot)
    return snapshot
  }

  async #read(earlier: Readings | undefined): Promise<Readings> {
    const { root } = this
    const { aliases, onProgress, modelOnly } = this.#options
    const loaded = await loadSettings(root, this.#options.settings)
    const settings =
      earlier && isDeepStrictEqual(earlier.settings, loaded) ? earlier.settings : loaded
    const { include, exclude = [], model: folder } = settings.settings
    const model = this.#modelFiles.load(locateModel(root, folder))

    this.#code.configure({
      root,
      include,
      exclude: [...exclude, ...this.#outputs],
      aliases,
      onProgress,
    })
    const isValid = settings.diagnostics.length === 0 && model.diagnostics.length === 0
    if (modelOnly || !isValid) return { settings, model }

    const baseline = await readBaseline(root, earlier?.baseline)
    const design = await this.#designFiles.load(model, settings.settings.design)
    const hasRules = design.documents.length > 0
    const needsReviews = hasRules || settings.settings.reviews
    const reviews = needsReviews ? readReviews(root, earlier?.reviews) : undefined
    const readings = { settings, model, baseline, design, reviews }

    // {anchor}`rules.no_annotation_no_parser`
    const files = this.#code.files()
    if (!mayHoldAnnotations(files) && !(hasRules && mayReferToRules(files))) return readings
    return { ...readings, files, graph: await this.#code.graph() }
  }
}

/** Whoever names the model of a project around them means that project, with all its code. */
function placeProject({ cwd, settings = {}, modelOnly }: ProjectOptions): {
  root: string
  settings: Settings
} {
  if (settings.model === undefined) return { root: findRoot(cwd), settings }

  const mayBeAround = !modelOnly && typeof settings.model === 'string'
  const root = mayBeAround ? findRootOfModel(cwd, settings.model) : undefined
  if (!root) return { root: realPath(cwd), settings }
  return {
    root,
    settings: { ...settings, model: relative(root, realPath(resolve(cwd, settings.model))) },
  }
}

function isSame(a: Readings, b: Readings): boolean {
  const keys = Object.keys({ ...a, ...b }) as (keyof Readings)[]
  return keys.every((key) => a[key] === b[key])
}
