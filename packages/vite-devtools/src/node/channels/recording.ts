import type { RecordingState } from '@unplugin-sage/core/observe'
import type { RecordingSummary } from '../../shared/protocol.ts'
import type { Channel, Host } from '../host.ts'

const PAUSE_MS = 200

/** Says that the running app made calls. Only a page that shows them asks for the calls. */
export function recordingChannel({ project, recording }: Host): Channel {
  return {
    async open(send, signal) {
      // A page draws nothing before it has the project.
      await project.current()
      if (!recording || signal.aborted) return

      let timer: NodeJS.Timeout | undefined
      const report = (): void => {
        timer = undefined
        send('recording', summaryOf(recording.current()))
      }
      const stop = recording.subscribe(() => (timer ??= setTimeout(report, PAUSE_MS)))
      signal.addEventListener('abort', () => {
        stop()
        clearTimeout(timer)
      })
      report()
    },
  }
}

function summaryOf({ findings, checkedCalls, droppedFindings }: RecordingState): RecordingSummary {
  const current = findings.filter(({ isOutdated }) => !isOutdated)
  const violations = current.filter(({ severity }) => severity === 'error').length
  const outdated = findings.length - current.length
  return { checkedCalls, violations, gaps: current.length - violations, droppedFindings, outdated }
}
