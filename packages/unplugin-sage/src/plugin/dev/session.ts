import type { Snapshot } from '@unplugin-sage/core/project'
import { dirname } from 'pathe'
import type { DevEnvironment, EnvironmentModuleNode, ViteDevServer } from 'vite'
import { colorsFor, renderAll, renderOptions } from '../../report/text.ts'
import type { LoadResult } from '../adapters/adapter.ts'
import { BuildFailure } from '../failure.ts'
import { requestOf } from '../ids.ts'
import type { Loaded } from '../load.ts'
import { lacksModel, type Workspace } from '../workspace.ts'
import { LiveCalls } from './live-calls.ts'
import { Overlay } from './overlay.ts'
import { ServedModules } from './served-modules.ts'
import { isVitest } from './vitest.ts'

/** Vite's watcher drops a change that comes within 50 ms of another, so look again after that. */
const SETTLE_MS = 70

/** Keeps one dev server's modules, overlay and log in step with the files. */
export class DevSession {
  readonly #server: ViteDevServer
  readonly #workspace: Workspace
  readonly #overlay: Overlay
  readonly #served: ServedModules
  readonly #live: LiveCalls | undefined
  readonly #watched = new Set<string>()
  readonly #changed = new Set<string>()
  /** By environment, the ids of the instrumented modules that it has yet to be told of. */
  readonly #staleSources = new Map<string, string[]>()
  #settled: readonly Snapshot[] = []
  #logged = ''
  #timer: NodeJS.Timeout | undefined

  constructor(server: ViteDevServer, workspace: Workspace) {
    this.#server = server
    this.#workspace = workspace
    this.#overlay = new Overlay(server)
    this.#served = new ServedModules(workspace)
    this.#live = isVitest(server.config) ? undefined : new LiveCalls(server, workspace)
    workspace.instrumenter.serving = { channel: this.#live?.channel }
  }

  close(): void {
    this.#live?.close()
  }

  async start(): Promise<void> {
    // An edit made while the watcher is still scanning raises no event.
    this.#server.watcher.once('ready', () => {
      void this.#workspace.update().then(
        () => this.#settleSoon(),
        () => {},
      )
    })
    this.#server.watcher.on('all', (_event, path) => {
      this.#changed.add(path)
      if (!this.#live && path.endsWith('.sage')) this.#forgetModel()
      this.#settleSoon()
    })
    await this.#settle()
  }

  deliver({ snapshot, module, isImported }: Loaded, environment: string, id: string): LoadResult {
    this.#served.record(environment, id, module?.code)
    if (isImported) this.#watch(snapshot)
    if (module) return module

    if (environment === 'client') this.#overlay.reloadWhenCleared()
    throw new BuildFailure(snapshot)
  }

  /** Gives Vite every module that an edit changed, so that they arrive as one update. */
  async hotUpdate(
    environment: DevEnvironment,
    modules: EnvironmentModuleNode[],
  ): Promise<EnvironmentModuleNode[]> {
    await this.#update([])
    const asAssets = modules.filter(({ id }) => !id || !requestOf(id))
    return [...asAssets, ...(await this.#takeStale(environment))]
  }

  /** Vitest starts its next run at once, and must find nothing that the old model made. */
  #forgetModel(): void {
    void this.#workspace.project.update([]).catch(() => undefined)
    const ids = [...this.#served.ids, ...this.#workspace.instrumenter.seen]
    for (const environment of Object.values(this.#server.environments)) {
      for (const module of modulesIn(environment, ids)) {
        environment.moduleGraph.invalidateModule(module)
      }
    }
  }

  #settleSoon(): void {
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#settle().catch((error: Error) => this.#server.config.logger.error(error.message))
    }, SETTLE_MS).unref()
  }

  /** Also covers what `hotUpdate` never hears of: settings, whole folders, and `hmr: false`. */
  async #settle(): Promise<void> {
    const changed = [...this.#changed]
    this.#changed.clear()
    await this.#update(changed)

    const snapshots = await this.#workspace.snapshots()
    if (snapshots.some((snapshot, at) => snapshot !== this.#settled[at])) {
      this.#settled = snapshots
      for (const snapshot of snapshots) this.#watch(snapshot)
      this.#log(snapshots)
      this.#live?.follow(snapshots[0])
      await this.#reloadStaleModules()
    }

    const failing = snapshots.find((one) => one.failures.length > 0 && !lacksModel(one))
    if (failing) this.#overlay.show(failing)
    else this.#overlay.clear()
  }

  async #update(changedPaths: string[]): Promise<void> {
    const notices = await this.#workspace.update(changedPaths)
    for (const notice of notices) this.#server.config.logger.warn(notice)
  }

  /** Generated and instrumented modules go together, so that no page loads one without the other. */
  async #takeStale(environment: DevEnvironment): Promise<EnvironmentModuleNode[]> {
    const { instrumenter, project } = this.#workspace
    const newlyStale = instrumenter.takeStale(await project.current())
    for (const name of Object.keys(this.#server.environments)) {
      this.#staleSources.set(name, [...(this.#staleSources.get(name) ?? []), ...newlyStale])
    }

    const sources = modulesIn(environment, this.#staleSources.get(environment.name)!.splice(0))
    return [...sources, ...(await this.#served.takeStale(environment))]
  }

  async #reloadStaleModules(): Promise<void> {
    for (const environment of Object.values(this.#server.environments)) {
      const stale = await this.#takeStale(environment)
      for (const module of stale) environment.moduleGraph.invalidateModule(module)
      for (const module of stale) await environment.reloadModule(module)
    }
  }

  /** Vite watches its own root. A model may lie outside it, or behind a link. */
  #watch({ inputs }: Snapshot): void {
    const root = `${this.#server.config.root}/`
    for (const path of [...inputs.folders, ...inputs.files]) {
      const isCovered = path.startsWith(root) || this.#watched.has(dirname(path))
      if (!isCovered && !this.#watched.has(path)) this.#server.watcher.add(path)
      this.#watched.add(path)
    }
  }

  #log(snapshots: readonly Snapshot[]): void {
    const { logger } = this.#server.config
    const palette = colorsFor(process.stderr)
    const text = snapshots
      .map((snapshot) => renderAll(snapshot.diagnostics, renderOptions(snapshot, palette)))
      .filter(Boolean)
      .join('\n\n')
    if (text === this.#logged) return
    this.#logged = text

    if (!text) logger.info(palette.green('sage: no problems left'), { timestamp: true })
    else if (snapshots.some(({ failures }) => failures.length > 0)) logger.error(`\n${text}\n`)
    else logger.warn(`\n${text}\n`)
  }
}

function modulesIn(
  { moduleGraph }: DevEnvironment,
  ids: readonly string[],
): EnvironmentModuleNode[] {
  return ids.flatMap((id) => moduleGraph.getModuleById(id) ?? [])
}
