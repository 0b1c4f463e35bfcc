import { signal } from '@preact/signals'
import { plural } from '@unplugin-sage/core/diagnostics'
import type { VNode } from 'preact'
import type { RulesMessage, ShownRule } from '../../shared/rules.ts'
import { RulePage } from '../rules/rule-page.tsx'
import { RuleRows } from '../rules/rule-rows.tsx'
import { RULE_LOOKS } from '../rules/status.tsx'
import { hrefWith, param, viewHref } from '../state/router.ts'
import { evidence, rulesByName } from '../state/rules.ts'
import { Choice, Empty, formatCount } from '../ui/blocks.tsx'
import { Icon } from '../ui/icon.tsx'

/** It outlives a visit to one of the rules. */
const filter = signal('')

export function RulesView(): VNode {
  const name = param('name')
  if (!evidence.value) {
    return (
      <Empty icon="rule" title="No rules to show yet">
        <p>They are read once the model is valid.</p>
      </Empty>
    )
  }
  if (name === undefined) return <RuleIndex {...evidence.value} />

  const rule = rulesByName.value.get(name)
  if (rule) return <RulePage rule={rule} />
  return (
    <Empty icon="search" title={`There is no rule ${name}`}>
      <p>
        It may have been renamed or removed. <a href={viewHref('rules')}>See all rules</a>
      </p>
    </Empty>
  )
}

function RuleIndex({ rules, withheld }: RulesMessage): VNode {
  if (rules.length + withheld === 0) return <NoRules />

  const wanted = param('status') || undefined
  const groups = Object.entries(RULE_LOOKS)
    .map(([status, [label]]) => ({
      status,
      label,
      of: rules.filter((one) => one.status === status),
    }))
    .filter(({ status, of }) => of.length > 0 || status === wanted)
  const chosen = groups.find(({ status }) => status === wanted)
  const listed = (wanted ? (chosen?.of ?? []) : rules).filter(matchesFilter)
  const whyNone = wanted && !chosen ? `There is no status ${wanted}.` : 'No rule matches.'
  const options = [undefined, ...groups].map((group) => ({
    text: group ? `${formatCount(group.of.length)} ${group.label}` : 'All',
    href: hrefWith({ status: group?.status }),
    isChosen: group?.status === wanted,
  }))

  return (
    <article class="page">
      <header class="page-header">
        <h1>Rules</h1>
        <Choice label="Status" options={options} />
        <label class="field rule-filter">
          <Icon name="search" />
          <input
            aria-label="Filter the rules"
            placeholder="Filter the rules"
            value={filter.value}
            onInput={({ currentTarget }) => (filter.value = currentTarget.value)}
          />
        </label>
      </header>
      {listed.length > 0 ? <RuleRows rules={listed} /> : <p class="dim">{whyNone}</p>}
      {withheld > 0 && (
        <p class="dim">Not shown: {plural(withheld, 'rule')} in files that may not be served.</p>
      )}
    </article>
  )
}

function matchesFilter({ name, text }: ShownRule): boolean {
  const haystack = `${name} ${text}`.toLowerCase()
  return filter.value
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word))
}

function NoRules(): VNode {
  return (
    <Empty icon="rule" title="No written rules">
      <p>
        Open a paragraph of prose with <code>{'{anchor}`some.name`'}</code> to make it a rule that
        code and tests can point at.
      </p>
    </Empty>
  )
}
