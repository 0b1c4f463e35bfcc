import type { Rule } from './rule.ts'

/** Faults that keep the checks from running at all. */
export const projectRules = {
  'project.model': { reason: 'A project has a folder of `.sage` files.' },
  'project.settings': { reason: 'Every setting is known, and has a value of its type.' },
  'project.unreadable': { reason: 'Every file and folder of the model can be read.' },
  'project.baseline': { reason: 'The baseline is whole, and in a known format.' },
  'project.usage': { reason: 'A command gets the arguments that it expects, and can do its work.' },
} satisfies Record<string, Rule>
