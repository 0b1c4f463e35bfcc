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
  return unknownIn(stored)
}

/**
 * The context of a callback that is being called now. `isScheduled` says that it was handed
 * straight to a promise, a timer or the like, so that no operation can have got hold of it.
 */
export function contextOfCallback(
  written: Context | undefined,
  isScheduled: boolean,
): Context | undefined {
  const here = currentContext()
  const home = ifActive(written)
  if (!home || here === home) return here
  if (!here) return isScheduled || !mayHaveHandedOn(home) ? home : unknownIn(home)
  if (state.current?.isDirect) return here
  if (isScheduled) return home

  const isSameRun = here.recorder === home.recorder
  if (isSameRun && here.frame && isWithin(here.frame, home.frame)) return here
  // With nothing of ours on the stack, the callback was scheduled, whoever's timer runs it.
  if (!state.current) return home
  if (!home.frame) return here
  if (!here.frame && !here.isUnknown) return isSameRun ? home : here
  return unknownIn(home)
}

/** One of its calls is still open, and may be running the callback from code that is not followed. */
function mayHaveHandedOn({ frame, recorder }: Context): boolean {
  return (frame ?? recorder).openCalls > 0
}

export function unknownIn({ recorder }: Context): Context {
  return contextOf(recorder, undefined, true)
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
