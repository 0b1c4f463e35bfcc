/** Vite's environments. Vite 5 has none, so there its one module graph stands in for them. */
import { hasEnvironments, isVitest } from '@unplugin-sage/vite-devtools'
import type { DevEnvironment, ViteDevServer } from 'vite'

export type Environment = Pick<DevEnvironment, 'name' | 'moduleGraph' | 'hot' | 'reloadModule'> & {
  readonly config: Pick<DevEnvironment['config'], 'consumer'>
}

export function environmentsOf(server: ViteDevServer): Environment[] {
  if (hasEnvironments(server)) return Object.values(server.environments)

  const isTesting = isVitest(server.config)
  const environment = {
    name: isTesting ? 'ssr' : 'client',
    config: { consumer: isTesting ? 'server' : 'client' },
    moduleGraph: server.moduleGraph,
    hot: server.ws,
    reloadModule: server.reloadModule.bind(server),
  }
  // The types are those of a newer Vite, whose modules are of another class.
  return [environment as unknown as Environment]
}

/** What a server cannot do for want of a newer Vite, if anything. */
function limitsOf(server: ViteDevServer): string | undefined {
  if (hasEnvironments(server)) return undefined
  return isVitest(server.config)
    ? 'sage: to rerun every test when the model changes, watch mode needs Vitest 3.1 and Vite 6'
    : 'sage: on Vite 5, server code keeps its last modules while the model is invalid; for it to meet the fault, use Vite 6 or later'
}

/** A restart makes a new plugin and a new logger, so this is kept for the process. */
const told = new Set<string>()

export function tellLimitsOnce(server: ViteDevServer): void {
  const limits = limitsOf(server)
  if (!limits || told.has(limits)) return
  told.add(limits)
  // Vitest silences the warnings of Vite's logger.
  if (isVitest(server.config)) console.warn(limits)
  else server.config.logger.warn(limits)
}
