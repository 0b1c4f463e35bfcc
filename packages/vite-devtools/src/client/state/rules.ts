import { computed, signal } from '@preact/signals'
import { addTo } from '@unplugin-sage/core/util'
import type { RulesMessage, ShownRule } from '../../shared/rules.ts'
import { listen } from './connection.ts'
import { viewHref } from './router.ts'

/** `undefined` until the rules have been checked. */
export const evidence = signal<RulesMessage>()
listen('rules', (message) => (evidence.value = message))

export const rulesByName = computed(
  () => new Map(evidence.value?.rules.map((rule) => [rule.name, rule])),
)

const rulesByUnit = computed(() => {
  const groups = new Map<string | undefined, ShownRule[]>()
  for (const rule of evidence.value?.rules ?? []) addTo(groups, rule.unit, rule)
  return groups
})

/** Books link to this route. */
export function ruleHref({ name }: ShownRule): string {
  return viewHref('rules', { name })
}

/** The rules that stand in the prose of the unit with this id. */
export function rulesOf(unit: string): readonly ShownRule[] {
  return rulesByUnit.value.get(unit) ?? []
}

/** The rules of one file share a prefix, so the shortest name that ends so is the anchor's. */
export function ruleAtAnchor(unit: string, localName: string): ShownRule | undefined {
  return rulesOf(unit)
    .filter(({ name }) => `.${name}`.endsWith(`.${localName}`))
    .sort((a, b) => a.name.length - b.name.length)[0]
}
