import { plural } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import { hasOnlyBoundaries } from '../state/boundaries.ts'
import { project } from '../state/project.ts'
import { observedResult, recording } from '../state/recording.ts'
import { viewHref } from '../state/router.ts'
import { Icon, type IconName } from '../ui/icon.tsx'

const ICONS: Record<string, IconName> = { passed: 'passed', failed: 'error', incomplete: 'gap' }

/** The separate answers of the checks. */
export function Results(): VNode {
  const results = { ...project.value!.results, observed: observedResult(recording.value) }
  const shown = Object.entries(results).filter(
    ([check, result]) => !hasOnlyBoundaries.value || check === 'boundaries' || result !== 'skipped',
  )
  const excused = project.value!.excused.total
  return (
    <ul class="results" aria-label="Checks">
      {excused > 0 && (
        <li class="warning" title="The baseline excuses them, so the checks pass in spite of them">
          <Icon name="warning" />
          <a href={viewHref('problems', { severity: 'excused' })}>
            {plural(excused, 'excused fault')}
          </a>
        </li>
      )}
      {shown.map(([check, result]) => (
        <li key={check} class={result} title={`${check}: ${result}`}>
          <Icon name={ICONS[result] ?? 'skipped'} />
          {check}
          <span class={result === 'passed' ? 'unseen' : 'outcome'}> {result}</span>
        </li>
      ))}
    </ul>
  )
}
