import { didYouMean, plural, UsageError } from '@unplugin-sage/core/diagnostics'
import { nearestRule, type WrittenRule } from '@unplugin-sage/core/evidence'
import { couldNotRun, recordReview, type Snapshot, startReview } from '@unplugin-sage/core/project'
import type { CAC } from 'cac'
import { fromWorkingFolder } from '../../../report/report.ts'
import { withValidModel } from '../../open-project.ts'
import { COULD_NOT_RUN, PASSED, print, printFaults } from '../../output.ts'
import { readReport } from './report-input.ts'

const USAGE = 'run `sage review start RULE`, and then `sage review record RULE REPORT`'

export function registerReview(cli: CAC): void {
  cli
    .command('review <step> <rule> [report]', 'Start or record the review of a written rule')
    .option('--reviewer <name>', "Who reviewed it (default: git's user.name)")
    .option('--edit <text>', 'An edit that the reviewer asks for; repeat it for each')
    .option('--model <folder>', "The model's folder")
    .example('  $ sage review start cart.total')
    .example('  $ sage review record cart.total report.md --edit "Test an empty cart"')
    .action((step: string, rule: string, report: string | undefined) =>
      review(step, rule, report, cli.rawArgs),
    )
}

function review(
  step: string,
  name: string,
  reportFile: string | undefined,
  args: readonly string[],
): Promise<number> {
  const reviewer = valuesOf('--reviewer', args).at(-1)
  const edits = valuesOf('--edit', args)
  if (step !== 'start' && step !== 'record') {
    throw new UsageError(`there is no step \`${step}\``, USAGE)
  }
  if (step === 'record' && reportFile === undefined) {
    throw new UsageError('`sage review record` needs the file that holds the report', USAGE)
  }
  if (step === 'start' && (reportFile ?? reviewer ?? edits.at(0)) !== undefined) {
    throw new UsageError('`sage review start` takes no report, reviewer or edit', USAGE)
  }

  return withValidModel(valuesOf('--model', args).at(-1), async (snapshot) => {
    if (couldNotRun(snapshot)) {
      printFaults(snapshot)
      return COULD_NOT_RUN
    }
    const rule = findRule(snapshot, name)
    if (reportFile === undefined) return start(snapshot.root, rule)

    const report = await readReport(reportFile, reviewer, edits)
    const file = fromWorkingFolder(snapshot.root, await recordReview(snapshot.root, rule, report))
    const verdict = edits.length > 0 ? `asks for ${plural(edits.length, 'edit')} to` : 'approves'
    await print(`Recorded in ${file}: ${report.reviewer} ${verdict} \`${name}\`.\n`)
    return PASSED
  })
}

/** Standard output is exactly the saved text, so that it can be piped to a reviewer. */
async function start(root: string, rule: WrittenRule): Promise<number> {
  const { folder, packet } = await startReview(root, rule)
  await print(packet)
  const next = `sage review record ${rule.name} REPORT`
  process.stderr.write(`\nSaved in ${fromWorkingFolder(root, folder)}. Finish with \`${next}\`.\n`)
  return PASSED
}

function findRule({ evidence }: Snapshot, name: string): WrittenRule {
  const rules = evidence?.rules ?? []
  const rule = rules.find((one) => one.name === name)
  if (rule) return rule

  const names = rules.map((one) => one.name)
  const help = didYouMean(nearestRule(name, names), '`sage check --format json` lists the rules')
  throw new UsageError(`there is no written rule \`${name}\``, help)
}

/** As they were typed. The argument parser would turn `007` into 7, and an empty text into 0. */
function valuesOf(flag: string, args: readonly string[]): string[] {
  const values = args.flatMap((arg, at) => {
    if (arg === flag) return args[at + 1] ?? ''
    return arg.startsWith(`${flag}=`) ? arg.slice(flag.length + 1) : []
  })
  if (values.some((value) => value.trim() === '')) throw new UsageError(`\`${flag}\` needs a value`)
  return values
}
