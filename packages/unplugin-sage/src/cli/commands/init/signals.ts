import { setImmediate } from 'node:timers/promises'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/** A signal that would end the process during `work` ends it once `work` is over. */
export async function deferringSignals(work: () => Promise<void>): Promise<void> {
  let received: NodeJS.Signals | undefined
  const defer = (signal: NodeJS.Signals): void => void (received ??= signal)
  for (const signal of SIGNALS) process.on(signal, defer)

  try {
    await work()
  } finally {
    // Node delivers a signal only when its loop next polls, which may be two turns away.
    await setImmediate()
    await setImmediate()
    for (const signal of SIGNALS) process.off(signal, defer)
    if (received) process.kill(process.pid, received)
  }
}
