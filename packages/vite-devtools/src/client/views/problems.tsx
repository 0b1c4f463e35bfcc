import { plural, type Severity } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { Excused } from '../problems/excused.tsx'
import { ProblemList } from '../problems/problem.tsx'
import { Results } from '../problems/results.tsx'
import { project } from '../state/project.ts'
import { recording } from '../state/recording.ts'
import { hrefWith, param, viewHref } from '../state/router.ts'
import { Choice, Empty, formatCount } from '../ui/blocks.tsx'

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'gap']

function countOf(severities: readonly Severity[]): number {
  return severities.reduce((sum, severity) => sum + (project.value?.counts[severity] ?? 0), 0)
}

export function ProblemCount(): VNode | null {
  const worst = SEVERITIES.find((severity) => countOf([severity]) > 0)
  return worst ? <span class={`badge ${worst}`}>{formatCount(countOf(SEVERITIES))}</span> : null
}

/** Empty if there are none. */
function observedFindings(): string {
  const { violations = 0, gaps = 0 } = recording.value ?? {}
  const counts = [
    violations > 0 && plural(violations, 'violation'),
    gaps > 0 && plural(gaps, 'gap'),
  ]
  return counts.filter(Boolean).join(' and ')
}

export function ProblemsView(): VNode {
  const { excused, problems: all } = project.value!
  const chosen = [...SEVERITIES, 'excused' as const].find((one) => one === param('severity'))
  const wanted = SEVERITIES.filter((severity) => !chosen || severity === chosen)
  const problems = all.filter(({ severity }) => wanted.includes(severity))
  const unlisted = countOf(wanted) - problems.length
  const showsExcused = excused.total > 0 && (!chosen || chosen === 'excused')

  const observed = observedFindings()
  const outdated = recording.value?.outdated ?? 0
  const groups = [
    ...SEVERITIES.map((key) => ({ key, count: countOf([key]), text: plural(countOf([key]), key) })),
    { key: 'excused', count: excused.total, text: `${formatCount(excused.total)} excused` },
  ].filter(({ key, count }) => count > 0 || key === chosen)
  const options = [undefined, ...groups].map((group) => ({
    text: group?.text ?? 'All',
    href: hrefWith({ severity: group?.key }),
    isChosen: group?.key === chosen,
  }))
  return (
    <article class="page">
      <header class="page-header">
        <h1>Problems</h1>
        {(groups.length > 1 || chosen) && <Choice label="Severity" options={options} />}
        <Results />
      </header>
      {observed && (
        <p>
          The running app has <a href={viewHref('trace')}>{observed}</a>.
        </p>
      )}
      {outdated > 0 && (
        <p class="dim">
          Before its code was last edited, the app had{' '}
          <a href={viewHref('trace')}>{plural(outdated, 'finding')}</a> that it has not had since.
        </p>
      )}
      {problems.length > 0 && <ProblemList problems={problems} />}
      {problems.length === 0 && !showsExcused && chosen && <p class="dim">There are none.</p>}
      {problems.length === 0 && !showsExcused && !chosen && !observed && (
        <Empty icon="passed" title="No problems">
          <p>Every check that ran has passed.</p>
        </Empty>
      )}
      {unlisted > 0 && (
        <p class="dim">
          <code>sage check</code> lists {formatCount(unlisted)} more.
        </p>
      )}
      {showsExcused && <Excused {...excused} />}
    </article>
  )
}
