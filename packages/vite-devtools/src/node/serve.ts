import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Project } from '@unplugin-sage/core/project'
import { isInProject } from './access.ts'
import { openInEditor } from './editor.ts'
import type { Host } from './host.ts'
import { respond, Routes, splitUrl } from './routes.ts'

const LOOPBACK = '127.0.0.1'
const EDITOR_URL = '/__open-in-editor'

/** Any other name may be a stranger's that resolves here. A tunnel may change the port. */
const LOCAL_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/i

export interface ExplorerServer {
  readonly url: string
  close(): Promise<void>
}

/** The live explorer on a server of its own. The caller keeps the project up to date. */
export async function serveExplorer(project: Project, port: number): Promise<ExplorerServer> {
  const server = createServer()
  await once(server.listen(port, LOOPBACK), 'listening')

  const host: Host = { project, editorUrl: EDITOR_URL, mayShow: isInProject }
  const routes = new Routes(host)
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const { path } = splitUrl(request.url)
    if (!LOCAL_HOST.test(request.headers.host ?? '')) {
      respond(response, 403, 'The explorer answers only to localhost.')
    } else if (path === EDITOR_URL) {
      openInEditor(host, request, response).catch((error: Error) =>
        respond(response, 500, error.message),
      )
    } else {
      routes.handle(path.replace(/^\/(?:__sage\/)?/, ''), request, response)
    }
  })

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      routes.close()
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
