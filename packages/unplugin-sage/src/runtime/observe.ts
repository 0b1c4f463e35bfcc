import { Activation } from './activation.ts'
import { installed } from './registry.ts'
import { Observation } from './observation.ts'
import { contextOf } from './recorder.ts'
import type { Report } from './report.ts'
import { state } from './state.ts'

export interface ObserveOptions {
  /**
   * The ids of the operations that may be called with no caller.
   * @default any operation
   */
  readonly roots?: readonly string[]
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
  return observation.finish(state.builtFiles)
}

export function assertRoots(options: ObserveOptions | undefined, caller: string): void {
  const roots: unknown = options?.roots
  if (roots === undefined && isRecord(options)) return
  if (Array.isArray(roots) && roots.every((root) => typeof root === 'string')) return
  throw new TypeError(`${caller} needs options first, whose \`roots\` are a list of operation ids`)
}

function isRecord(value: unknown): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** A run in which nothing was seen must not pass. */
function explainSilence(observation: Observation): void {
  const { latest } = installed
  if (latest?.policy) {
    observation.checkerFor(latest.policy)
    const help =
      'call one inside `observe`, and await it; a server must be started there too, or its requests are no part of the run'
    observation.gap('no annotated function was called', help)
  } else if (latest) {
    observation.gap(`no call could be observed, because ${latest.obstacle}`)
  } else {
    const help =
      "under Vitest, add the plugin to the config of this test's own project; with another runner, bundle the tests with the plugin and `instrument: true`"
    observation.gap('no instrumented code has been loaded', help)
  }
}
