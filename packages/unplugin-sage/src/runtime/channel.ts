/** How batches of calls reach the dev server. */

/** The event on Vite's hot channel. */
export const CALLS_EVENT = 'sage:calls'

type Receiver = (batch: unknown) => void

const KEY = Symbol.for('unplugin-sage.channels.1')

/** By channel name. Server code that runs in the dev server's process may have no hot channel. */
export function localChannels(): Map<string, Receiver> {
  return ((globalThis as { [KEY]?: Map<string, Receiver> })[KEY] ??= new Map<string, Receiver>())
}
