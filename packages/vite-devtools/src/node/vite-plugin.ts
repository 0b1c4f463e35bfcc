import type { Recording } from '@unplugin-sage/core/observe'
import type { Project } from '@unplugin-sage/core/project'
import type { PluginWithDevTools } from '@vitejs/devtools-kit'
import colors from 'picocolors'
import type { Connect, Plugin, ResolvedConfig, ViteDevServer } from 'vite'
import { viteAccess } from './access.ts'
import { viteHosts } from './allowed-hosts.ts'
import { registerDock } from './dock.ts'
import { respond, Routes, splitUrl } from './routes.ts'
import { ServerCleanups } from './server-cleanups.ts'

const FOLDER = '__sage'
const UNKNOWN_HOST = 'This host is not allowed. To allow it, add it to `server.allowedHosts`.'

/** The explorer in a dev server: at `/__sage/`, and as a dock if Vite DevTools is on. */
export function explorerPlugin(projectOf: () => Project, recording: Recording): Plugin {
  const cleanups = new ServerCleanups()

  const plugin: PluginWithDevTools = {
    name: 'unplugin-sage:explorer',
    apply: 'serve',

    configureServer(server) {
      const { config } = server
      if (isVitest(config)) return

      const routes = new Routes({
        project: projectOf(),
        recording,
        needsModel: true,
        editorUrl: `${config.base}__open-in-editor`,
        mayShow: viteAccess(config.server.fs),
      })
      cleanups.follow(server)
      cleanups.add(config, () => routes.close())
      server.middlewares.use(middleware(routes, config))
      announce(server)
    },

    closeBundle() {
      cleanups.closeBundle(this)
    },

    devtools: {
      async setup(context) {
        const config = context.viteConfig
        if (config.command !== 'serve' || isVitest(config)) return
        cleanups.add(config, await registerDock(context, projectOf(), `${config.base}${FOLDER}/`))
      },
    },
  }
  return plugin
}

/** Its environment variable would not do: a test may start a dev server of its own. */
export function isVitest({ plugins }: ResolvedConfig): boolean {
  return plugins.some(({ name }) => name === 'vitest' || name.startsWith('vitest:'))
}

function middleware(routes: Routes, { base, server }: ResolvedConfig): Connect.NextHandleFunction {
  const answersTo = viteHosts(server)
  // A server that embeds Vite may have taken the base off already.
  const folders = [`${base}${FOLDER}`, `/${FOLDER}`]

  return (request, response, next) => {
    const { path } = splitUrl(request.url)
    const folder = folders.find((one) => path === one || path.startsWith(`${one}/`))
    if (!folder) return next()

    // Only the explorer's own page reads these, whomever `server.cors` lets read the app.
    response.removeHeader('access-control-allow-origin')
    if (!answersTo(request.headers.host)) respond(response, 403, UNKNOWN_HOST)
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
