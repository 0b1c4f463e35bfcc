import { Activation } from './activation.ts'
import { Observation } from './observation.ts'
import type { Report } from './report.ts'
import { contextOf, state } from './state.ts'

export interface ObserveOptions {
  /** The ids of the operations that `fn` itself may call. */
  readonly roots: readonly string[]
}

/**
 * Runs `fn`, waits for what it returns, and reports on the calls of annotated functions that it
 * led to. If `fn` throws, so does this.
 */
export async function observe(options: ObserveOptions, fn: () => unknown): Promise<Report> {
  assertRoots(options, 'observe')
  if (typeof fn !== 'function') throw new TypeError('observe needs a function to run')

  const observation = new Observation(options.roots)
  state.observations.add(observation)
  try {
    const activation = new Activation(contextOf(observation))
    await activation.run(() => activation.result(fn()))
  } finally {
    observation.isActive = false
    state.observations.delete(observation)
  }

  if (observation.calls === 0) explainSilence(observation)
  return observation.finish()
}

export function assertRoots(options: ObserveOptions | undefined, caller: string): void {
  const roots: unknown = options?.roots
  if (Array.isArray(roots) && roots.every((root) => typeof root === 'string')) return
  throw new TypeError(`${caller} needs \`roots\`, a list of operation ids`)
}

/** A run in which nothing could have been seen must not pass. */
function explainSilence(observation: Observation): void {
  const { latest } = state
  if (latest?.policy) {
    observation.checkerFor(latest.policy)
  } else if (latest) {
    observation.gap(`no call could be observed, because ${latest.obstacle}`)
  } else {
    const help = 'add the plugin; outside the dev server and Vitest, also set `instrument: true`'
    observation.gap('no instrumented code has been loaded', help)
  }
}
