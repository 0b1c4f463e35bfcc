import { renderBody, renderHeading } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import { resolve } from 'pathe'
import type { ErrorPayload, ViteDevServer } from 'vite'
import { renderAll, renderOptions } from '../../report/text.ts'
import { PLUGIN_NAME } from '../ids.ts'

/** Keeps Vite's error overlay true in every open page, and in each page that opens later. */
export class Overlay {
  readonly #hot: ViteDevServer['environments']['client']['hot']
  #shown: ErrorPayload | undefined
  #needsReload = false

  constructor(server: ViteDevServer) {
    this.#hot = server.environments.client.hot
    this.#hot.on('vite:client:connect', (_data, client) => {
      if (this.#shown) client.send(this.#shown)
    })
  }

  /** Any hot update removes the overlay, so this sends it even when it has not changed. */
  show(snapshot: Snapshot): void {
    this.#shown = { type: 'error', err: describe(snapshot) }
    this.#hot.send(this.#shown)
  }

  clear(): void {
    if (this.#needsReload) this.#hot.send({ type: 'full-reload' })
    else if (this.#shown) this.#hot.send({ type: 'update', updates: [] })
    this.#shown = undefined
    this.#needsReload = false
  }

  /** A page was refused a module, so it never ran and has nothing to update. */
  reloadWhenCleared(): void {
    this.#needsReload = true
  }
}

function describe(snapshot: Snapshot): ErrorPayload['err'] {
  const [first, ...others] = snapshot.failures
  const { root } = snapshot
  const options = renderOptions(snapshot)
  const file = first.file && resolve(root, first.file)
  return {
    plugin: PLUGIN_NAME,
    // The overlay wraps its message, but cuts off the long lines of its frame.
    message: renderHeading(first) + (first.help ? `\n\nhelp: ${first.help}` : ''),
    frame:
      `${renderBody({ ...first, help: undefined }, options)}\n\n${renderAll(others, options)}`.trimEnd(),
    stack: '',
    id: file,
    loc: file ? { file, line: first.line!, column: first.column! } : undefined,
  }
}
