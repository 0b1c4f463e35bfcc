import { plural } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import type { ShownEntry, ShownRule } from '../../shared/rules.ts'
import { ruleHref } from '../state/rules.ts'
import { Rows } from '../ui/blocks.tsx'
import { summaryOf } from '../ui/markdown.ts'
import { EntryTag, ReviewTag, RuleTag } from './status.tsx'

export function RuleRows({ rules }: { rules: readonly ShownRule[] }): VNode {
  return (
    <Rows class="rows rule-rows" items={rules} first={150}>
      {(rule) => <RuleRow rule={rule} />}
    </Rows>
  )
}

function RuleRow({ rule }: { rule: ShownRule }): VNode {
  const { name, text, status, implementations, tests, review } = rule
  return (
    <>
      <RuleTag status={status} />
      <div>
        <div class="rule-name">
          <a href={ruleHref(rule)}>{name}</a>
          <ReviewTag review={review} />
          {status !== 'unchecked' && (
            <span class="dim">
              {countOf(implementations, 'implementation')} · {countOf(tests, 'test')}
            </span>
          )}
        </div>
        <p class="summary">{summaryOf(text)}</p>
        <Admissions kind="Implementation" entries={implementations} />
        <Admissions kind="Test" entries={tests} />
      </div>
    </>
  )
}

function countOf(entries: readonly ShownEntry[], noun: string): string {
  return plural(entries.filter(({ status }) => status === 'present').length, noun)
}

/** A TODO, an N/A or a skipped test stays in sight, whatever else the rule has. */
function Admissions({ kind, entries }: { kind: string; entries: readonly ShownEntry[] }): VNode {
  return (
    <>
      {entries
        .filter(({ status }) => status !== 'present')
        .map((entry, at) => (
          <p key={at} class="admission">
            <span class="dim">{kind}</span> <EntryTag entry={entry} /> {entry.reason ?? entry.title}
          </p>
        ))}
    </>
  )
}
