import { type Batch, type Envelopes, Policy } from '@unplugin-sage/core/observe'
import { CALLS_EVENT, localChannels } from './channel.ts'
import { Hooks } from './hooks.ts'
import { LiveRecorder } from './live-recorder.ts'
import { installed } from './registry.ts'

export interface Installation {
  /** Installing under the same name again, as a hot update does, replaces the contracts. */
  readonly name: string
  readonly envelopes?: Envelopes
  /** Why there are no envelopes. */
  readonly obstacle?: string
  /** Present if the dev server records calls. `name` is then its channel. */
  readonly live?: { readonly roots?: readonly string[] }
}

interface Hot {
  send(event: string, data: unknown): void
  on(event: 'vite:afterUpdate', listener: (payload: { updates: unknown[] }) => void): void
}

export function install({ name, envelopes, obstacle = '', live }: Installation, hot?: Hot): Hooks {
  const hooks = installed.byName.get(name) ?? new Hooks()
  installed.byName.set(name, hooks)
  installed.latest = hooks

  function send(batch: Batch): void {
    const local = localChannels().get(name)
    try {
      if (local) local(batch)
      else hot?.send(CALLS_EVENT, batch)
    } catch {
      // The server has gone away, which is no reason to disturb the program.
    }
  }

  if (hooks.live) hooks.live.isActive = false
  hooks.obstacle = obstacle
  hooks.policy = envelopes && new Policy(envelopes)
  hooks.live = hooks.policy && live && new LiveRecorder(hooks.policy, live.roots, send)
  hot?.on('vite:afterUpdate', ({ updates }) => updates.length > 0 && hooks.live?.noteUpdate())
  return hooks
}
