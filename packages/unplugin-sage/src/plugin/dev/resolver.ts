/** Where a dev server leads imports. It loads a file only on request, so it is asked about all. */
import { isDeepStrictEqual } from 'node:util'
import type { Bundler, ImportQuestion } from '@unplugin-sage/core/project'
import type { BuiltTarget } from '@unplugin-sage/core/source'
import { hasEnvironments } from '@unplugin-sage/vite-devtools'
import type { ViteDevServer } from 'vite'
import { remembering, targetOfId } from '../resolved-ids.ts'

/** Without `scan`, each package that is asked about would be bundled, and the page reloaded. */
const AS_THE_SCANNER = { scan: true } as object

/** It keeps its answers, so make a new one when files come or go. */
export function bundlerOf(server: ViteDevServer, root: string, isPage: boolean): Bundler {
  const containers = hasEnvironments(server)
    ? Object.values(server.environments)
        .filter(({ name }) => !isPage || name === 'client')
        .map(({ pluginContainer }) => pluginContainer)
    : [(server as ViteDevServer).pluginContainer]

  async function ask({ importer, specifier }: ImportQuestion): Promise<BuiltTarget[]> {
    const targets: BuiltTarget[] = []
    for (const container of containers) {
      const found = await container.resolveId(specifier, importer, AS_THE_SCANNER).catch(() => null)
      const target = found && !found.external && targetOfId(found.id, () => [])
      if (target && !targets.some((one) => isDeepStrictEqual(one, target))) targets.push(target)
    }
    return targets
  }

  return { root, resolve: remembering(ask) }
}
