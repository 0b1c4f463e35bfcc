import { randomUUID } from 'node:crypto'
import { renderDiagnostic } from '@unplugin-sage/core/diagnostics'
import type { Model } from '@unplugin-sage/core/model'
import { clauseOf, type RecordedFinding } from '@unplugin-sage/core/observe'
import type { Snapshot } from '@unplugin-sage/core/project'
import { normalize, relative } from 'pathe'
import type { ViteDevServer } from 'vite'
import { colorsFor, renderOptions } from '../../report/text.ts'
import { CALLS_EVENT, localChannels } from '../../runtime/channel.ts'
import type { Workspace } from '../workspace.ts'
import { environmentsOf } from './environments.ts'

/** Takes the calls of a dev server's pages and server code into the recording, and logs faults. */
export class LiveCalls {
  readonly #server: ViteDevServer
  readonly #workspace: Workspace
  readonly #name = randomUUID()
  #snapshot: Snapshot | undefined
  #model: Model | undefined

  constructor(server: ViteDevServer, workspace: Workspace) {
    this.#server = server
    this.#workspace = workspace
    for (const { name, hot } of environmentsOf(server)) {
      hot.on(CALLS_EVENT, (batch: unknown) => this.#receive(batch, name))
    }
    localChannels().set(this.#name, (batch) => this.#receive(batch, 'ssr'))
    // This cannot wait for the check, since by then the app may have run the new code.
    server.watcher.on('all', (event, path) => {
      if (event !== 'add') this.#noteEdit(normalize(path))
    })
  }

  get channel(): string {
    return this.#name
  }

  /** What was found under another model says nothing about this one. */
  follow(snapshot: Snapshot): void {
    if (snapshot.results.model !== 'passed') return
    if (this.#model && this.#model !== snapshot.model) this.#workspace.recording.clear()
    this.#model = snapshot.model
    this.#snapshot = snapshot
  }

  close(): void {
    localChannels().delete(this.#name)
  }

  /** Any source file that the app has loaded may have made a call, annotated or not. */
  #noteEdit(path: string): void {
    const snapshot = this.#snapshot
    if (!snapshot?.graph?.files.has(relative(snapshot.root, path))) return
    const loaders = environmentsOf(this.#server).filter(
      ({ moduleGraph }) => moduleGraph.getModulesByFile(path)?.size,
    )
    // Server code may be loaded again with no word to its recorder.
    const pages = loaders.filter(({ config }) => config.consumer === 'client')
    if (loaders.length > 0) this.#workspace.recording.outdate(pages.map(({ name }) => name))
  }

  #receive(batch: unknown, environment: string): void {
    for (const finding of this.#workspace.recording.add(batch, environment)) {
      // A gap at a call is for the explorer to show. One that concerns no call is a wrong setting.
      if (finding.severity === 'error' || finding.code === 'calls.roots') this.#log(finding)
    }
  }

  #log(finding: RecordedFinding): void {
    if (!this.#snapshot) return
    const { code, severity, message, help, path } = finding
    const place = clauseOf(this.#snapshot.model, finding)
    const diagnostic = { ...place, code, severity, message, help, ...(path.length > 0 && { path }) }
    const options = renderOptions(this.#snapshot, colorsFor(process.stderr))
    this.#server.config.logger.warn(`\n${renderDiagnostic(diagnostic, options)}\n`)
  }
}
