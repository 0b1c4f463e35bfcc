/** The JavaScript that gives parts and boundaries as data. It imports nothing. */
import { boundaryData, partData } from '@unplugin-sage/core/model'
import type { BoundaryData, Model, PartData } from '@unplugin-sage/core/model'
import { cached, groupBy } from '@unplugin-sage/core/util'
import { Code, FREEZE_HELPER, frozen, table } from './literals.ts'

export type RuleData = BoundaryData | PartData

/** The parts, then the boundaries. */
export const rulesOf = cached(({ parts, boundaries }: Model): RuleData[] => [
  ...[...parts.values()].map(partData),
  ...[...boundaries.values()].map(boundaryData),
])

export const rulesByFile = cached((model: Model) => groupBy(rulesOf(model), ({ file }) => file))

/** The tables that hold them by name. */
export const TABLES = [
  { name: 'boundaries', kind: 'boundary' },
  { name: 'parts', kind: 'part' },
] as const

/** A part and a boundary may share a name, and either may be a reserved word. */
export const ruleVariable = ({ kind, name }: RuleData): string => `$${kind}_${name}`

/** Declares a variable for each, and exports the tables. It needs `FREEZE_HELPER`. */
export function writeRules(rules: readonly RuleData[]): string {
  const constants = rules.map((rule) => `const ${ruleVariable(rule)} = ${frozen(rule)};\n`)
  const tables = TABLES.map(({ name, kind }) => {
    const own = rules.filter((rule) => rule.kind === kind)
    const byName = table(own.map((rule) => [rule.name, ruleVariable(rule)]))
    return `export const ${name} = ${frozen(byName)};\n`
  })
  return [...constants, ...tables].join('')
}

/** A name that is taken, by a table or by a boundary, is reached through its table alone. */
export function ruleExportList(rules: readonly RuleData[]): string {
  const variables = new Map(rules.map((rule) => [rule.name, ruleVariable(rule)]))
  for (const { name } of TABLES) variables.delete(name)
  variables.set('default', '$$module')
  return `export { ${[...variables].map(([name, variable]) => `${variable} as ${name}`).join(', ')} };`
}

/** The module that stands for one file of them. */
export function generateBoundariesModule(rules: readonly RuleData[]): string {
  const whole = frozen(Object.fromEntries(TABLES.map(({ name }) => [name, new Code(name)])))
  return `${FREEZE_HELPER}${writeRules(rules)}const $$module = ${whole};\n${ruleExportList(rules)}\n`
}
