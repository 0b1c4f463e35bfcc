/** Only the command may tune the engine: a plugin runs in someone else's process. */
import { setFlagsFromString } from 'node:v8'

/** How much a function runs before it is optimized. Only the V8 of Node 20 has this flag. */
const BUDGETS = { short: 400_000, long: 67_584 }

/** V8 spends a third of a cold index on optimizing the recursive tree walkers, which pays only later. */
export function tuneEngineFor(run: 'short' | 'long'): void {
  try {
    setFlagsFromString(run === 'long' ? '--turbo-inlining' : '--no-turbo-inlining')
    if (process.versions.v8.startsWith('11.3.')) {
      setFlagsFromString(`--interrupt-budget=${BUDGETS[run]}`)
    }
  } catch {
    // Bun has no V8.
  }
}
