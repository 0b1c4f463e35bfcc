import { plural, type Severity } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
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
  const present = SEVERITIES.filter((severity) => countOf([severity]) > 0)
  const chosen = present.find((severity) => severity === param('severity'))
  const wanted = chosen ? [chosen] : present
  const problems = project.value!.problems.filter(({ severity }) => wanted.includes(severity))
  const unlisted = countOf(wanted) - problems.length

  const observed = observedFindings()
  const options = [undefined, ...present].map((severity) => ({
    text: severity ? plural(countOf([severity]), severity) : 'All',
    href: hrefWith({ severity }),
    isChosen: severity === chosen,
  }))
  return (
    <article class="page">
      <header class="page-header">
        <h1>Problems</h1>
        {present.length > 1 && <Choice label="Severity" options={options} />}
        <Results />
      </header>
      {observed && (
        <p>
          The running app has <a href={viewHref('trace')}>{observed}</a>.
        </p>
      )}
      {problems.length > 0 && <ProblemList problems={problems} />}
      {problems.length === 0 && !observed && (
        <Empty icon="passed" title="No problems">
          <p>Every check that ran has passed.</p>
        </Empty>
      )}
      {unlisted > 0 && (
        <p class="dim">
          <code>sage check</code> lists {formatCount(unlisted)} more.
        </p>
      )}
    </article>
  )
}
