/** Who the running code works for. Where two answers are possible, the caller is unknown. */
import type { Frame } from '@unplugin-sage/core/observe'
import { type Context, contextOf, state } from './state.ts'

const ifActive = (context: Context | undefined): Context | undefined =>
  context?.recorder.isActive ? context : undefined

/** The context of the running code, if it has one. */
export function currentContext(): Context | undefined {
  const { current, storage } = state
  if (current) return ifActive(current.deferred ? current.deferred() : current.context)

  const stored = ifActive(storage?.getStore())
  if (!stored?.frame || stored.frame.isOpen || stored.outlivesCall) return stored
  // A timer or a socket outlives the call that made it, and may by now be serving others.
  return contextOf(stored.recorder, undefined, true)
}

/** The context of a callback that was written in `home`, and is being called now. */
export function contextOfCallback(written: Context | undefined): Context | undefined {
  const here = currentContext()
  const home = ifActive(written)
  if (!home || !here || here === home) return here ?? home
  if (state.current?.isDirect) return here

  const isSameRun = here.recorder === home.recorder
  if (isSameRun && here.frame && isWithin(here.frame, home.frame)) return here
  // With nothing of ours on the stack, the callback was scheduled, whoever's timer runs it.
  if (!state.current) return home
  if (!home.frame) return here
  if (!here.frame && !here.isUnknown) return isSameRun ? home : here
  return contextOf(home.recorder, undefined, true)
}

function isWithin(frame: Frame, ancestor: Frame | undefined): boolean {
  if (!ancestor) return true
  let next: Frame | undefined = frame
  while (next && next.id > ancestor.id) next = next.parent
  return next?.id === ancestor.id
}

/**
 * The context of a call that has none, if an observation takes it. An observation that may have
 * caused it, but cannot take it, gets a gap.
 */
export function contextOfStray(operation: string): Context | undefined {
  const { observations, storage } = state
  if (!storage && observations.size === 1) {
    const [only] = observations
    return contextOf(only, undefined, !only.takesAsRoot(operation))
  }

  for (const observation of observations) {
    if (storage && observation.openCalls === 0) continue
    observation.gap(`\`${operation}\` was called from outside the run, perhaps on its behalf`)
  }
  return undefined
}
