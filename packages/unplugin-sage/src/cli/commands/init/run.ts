import { UsageError } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import { applyChanges, planBoundaries, planInit } from '@unplugin-sage/core/project/init'
import { fromWorkingFolder } from '../../../report/report.ts'
import { colorsFor } from '../../../report/text.ts'
import { createProgressLine } from '../../graph/progress.ts'
import { openProject } from '../../open-project.ts'
import { FAULTS_FOUND, PASSED, print, printFaults, statusOf } from '../../output.ts'
import { describeBoundaries } from './boundaries.ts'
import { describeChanges, describeOmissions, type InitSummary } from './changes.ts'
import { describeCheck, mentionBoundaries, nextSteps } from './next-steps.ts'
import { deferringSignals } from './signals.ts'

export interface InitFlags {
  boundaries?: boolean
  annotate?: boolean
  update?: boolean
  dryRun?: boolean
}

export async function runInit(folders: string[], flags: InitFlags): Promise<number> {
  const { annotate = false, update = false, dryRun = false } = flags
  if (flags.boundaries) refuseWithBoundaries(folders, flags)
  const before = await openProject(undefined, { purposes: ['model'] }).current()
  const showPath = (file: string): string => fromWorkingFolder(before.root, file) || '.'
  if (!flags.boundaries) refuseWrongMode(before, flags, showPath(before.modelFolder))
  if (!isUsable(before)) {
    printFaults(before)
    return statusOf(before)
  }

  const progress = createProgressLine(process.stderr)
  const purposes = ['model', 'graph'] as const
  const project = openProject(undefined, { purposes, cache: !dryRun, onProgress: progress.show })
  const indexed = await project.current().finally(progress.clear)
  const palette = colorsFor(process.stdout)
  const hadBoundaries = before.model.boundaries.size > 0
  if (flags.boundaries) {
    const plan = planBoundaries(indexed)
    const { change } = plan
    if (change && !dryRun) await deferringSignals(() => applyChanges(before.root, [change]))
    const paragraphs = describeBoundaries({ plan, dryRun, hadBoundaries, showPath, palette })
    await print(`${paragraphs.join('\n\n')}\n`)
    return PASSED
  }

  const plan = await planInit(indexed, { cwd: process.cwd(), folders, update })
  const changes = [
    ...plan.modelChanges,
    ...(plan.settingsChange ? [plan.settingsChange] : []),
    ...(annotate ? plan.sourceChanges : []),
  ]
  if (!dryRun) await deferringSignals(() => applyChanges(before.root, changes))

  const modelFolder = showPath(before.modelFolder)
  const summary: InitSummary = { plan, folders, annotate, dryRun, modelFolder, showPath, palette }
  await printParagraphs([...describeChanges(summary), ...describeOmissions(summary)])

  // Code that still lacks its annotations would fail for that alone, which the next step says.
  const isCheckable =
    !dryRun && plan.kind !== 'starter' && (annotate || plan.sourceChanges.length === 0)
  const after = isCheckable ? await openProject(undefined).current() : undefined
  if (after) await printParagraphs(describeCheck(after, palette))
  const isFirst = plan.kind === 'draft' && !hadBoundaries
  if (isFirst) await printParagraphs([mentionBoundaries(summary)])
  await print(`${nextSteps(summary, after).join('\n\n')}\n`)

  if (plan.draft.refusals.length > 0) return FAULTS_FOUND
  return after ? statusOf(after) : PASSED
}

function printParagraphs(paragraphs: readonly string[]): Promise<void> {
  return print(paragraphs.map((paragraph) => `${paragraph}\n\n`).join(''))
}

/** Files of boundaries do not count: a draft of crates goes beside them. */
const hasCrates = ({ model }: Snapshot): boolean => model.modules.length > 0

function refuseWithBoundaries(folders: readonly string[], { annotate, update }: InitFlags): void {
  if (annotate) {
    throw new UsageError(
      '`--annotate` does not go with `--boundaries`, which need no annotations',
      'for envelopes too, run `sage init --annotate` afterwards',
    )
  }
  if (update) {
    throw new UsageError(
      '`--update` does not go with `--boundaries`, which never changes a file',
      '`sage init --boundaries` alone writes the rules that the model lacks to a new file',
    )
  }
  if (folders.length > 0) {
    throw new UsageError(
      '`--boundaries` takes no folders, since it reads the whole project',
      'leave code out with the `include` and `exclude` settings',
    )
  }
}

function refuseWrongMode(
  snapshot: Snapshot,
  { annotate, update }: InitFlags,
  folder: string,
): void {
  if (hasCrates(snapshot) && !annotate && !update) {
    throw new UsageError(
      `there is already a model in ${folder}, and \`init\` never overwrites one`,
      '`sage init --update` adds what is new in the code, `sage init --annotate` ties the code to it, and `sage init --boundaries` adds boundaries',
    )
  }
  if (!hasCrates(snapshot) && update && isUsable(snapshot)) {
    if (snapshot.model.sources.size > 0) {
      throw new UsageError(
        `the model in ${folder} has only boundaries, which need no update`,
        '`sage init --boundaries` looks for more of them, and `sage init --annotate` drafts envelopes beside them',
      )
    }
    throw new UsageError('there is no model to update', 'draft one with `sage init --annotate`')
  }
}

/** That there is no model yet is no fault here. */
function isUsable(snapshot: Snapshot): boolean {
  if (snapshot.model.sources.size > 0) return snapshot.results.model === 'passed'
  return snapshot.diagnostics.every(({ code }) => code === 'project.model')
}
