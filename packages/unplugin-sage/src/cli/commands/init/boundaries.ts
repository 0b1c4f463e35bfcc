/** What `sage init --boundaries` did, or would do, and how to go on. Each text is one paragraph. */
import { plural } from '@unplugin-sage/core/diagnostics'
import type { DraftedBoundary } from '@unplugin-sage/core/draft'
import type { BoundariesPlan } from '@unplugin-sage/core/project/init'
import type { Colors } from '../../../report/text.ts'
import { list } from './changes.ts'
import { COMMAND } from './next-steps.ts'

export interface BoundariesSummary {
  readonly plan: BoundariesPlan
  readonly dryRun: boolean
  readonly hadBoundaries: boolean
  readonly showPath: (file: string) => string
  readonly palette: Colors
}

export function describeBoundaries(summary: BoundariesSummary): string[] {
  const { plan, dryRun, showPath, palette } = summary
  const { draft, change } = plan
  if (!change) return [describeNothing(summary), ...describeNearlyHeld(summary)]

  const file = showPath(change.file)
  const count = plural(draft.held.length, 'boundary', 'boundaries')
  const width = Math.max(...draft.held.map(({ name }) => name.length))
  const written = list(
    `${palette.bold(dryRun ? 'Would write' : 'Wrote')} ${file}, with ${count} that the code keeps today:`,
    draft.held.map(({ name, prose }) => `${name.padEnd(width)}  ${palette.dim(prose)}`),
  )
  const paragraphs = [written, ...describeNearlyHeld(summary), ...describeGaps(summary)]
  return dryRun
    ? [
        `${palette.dim(`// ${file}`)}\n${change.after.trimEnd()}`,
        ...paragraphs,
        'Nothing was written.',
      ]
    : [...paragraphs, describeNextSteps(summary)]
}

function describeNothing({ hadBoundaries, palette }: BoundariesSummary): string {
  if (hadBoundaries) return 'Found no rule to add to those of the model, so nothing was written.'
  return `Found no rule that the code suggests and keeps, so nothing was written.
Run this again when it has grown, or write a first boundary in a .sage file of the model's folder:
  ${palette.cyan('boundary no_cycles { """No file depends on itself.""" acyclic all; }')}`
}

function describeNearlyHeld({ plan, showPath, palette }: BoundariesSummary): string[] {
  const { nearlyHeld } = plan.draft
  if (nearlyHeld.length === 0) return []

  const linesOf = ({ name, clauses, breaches }: DraftedBoundary): string[] => [
    `${name}: ${palette.cyan(clauses.map((clause) => `${clause};`).join(' '))}`,
    ...breaches.map(({ file, line, deed }) => `  ${showPath(file)}:${line} ${deed}`),
  ]
  const count = `${plural(nearlyHeld.length, 'rule')} almost ${nearlyHeld.length === 1 ? 'holds' : 'hold'}`
  const where = plan.change ? ', commented out at the end of the file' : ''
  return [list(`${palette.yellow(count)}${where}:`, nearlyHeld.flatMap(linesOf))]
}

function describeGaps({ plan: { gaps }, palette }: BoundariesSummary): string[] {
  if (gaps === 0) return []
  return [
    `The check will report ${palette.yellow(plural(gaps, 'gap'))}, for imports that it cannot follow or files that it cannot read.\nGaps fail it only under \`--strict\`.`,
  ]
}

function describeNextSteps({ plan, palette }: BoundariesSummary): string {
  const run = (words: string): string => palette.cyan(`${COMMAND} ${words}`)
  const take = `To take a rule that almost holds, uncomment it. Then mend its breaches, or accept them\n  for now with ${run('check --update-baseline')}.`
  const steps = [
    'Read the file. Delete what holds only by chance, and put your own reasons in the prose.',
    ...(plan.draft.nearlyHeld.length > 0 ? [take] : []),
    `Check the code with ${run('check')}, or in every build with the plugin.`,
  ]
  return [palette.bold('Next'), ...steps.map((step) => `- ${step}`)].join('\n')
}
