import type { EnvironmentModuleNode } from 'vite'
import { requestOf } from '../ids.ts'
import { loadModule } from '../load.ts'
import type { Workspace } from '../workspace.ts'
import type { Environment } from './environments.ts'

/**
 * Remembers the code that each environment was given. An edit can change the contracts of any
 * other file, so the modules to update are found by comparing, and no others are touched.
 */
export class ServedModules {
  readonly #workspace: Workspace
  /** By the environment's name, then by id. */
  readonly #served = new Map<string, Map<string, string | undefined>>()

  constructor(workspace: Workspace) {
    this.#workspace = workspace
  }

  get ids(): string[] {
    return [...this.#served.values()].flatMap((served) => [...served.keys()])
  }

  record(environment: string, id: string, code: string | undefined): void {
    const served = this.#served.get(environment) ?? new Map<string, string | undefined>()
    this.#served.set(environment, served.set(id, code))
  }

  /** The modules whose code is out of date. They are returned once. */
  async takeStale(environment: Environment): Promise<EnvironmentModuleNode[]> {
    const served = this.#served.get(environment.name) ?? new Map<string, string | undefined>()
    const stale: EnvironmentModuleNode[] = []

    for (const id of Array.from(served.keys())) {
      const loaded = await loadModule(this.#workspace, requestOf(id)!).catch(() => undefined)
      // A page runs on under the overlay. Server code has none, so it must meet the fault.
      if (loaded && !loaded.module && environment.config.consumer === 'client') continue

      const code = loaded?.module?.code
      const node = environment.moduleGraph.getModuleById(id)
      if (node && code !== served.get(id)) stale.push(node)
      served.set(id, code)
    }
    return stale
  }
}
