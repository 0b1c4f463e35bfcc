import sage, { type Options } from 'unplugin-sage/vite'
import { createLogger, createServer, type InlineConfig, mergeConfig } from 'vite'
import { onTestFinished } from 'vitest'

/** A real Vite dev server with the built plugin, closed when the test ends. */
export async function startDevServer(root: string, config: InlineConfig = {}, options?: Options) {
  const log: string[] = []
  const record = (message: string) => void log.push(message)
  const defaults: InlineConfig = {
    root,
    configFile: false,
    customLogger: { ...createLogger('silent'), info: record, warn: record, error: record },
    plugins: [sage(options)],
    optimizeDeps: { noDiscovery: true },
    server: { host: '127.0.0.1', port: 0 },
  }
  const server = await createServer(mergeConfig(defaults, config))
  onTestFinished(() => server.close())
  await server.listen()
  return { server, url: server.resolvedUrls!.local[0], log }
}
