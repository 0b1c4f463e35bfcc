import { UsageError } from '@unplugin-sage/core/diagnostics'
import type { Snapshot } from '@unplugin-sage/core/project'
import { applyChanges, planInit } from '@unplugin-sage/core/project/init'
import { fromWorkingFolder } from '../../../report/report.ts'
import { colorsFor } from '../../../report/text.ts'
import { createProgressLine } from '../../graph/progress.ts'
import { openProject } from '../../open-project.ts'
import { FAULTS_FOUND, PASSED, print, printFaults, statusOf } from '../../output.ts'
import { describeChanges, describeOmissions, type InitSummary } from './changes.ts'
import { describeCheck, nextSteps } from './next-steps.ts'
import { deferringSignals } from './signals.ts'

export interface InitFlags {
  annotate?: boolean
  update?: boolean
  dryRun?: boolean
}

export async function runInit(folders: string[], flags: InitFlags): Promise<number> {
  const { annotate = false, update = false, dryRun = false } = flags
  const before = await openProject(undefined, { purposes: ['model'] }).current()
  const showPath = (file: string): string => fromWorkingFolder(before.root, file) || '.'
  refuseWrongMode(before, flags, showPath(before.modelFolder))
  if (!isUsable(before)) {
    printFaults(before)
    return statusOf(before)
  }

  const progress = createProgressLine(process.stderr)
  const purposes = ['model', 'graph'] as const
  const project = openProject(undefined, { purposes, cache: !dryRun, onProgress: progress.show })
  const indexed = await project.current().finally(progress.clear)
  const plan = await planInit(indexed, { cwd: process.cwd(), folders, update })
  const changes = [
    ...plan.modelChanges,
    ...(plan.settingsChange ? [plan.settingsChange] : []),
    ...(annotate ? plan.sourceChanges : []),
  ]
  if (!dryRun) await deferringSignals(() => applyChanges(before.root, changes))

  const palette = colorsFor(process.stdout)
  const modelFolder = showPath(before.modelFolder)
  const summary: InitSummary = { plan, folders, annotate, dryRun, modelFolder, showPath, palette }
  await printParagraphs([...describeChanges(summary), ...describeOmissions(summary)])

  // Code that still lacks its annotations would fail for that alone, which the next step says.
  const isCheckable =
    !dryRun && plan.kind !== 'starter' && (annotate || plan.sourceChanges.length === 0)
  const after = isCheckable ? await openProject(undefined).current() : undefined
  if (after) await printParagraphs(describeCheck(after, palette))
  await print(`${nextSteps(summary, after).join('\n\n')}\n`)

  if (plan.draft.refusals.length > 0) return FAULTS_FOUND
  return after ? statusOf(after) : PASSED
}

function printParagraphs(paragraphs: readonly string[]): Promise<void> {
  return print(paragraphs.map((paragraph) => `${paragraph}\n\n`).join(''))
}

const hasModel = ({ model }: Snapshot): boolean => model.sources.size > 0

function refuseWrongMode(
  snapshot: Snapshot,
  { annotate, update }: InitFlags,
  folder: string,
): void {
  if (hasModel(snapshot) && !annotate && !update) {
    throw new UsageError(
      `there is already a model in ${folder}, and \`init\` never overwrites one`,
      '`sage init --update` adds what is new in the code, and `sage init --annotate` ties the code to it',
    )
  }
  if (!hasModel(snapshot) && update && isUsable(snapshot)) {
    throw new UsageError('there is no model to update', 'draft one with `sage init --annotate`')
  }
}

/** That there is no model yet is no fault here. */
function isUsable(snapshot: Snapshot): boolean {
  if (hasModel(snapshot)) return snapshot.results.model === 'passed'
  return snapshot.diagnostics.every(({ code }) => code === 'project.model')
}
