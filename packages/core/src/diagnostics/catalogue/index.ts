import { codeRules } from './code.ts'
import { evidenceRules } from './evidence.ts'
import { languageRules } from './language.ts'
import { observedRules } from './observed.ts'
import { projectRules } from './project.ts'
import type { Rule } from './rule.ts'
import { boundaryRules } from './boundaries.ts'

export type { Level, Rule } from './rule.ts'

const rules = {
  ...languageRules,
  ...boundaryRules,
  ...codeRules,
  ...observedRules,
  ...evidenceRules,
  ...projectRules,
}

export type Code = keyof typeof rules

/** Every diagnostic code. `docs/diagnostics.md` is written from it. */
export const catalogue: Readonly<Record<Code, Rule>> = rules

export function isCode(name: string): name is Code {
  return Object.hasOwn(catalogue, name)
}

export function preventsChecking(code: Code): boolean {
  return Object.hasOwn(projectRules, code)
}
