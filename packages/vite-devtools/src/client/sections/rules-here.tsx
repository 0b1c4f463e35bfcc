import type { VNode } from 'preact'
import { RuleRows } from '../rules/rule-rows.tsx'
import { rulesOf } from '../state/rules.ts'
import { Section } from '../ui/blocks.tsx'
import type { SectionProps } from './props.ts'

export function RulesHere({ unit }: SectionProps): VNode | null {
  const rules = rulesOf(unit.id)
  if (rules.length === 0) return null
  return (
    <Section title="Rules" count={rules.length}>
      <RuleRows rules={rules} />
    </Section>
  )
}
