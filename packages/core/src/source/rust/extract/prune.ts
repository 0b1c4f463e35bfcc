import { NO_STEP } from '../detail.ts'
import type { Step } from '../detail.ts'

/** Keeps the calls and the steps that they depend on. */
export function pruned(steps: Step[]): Step[] {
  const isUsed = new Uint8Array(steps.length)
  for (let at = steps.length - 1; at >= 0; at--) {
    const step = steps[at]
    if (!isUsed[at] && !('site' in step)) continue
    if ('of' in step && step.of !== NO_STEP) isUsed[step.of] = 1
    if ('argument' in step) isUsed[step.argument!] = 1
  }

  const kept: Step[] = []
  const moved = new Int32Array(steps.length)
  steps.forEach((step, at) => {
    if (!isUsed[at] && !('site' in step)) return
    if ('of' in step && step.of !== NO_STEP) step.of = moved[step.of]
    if ('argument' in step) step.argument = moved[step.argument!]
    moved[at] = kept.push(step) - 1
  })
  return kept
}
