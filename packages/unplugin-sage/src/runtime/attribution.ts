/** Who the running code works for. Where two answers are possible, the caller is unknown. */
import type { Frame } from '@unplugin-sage/core/observe'
import { type Context, contextOf, state, unaskedIn } from './state.ts'

const ifActive = (context: Context | undefined): Context | undefined =>
  context?.recorder.isActive ? context : undefined

/** The context of the running code, if it has one. */
export function currentContext(): Context | undefined {
  const { current, storage } = state
  if (current) return ifActive(current.deferred ? current.deferred() : current.context)

  const stored = ifActive(storage?.getStore())
  if (stored?.frame && state.isRendering?.()) return contextOfRender(stored)
  if (!stored?.frame || stored.frame.isOpen || stored.outlivesCall) return stored
  // A timer or a socket outlives the call that made it, and may by now be serving others.
  return unknownIn(stored)
}

/**
 * - `scheduled`: handed straight to a promise, a timer or the like, so no operation has hold of it.
 * - `reactive`: handed straight to a hook, or to Vue's `computed` or the like.
 * - `ui`: any other closure of a component or a hook.
 */
export type CallbackKind = 'plain' | 'scheduled' | 'reactive' | 'ui'

/** The context of a callback that is being called now. */
export function contextOfCallback(
  written: Context | undefined,
  kind: CallbackKind,
): Context | undefined {
  const here = currentContext()
  const home = ifActive(written)
  if (home?.frame && here?.isUnasked) return home
  if (kind === 'plain' || kind === 'scheduled') {
    return contextOfPlainCallback(home, here, kind === 'scheduled')
  }

  // Its writer ran before the recording began, or is no operation.
  if (!home?.frame) return here?.frame ? unaskedIn(here) : (here ?? home)
  const isRunByCallee = state.current?.isDirect && here?.frame && isWithin(here.frame, home.frame)
  return kind === 'ui' && isRunByCallee ? here : home
}

function contextOfPlainCallback(
  home: Context | undefined,
  here: Context | undefined,
  isScheduled: boolean,
): Context | undefined {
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

/**
 * A framework renders a component when it sees fit. Whoever set it off, as by changing some state,
 * is no caller, and only code that waits on the stack for the render has reached it.
 */
export function contextOfRender(running: Context): Context {
  return unaskedIn(state.current ? running : contextOf(running.recorder))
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
    if (!storage || observation.openCalls > 0) {
      observation.gap(`\`${operation}\` was called from outside the run, perhaps on its behalf`)
    } else if (!storage.getStore()) {
      // With a store, it is what an earlier observation left running.
      observation.noteOutside(operation)
    }
  }
  return undefined
}
