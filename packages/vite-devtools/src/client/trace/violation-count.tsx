import type { VNode } from 'preact'
import { recording } from '../state/recording.ts'
import { formatCount } from '../ui/blocks.tsx'

export function ViolationCount(): VNode | null {
  const violations = recording.value?.violations
  return violations ? <span class="badge error">{formatCount(violations)}</span> : null
}
