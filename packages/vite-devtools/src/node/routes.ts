import type { IncomingMessage, ServerResponse } from 'node:http'
import { CLEAR_PATH, type Lookups } from '../shared/protocol.ts'
import { CHANNELS } from './channels/index.ts'
import type { Channel, Host, Send } from './host.ts'
import { LOOKUPS } from './lookups.ts'
import { readScript, renderPage } from './page.ts'

const HEADERS = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' }

export function respond(
  response: ServerResponse,
  status: number,
  body: string,
  type = 'text/plain',
): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body)
}

export function splitUrl(url = '/'): { path: string; params: URLSearchParams } {
  const [path] = url.split('?', 1)
  return { path, params: new URLSearchParams(url.slice(path.length)) }
}

/** The live explorer's routes. They change no file, and none maps a URL to the disk. */
export class Routes {
  readonly #host: Host
  readonly #lifetime = new AbortController()
  readonly #channels: readonly Channel[]
  readonly #streams = new Set<ServerResponse>()

  constructor(host: Host) {
    this.#host = host
    this.#channels = CHANNELS.map((create) => create(host, this.#lifetime.signal))
  }

  /** `route` is the part of the path after the explorer's own folder. */
  handle(route: string, request: IncomingMessage, response: ServerResponse): void {
    this.#answer(route, request, response).catch((error: Error) => {
      if (response.headersSent) response.end()
      else respond(response, 500, error.message)
    })
  }

  close(): void {
    this.#lifetime.abort()
    for (const stream of this.#streams) stream.end()
  }

  async #answer(route: string, request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (route === CLEAR_PATH && request.method === 'POST') return this.#clear(request, response)
    if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.setHeader('allow', 'GET, HEAD')
      return respond(response, 405, 'The explorer only reads.')
    }
    if (route === '') return respond(response, 200, await renderPage(), 'text/html')
    const script = await readScript(route)
    if (script) return respond(response, 200, script, 'text/javascript')
    if (route === 'events') return this.#stream(response)

    const name = route.startsWith('api/') ? route.slice('api/'.length) : ''
    const lookup = Object.hasOwn(LOOKUPS, name) ? LOOKUPS[name as keyof Lookups] : undefined
    const answer = await lookup?.(this.#host, Object.fromEntries(splitUrl(request.url).params))
    if (answer === undefined) respond(response, 404, 'Not found.')
    else respond(response, 200, JSON.stringify(answer), 'application/json')
  }

  #clear({ headers }: IncomingMessage, response: ServerResponse): void {
    // A proxy may change `host`, but a browser sends `sec-fetch-site` only to a secure origin.
    const isOwn =
      headers['sec-fetch-site'] === 'same-origin' ||
      headers.origin?.replace(/^https?:\/\//, '') === (headers.host ?? '')
    if (!isOwn) return respond(response, 403, 'Only the explorer may clear the calls.')
    this.#host.recording?.clear()
    respond(response, 200, '')
  }

  async #stream(response: ServerResponse): Promise<void> {
    const closed = new AbortController()
    this.#streams.add(response)
    response.on('close', () => {
      this.#streams.delete(response)
      closed.abort()
    })
    response.writeHead(200, {
      ...HEADERS,
      'content-type': 'text/event-stream',
      // These keep compressing and buffering proxies from holding events back.
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    })

    const send: Send = (channel, message) => {
      if (response.writableEnded) return
      // Left to itself, Node would send this only after the other work that an edit sets off.
      response.cork()
      response.write(`data: ${JSON.stringify({ channel, message })}\n\n`)
      response.uncork()
    }
    await Promise.all(this.#channels.map((channel) => channel.open(send, closed.signal)))
  }
}
