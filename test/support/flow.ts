import { onTestFinished } from 'vitest'
import { LIMITS } from '../../packages/core/src/diagnostics/index.ts'

/** For the rest of the test, value flow gives up on any project. */
export function stopValueFlow() {
  const limits = { ...LIMITS }
  onTestFinished(() => void Object.assign(LIMITS, limits))
  Object.assign(LIMITS, { flowSteps: 0, flowStepsPerInstruction: 0 })
}
