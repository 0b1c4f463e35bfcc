import type { Snapshot } from '@unplugin-sage/core/project'
import type { ErrorPayload, ViteDevServer } from 'vite'
import { type Environment, environmentsOf } from './environments.ts'
import { describeFailures } from './overlay-text.ts'

/** Keeps Vite's error overlay true in every open page, and in each page that opens later. */
export class Overlay {
  readonly #hot: Environment['hot']
  #shown: ErrorPayload | undefined
  #needsReload = false

  constructor(server: ViteDevServer) {
    this.#hot = environmentsOf(server).find(({ name }) => name === 'client')?.hot ?? server.ws
    // Vite 6 has no `vite:client:connect`.
    server.ws.on('connection', (socket) => {
      if (this.#shown) socket.send(JSON.stringify(this.#shown))
    })
  }

  /** Any hot update removes the overlay, so this sends it even when it has not changed. */
  show(snapshot: Snapshot): void {
    this.#shown = { type: 'error', err: describeFailures(snapshot) }
    this.#hot.send(this.#shown)
  }

  clear(): void {
    if (this.#needsReload) this.#hot.send({ type: 'full-reload' })
    else if (this.#shown) this.#hot.send({ type: 'update', updates: [] })
    this.#shown = undefined
    this.#needsReload = false
  }

  /**
   * The error with which a page is refused a module. Vite shows it in place of ours, so it says the
   * same. The page never ran and has nothing to update, so it is reloaded after the repair.
   */
  refusal(snapshot: Snapshot): Error {
    this.#needsReload = true
    return Object.assign(new Error(), describeFailures(snapshot))
  }
}
