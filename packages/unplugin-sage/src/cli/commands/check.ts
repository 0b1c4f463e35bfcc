import { couldNotRun } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { FORMATS, parseFormat } from '../../report/formats.ts'
import { summarize } from '../../report/summary.ts'
import { colorsFor } from '../../report/text.ts'
import { openProject } from '../open-project.ts'
import { print, printReport, statusOf } from '../output.ts'

interface Flags {
  format: unknown
  strict?: boolean
}

export function registerCheck(cli: CAC): void {
  cli
    .command('check [model]', 'Run every static check')
    .option('--format <format>', FORMATS.join(', '), { default: 'text' })
    .option('--strict', 'Fail on gaps and warnings too')
    .action(check)
}

async function check(model: string | undefined, flags: Flags): Promise<number> {
  const format = parseFormat(flags.format, FORMATS)
  const snapshot = await openProject(model, { settings: { strict: flags.strict } }).current()

  await printReport(snapshot, format)
  if (format === 'text' && !couldNotRun(snapshot)) {
    await print(`${summarize(snapshot, colorsFor(process.stdout))}\n`)
  }
  return statusOf(snapshot)
}
