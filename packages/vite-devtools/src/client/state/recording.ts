import { signal } from '@preact/signals'
import type { RecordingSummary } from '../../shared/protocol.ts'
import { listen } from './connection.ts'

/** `undefined` unless a dev server observes the app. */
export const recording = signal<RecordingSummary>()
listen('recording', (summary) => (recording.value = summary))

/** A finding that was not kept is no pass. */
export function observedResult(summary: RecordingSummary | undefined): string {
  if (!summary) return 'skipped'
  if (summary.violations > 0) return 'failed'
  if (summary.gaps + summary.droppedFindings > 0) return 'incomplete'
  return summary.checkedCalls > 0 ? 'passed' : 'skipped'
}
