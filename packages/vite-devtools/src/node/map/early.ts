/** Checks that follow calls can take seconds. The map gets an edit's imports before they begin. */
import type { Snapshot } from '@unplugin-sage/core/project'
import { follow } from '../channels/follow.ts'
import { type Channel, type Host, shownFiles } from '../host.ts'
import { describeOutline } from './files.ts'

/** Nothing is sent until a page has asked for the map. */
export const hostsWithMap = new WeakSet<Host>()

export function earlyMapChannel(host: Host): Channel {
  return {
    open(send, signal) {
      let latest: Snapshot | undefined
      const stop = host.project.subscribeToGraph((graph) => {
        if (!latest?.graph || !hostsWithMap.has(host)) return
        send('earlyMap', describeOutline(latest, graph, shownFiles(host, latest)))
      })
      if (signal.aborted) stop()
      else signal.addEventListener('abort', stop)
      return follow(host.project, signal, (snapshot) => (latest = snapshot))
    },
  }
}
