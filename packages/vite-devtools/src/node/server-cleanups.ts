import type { Environment, ResolvedConfig, ViteDevServer } from 'vite'

/** They came with Vite 6. */
export function hasEnvironments(server: Partial<ViteDevServer>): boolean {
  return server.environments !== undefined
}

/** Kept for each server, since on a restart one plugin may serve the new before the old closes. */
export class ServerCleanups {
  readonly #cleanups = new WeakMap<ResolvedConfig, (() => void)[]>()

  add(config: ResolvedConfig, cleanup: () => void): void {
    this.#cleanups.set(config, [...(this.#cleanups.get(config) ?? []), cleanup])
  }

  /** For the hook `configureServer`. In Vite 5, `closeBundle` does not say which server closes. */
  follow(server: ViteDevServer): void {
    if (hasEnvironments(server)) return
    const { config } = server
    const close = server.close.bind(server)
    server.close = () => close().finally(() => this.#run(config))
  }

  /** For the hook of that name. */
  closeBundle({ environment }: { environment?: Environment }): void {
    if (environment) this.#run(environment.getTopLevelConfig())
  }

  #run(config: ResolvedConfig): void {
    for (const cleanup of this.#cleanups.get(config) ?? []) cleanup()
    this.#cleanups.delete(config)
  }
}
