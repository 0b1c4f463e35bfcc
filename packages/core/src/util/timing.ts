import { createDebug } from 'obug'

const log = createDebug('sage:time')

/** Under `DEBUG=sage:*`, prints how long `work` takes, until its promise settles if it gives one. */
export function timed<Result>(label: string, work: () => Result): Result {
  if (!log.enabled) return work()

  const start = performance.now()
  const report = (): void =>
    log('%s ms  %s', (performance.now() - start).toFixed(1).padStart(8), label)
  const result = work()
  if (result instanceof Promise) result.then(report, report)
  else report()
  return result
}
