/** Who the running code works for. Where two answers are possible, the caller is unknown. */
import type { Frame } from '@unplugin-sage/core/observe'
import { stack } from './activation.ts'
import { type Context, contextOf, unaskedIn } from './recorder.ts'
import { state } from './state.ts'

const ifActive = (context: Context | undefined): Context | undefined =>
  context?.recorder.isActive ? context : undefined

/** The context of the running code, if it has one. */
export function currentContext(): Context | undefined {
  const { current, storage } = stack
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

/** The context of a callback that is being called now. `written` is that of its definition. */
export function contextOfCallback(
  written: Context | undefined,
  kind: CallbackKind,
): Context | undefined {
  const here = currentContext()
  const definer = ifActive(written)
  if (definer?.frame && here?.isUnasked) return definer
  if (kind === 'plain' || kind === 'scheduled') {
    return contextOfPlainCallback(definer, here, kind === 'scheduled')
  }

  // The function that defined it ran before the recording began, or is no operation.
  if (!definer?.frame) return here?.frame ? unaskedIn(here) : (here ?? definer)
  const isRunByCallee =
    stack.current?.isDirect && here?.frame && isWithin(here.frame, definer.frame)
  return kind === 'ui' && isRunByCallee ? here : definer
}

function contextOfPlainCallback(
  definer: Context | undefined,
  here: Context | undefined,
  isScheduled: boolean,
): Context | undefined {
  if (!definer || here === definer) return here
  if (!here) return isScheduled || !mayHaveHandedOn(definer) ? definer : unknownIn(definer)
  if (stack.current?.isDirect) return here
  if (isScheduled) return definer

  const isSameRun = here.recorder === definer.recorder
  if (isSameRun && here.frame && isWithin(here.frame, definer.frame)) return here
  // No instrumented code is on the stack, so a timer runs it, on behalf of its definer.
  if (!stack.current) return definer
  if (!definer.frame) return here
  if (!here.frame && !here.isUnknown) return isSameRun ? definer : here
  return unknownIn(definer)
}

/**
 * A framework decides when a component renders, so code that changed some state is not its caller.
 * The render stays below that code, and under its prohibitions, only if it is still on the stack.
 */
export function contextOfRender(running: Context): Context {
  return unaskedIn(stack.current ? running : contextOf(running.recorder))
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
export function contextOfOrphan(operation: string): Context | undefined {
  const { observations } = state
  const { storage } = stack
  if (!storage && observations.size === 1) {
    const [only] = observations
    return contextOf(only, undefined, !only.takesAsRoot(operation))
  }

  for (const observation of observations) {
    if (!storage || observation.openCalls > 0) {
      observation.gap(`\`${operation}\` was called from outside the run, perhaps on its behalf`)
    } else if (!storage.getStore()) {
      // A call that has a store was left running by an earlier observation.
      observation.noteOutside(operation)
    }
  }
  return undefined
}
