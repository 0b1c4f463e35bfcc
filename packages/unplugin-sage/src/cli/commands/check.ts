import { BASELINE_FILE } from '@unplugin-sage/core/check'
import { plural } from '@unplugin-sage/core/diagnostics'
import { couldNotRun, writeBaseline } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { FORMATS, parseFormat } from '../../report/formats.ts'
import { summarize } from '../../report/summary.ts'
import { colorsFor } from '../../report/text.ts'
import { openProject } from '../open-project.ts'
import { print, printReport, statusOf } from '../output.ts'

interface Flags {
  format: unknown
  strict?: boolean
  updateBaseline?: boolean
}

export function registerCheck(cli: CAC): void {
  cli
    .command('check [model]', 'Run every static check')
    .option('--format <format>', FORMATS.join(', '), { default: 'text' })
    .option('--strict', 'Fail on gaps and warnings too')
    .option(
      '--update-baseline',
      'Accept the faults that the code has now, and fail only on new ones',
    )
    .action(check)
}

async function check(model: string | undefined, flags: Flags): Promise<number> {
  const format = parseFormat(flags.format, FORMATS)
  const project = openProject(model, { settings: { strict: flags.strict } })
  let snapshot = await project.current()

  if (flags.updateBaseline && snapshot.results.model === 'passed' && !couldNotRun(snapshot)) {
    const count = await writeBaseline(snapshot)
    if (format === 'text') await print(`${BASELINE_FILE} now lists ${plural(count, 'fault')}.\n\n`)
    snapshot = await project.update([])
  }

  const rules = snapshot.evidence?.rules.map(({ name }) => name)
  await printReport(snapshot, format, { coverage: snapshot.code?.coverage, rules })
  if (format === 'text' && !couldNotRun(snapshot)) {
    await print(`${summarize(snapshot, colorsFor(process.stdout))}\n`)
  }
  return statusOf(snapshot)
}
