import { once } from 'node:events'
import { couldNotRun } from '@unplugin-sage/core/project'
import { type Format, formatReport } from '../report/formats.ts'
import type { Report } from '../report/report.ts'
import { colorsFor } from '../report/text.ts'

export const PASSED = 0
export const FAULTS_FOUND = 1
export const COULD_NOT_RUN = 2

export function statusOf(report: Pick<Report, 'diagnostics' | 'failures'>): number {
  if (couldNotRun(report)) return COULD_NOT_RUN
  return report.failures.length > 0 ? FAULTS_FOUND : PASSED
}

/** Waits for a slow reader, so that a large output is never held in memory at once. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain')
}

/** Prints to standard output, unless it is text that says why the command could not run. */
export async function printReport(report: Report, format: Format, extras?: object): Promise<void> {
  if (format === 'text' && couldNotRun(report)) return printFaults(report)
  const text = formatReport(report, format, colorsFor(process.stdout), extras)
  if (text) await print(format === 'text' ? `${text}\n\n` : `${text}\n`)
}

/** For commands whose standard output is something else than diagnostics. */
export function printFaults(report: Report): void {
  process.stderr.write(`${formatReport(report, 'text', colorsFor(process.stderr))}\n`)
}
