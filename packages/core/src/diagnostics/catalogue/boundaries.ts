import type { Rule } from './rule.ts'

/** Faults in parts and boundaries, and of the code against them. */
export const boundaryRules = {
  'boundaries.broken': { reason: 'The code keeps each clause of each boundary.', level: 'error' },
  'boundaries.empty': { reason: "A set of the project's code matches something.", level: 'error' },
  'boundaries.unmatched': { reason: 'Each term of a union matches something.', level: 'warning' },
  'boundaries.unknown': { reason: 'A set names only parts, effects and units that exist.' },
  'boundaries.invalid': {
    reason:
      'Names are unique, no part includes itself, and each clause can be both kept and broken.',
  },
  'boundaries.allow': {
    reason: 'An exception names a boundary, and gives a reason.',
    level: 'error',
  },
  'boundaries.stale': { reason: 'An exception excuses something.', level: 'warning' },
} satisfies Record<string, Rule>
