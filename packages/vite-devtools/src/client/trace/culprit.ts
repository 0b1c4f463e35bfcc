import { findOperation, type Model, permitOf } from '@unplugin-sage/core/model'
import type { Finding } from '@unplugin-sage/core/observe'

const ABOUT_A_CALL = new Set(['calls.declared', 'calls.forbidden', 'envelopes.receiver_calls'])

/** The ids of the operation whose code is at fault, and of the one that it called, if any. */
export function culpritOf(model: Model, finding: Finding): { caller?: string; callee?: string } {
  const { code, path, prohibition } = finding
  if (!ABOUT_A_CALL.has(code) || path.length < 2) return { caller: path.at(-1) }

  // Permitted calls alone break no prohibition, so the fault is at the first that is not one.
  const start = prohibition ? path.lastIndexOf(prohibition.operation, -2) : -1
  const isStray = (id: string, at: number): boolean => {
    if (start < 0 || at < start) return false
    const [caller, callee] = [id, path[at + 1] ?? ''].map((one) => findOperation(model, one))
    return Boolean(caller && callee && permitOf(model, caller, callee) === 'none')
  }
  const stray = path.findIndex(isStray)
  const at = stray < 0 ? path.length - 2 : stray
  return { caller: path[at], callee: path[at + 1] }
}
