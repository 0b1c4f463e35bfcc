import type { IncomingMessage, ServerResponse } from 'node:http'
import { relative, resolve } from 'pathe'
import type { Host } from './host.ts'
import { respond, splitUrl } from './routes.ts'

/** Stands in for Vite's `/__open-in-editor`, for the explorer's own page and files alone. */
export async function openInEditor(
  host: Host,
  { method, headers, url }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (method !== 'POST' || headers.origin !== `http://${headers.host}`) {
    return respond(response, 403, 'Only the explorer may open an editor.')
  }

  const snapshot = await host.project.current()
  const place = /^(.+)(:\d+:\d+)$/.exec(splitUrl(url).params.get('file') ?? '')
  const file = place && relative(snapshot.root, resolve(snapshot.root, place[1]))
  if (!file || !host.mayShow(snapshot, file) || !snapshot.sourceOf(file)) {
    return respond(response, 404, 'That is no file of this project.')
  }

  const { default: launch } = await import('launch-editor')
  launch(resolve(snapshot.root, file) + place[2], undefined, (_file, reason) => {
    console.error(`Could not open ${file}: ${reason ?? 'set LAUNCH_EDITOR to your editor'}`)
  })
  respond(response, 200, '')
}
