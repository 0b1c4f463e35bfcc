import { disk } from '@unplugin-sage/core/host'
import { languageOf, type Project, type Snapshot } from '@unplugin-sage/core/project'
import type { SourceMap } from 'magic-string'
import { isAbsolute, relative } from 'pathe'
import { HOOKS_ID, RUNTIME_ENTRY } from '../ids.ts'
import { crateOfBuiltFile } from './built-packages.ts'
import type { Serving } from './hooks-module.ts'
import { targetOf } from './targets.ts'

/** Queries that ask for something else than the file's code, or for a part of a component. */
const NOT_THE_SOURCE = /[?&](?:raw|url|inline|vue|svelte|worker|sharedworker)(?:[&=]|$)/

/** Vite serves a classic worker as a script, which cannot import the hooks. */
const CLASSIC_WORKER = /[?&]worker_file&type=classic(?:&|$)/

/** The file behind a module's id, if it could hold annotated code. */
export function sourcePathOf(id: string): string | undefined {
  const path = id.replace(/\?.*/, '')
  if (!isAbsolute(path) || /[\\/]node_modules[\\/]/.test(path)) return undefined
  if (NOT_THE_SOURCE.test(id) || CLASSIC_WORKER.test(id)) return undefined
  return languageOf(path) === 'typescript' ? path : undefined
}

/** No other code needs a look. */
export const MAY_BE_INSTRUMENTED = /@sage|unplugin-sage\/runtime/

export interface Instrumented {
  readonly code: string
  readonly map: SourceMap
}

/** What a module's instrumentation depended on. */
interface Basis {
  readonly file: string
  readonly annotations: ReadonlySet<string>
  readonly meaning: string | undefined
}

/** Instruments the modules of one project, and knows which of them a new model would change. */
export class Instrumenter {
  /** Set in Vite's dev server, and so under Vitest. */
  serving: Serving | undefined
  readonly #projectOf: () => Project
  readonly #bases = new Map<string, Basis>()

  constructor(projectOf: () => Project) {
    this.#projectOf = projectOf
  }

  isOn({ settings }: Snapshot): boolean {
    return settings.instrument ?? this.serving !== undefined
  }

  /** The ids of the modules that it has been given. */
  get seen(): string[] {
    return [...this.#bases.keys()]
  }

  /** `isServer` says that the code runs where Node carries a context across `await` by itself. */
  async transform(code: string, id: string, isServer = false): Promise<Instrumented | undefined> {
    const path = sourcePathOf(id)
    if (!path || !MAY_BE_INSTRUMENTED.test(code)) return undefined
    const project = this.#projectOf()
    const file = relative(project.root, disk.realPath(path))

    let snapshot = await project.current()
    // The file may be newer than the watcher's last word.
    if (this.isOn(snapshot) && snapshot.code?.graph.files.get(file)?.text !== code) {
      snapshot = await project.update([path])
    }

    const annotations = new Set<string>()
    const output = this.#takes(snapshot, file)
      ? (await import('../../instrument/index.ts')).instrument(file, code, {
          resolve(text) {
            annotations.add(text)
            return targetOf(snapshot, file, text)
          },
          hooksModule: HOOKS_ID,
          canRequire: !this.serving,
          alwaysFollow: !isServer && code.includes(RUNTIME_ENTRY),
        })
      : undefined
    const meaning = this.#meaningOf(snapshot, file, annotations)
    this.#bases.set(id, { file, annotations, meaning })

    const map = output?.generateMap({ source: path, includeContent: true, hires: 'boundary' })
    return output && { code: output.toString(), map: map! }
  }

  /** Whether the module's annotations now mean something else than when it was transformed. */
  isStale(id: string, snapshot: Snapshot): boolean {
    const basis = this.#bases.get(id)
    if (!basis || snapshot.results.model !== 'passed') return false
    return basis.meaning !== this.#meaningOf(snapshot, basis.file, basis.annotations)
  }

  /** The ids of the stale modules. They are returned once. */
  takeStale(snapshot: Snapshot): string[] {
    const stale = this.seen.filter((id) => this.isStale(id, snapshot))
    for (const id of stale) this.#bases.delete(id)
    return stale
  }

  /** Only the project's own source is in its graph, so `include` and `exclude` hold here too. */
  #takes(snapshot: Snapshot, file: string): boolean {
    if (!this.isOn(snapshot) || !snapshot.code) return false
    const indexed = snapshot.code.graph.files.get(file)
    return indexed ? !indexed.facts.error : crateOfBuiltFile(snapshot, file) !== undefined
  }

  #meaningOf(snapshot: Snapshot, file: string, annotations: Iterable<string>): string | undefined {
    if (!this.#takes(snapshot, file)) return undefined
    return JSON.stringify(Array.from(annotations, (text) => targetOf(snapshot, file, text)))
  }
}
