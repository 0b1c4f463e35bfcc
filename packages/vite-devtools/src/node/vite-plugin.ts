import type { ReadonlyRecording } from '@unplugin-sage/core/observe'
import type { Project } from '@unplugin-sage/core/project'
import type { PluginWithDevTools } from '@vitejs/devtools-kit'
import colors from 'picocolors'
import type { Connect, Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import { viteAccess } from './access.ts'
import { registerDock } from './dock.ts'
import { Routes, splitUrl } from './routes.ts'

const FOLDER = '__sage'

/** The explorer in a dev server: at `/__sage/`, and as a dock if Vite DevTools is on. */
export function explorerPlugin(projectOf: () => Project, recording: ReadonlyRecording): Plugin {
  // On a restart, one plugin may serve the new server before the old one closes.
  const cleanups = new WeakMap<ResolvedConfig, (() => void)[]>()
  function onClose(config: ResolvedConfig, cleanup: () => void): void {
    cleanups.set(config, [...(cleanups.get(config) ?? []), cleanup])
  }

  const plugin: PluginWithDevTools = {
    name: 'unplugin-sage:explorer',
    apply: 'serve',

    configureServer(server) {
      const { config } = server
      if (isVitest(config)) return

      const routes = new Routes({
        project: projectOf(),
        recording,
        editorUrl: `${config.base}__open-in-editor`,
        mayShow: viteAccess(config.server.fs),
      })
      onClose(config, () => routes.close())
      server.middlewares.use(middleware(routes, config.base))
      announce(server)
    },

    closeBundle() {
      const config = this.environment.getTopLevelConfig()
      for (const cleanup of cleanups.get(config) ?? []) cleanup()
      cleanups.delete(config)
    },

    devtools: {
      async setup(context) {
        const config = context.viteConfig
        if (config.command !== 'serve' || isVitest(config)) return
        onClose(config, await registerDock(context, projectOf(), `${config.base}${FOLDER}/`))
      },
    },
  }
  return plugin
}

/** Its environment variable would not do: a test may start a dev server of its own. */
function isVitest({ plugins }: ResolvedConfig): boolean {
  return plugins.some(({ name }) => name === 'vitest' || name.startsWith('vitest:'))
}

function middleware(routes: Routes, base: string): Connect.NextHandleFunction {
  // A server that embeds Vite may have taken the base off already.
  const folders = [`${base}${FOLDER}`, `/${FOLDER}`]

  return (request, response, next) => {
    const { path } = splitUrl(request.url)
    const folder = folders.find((one) => path === one || path.startsWith(`${one}/`))
    if (!folder) next()
    else if (path === folder) response.writeHead(302, { location: `${FOLDER}/` }).end()
    else routes.handle(path.slice(folder.length + 1), request, response)
  }
}

function announce(server: ViteDevServer): void {
  const printUrls = server.printUrls.bind(server)
  server.printUrls = () => {
    printUrls()
    const url = server.resolvedUrls?.local[0] ?? server.resolvedUrls?.network[0]
    if (!url) return
    const address = new URL(`${server.config.base}${FOLDER}/`, url).href
    server.config.logger.info(
      `  ${colors.green('➜')}  ${colors.bold('Sage')}:    ${colors.cyan(address)}`,
    )
  }
}
