import type { Rule } from './rule.ts'

const error = (reason: string): Rule => ({ reason, level: 'error' })

/** Faults between the model and the source code. */
export const codeRules = {
  'correspondence.missing': error(
    'Once a crate has an annotation, each of its units has a place in the source.',
  ),
  'correspondence.unknown': error(
    'An annotation names a crate, module, type, class, context or declared method.',
  ),
  'correspondence.foreign': error(
    'An annotation names a unit of the crate that its file belongs to.',
  ),
  'correspondence.incompatible': error(
    'A method is anchored to a function, a type or class to a type or variable, and anything to a marker.',
  ),
  'correspondence.one_operation': error('A function with a body has one annotation at most.'),
  'correspondence.malformed': error(
    'An annotation is exactly one path, and stands before something that can carry it.',
  ),
  'correspondence.conditional': error(
    'In Rust, no `sage::` attribute and no `path` stands inside `cfg_attr`.',
  ),
  'correspondence.drifted': {
    reason: "A method's annotation does not pass over a function of the method's own name.",
    level: 'warning',
  },
  'calls.declared': error('An operation calls only what its envelope permits.'),
  'calls.forbidden': error(
    'No chain of calls leads from an operation to a target that it forbids.',
  ),
  'calls.unanchored': {
    reason:
      'Outside tests, an operation is called only from code that an anchored function reaches.',
    level: 'off',
  },
  'source.unparsed': error('A source file that the checks depend on can be read and parsed.'),
  'imports.declared': {
    reason: 'Outside tests, a crate imports code only from the crates that it lists in `depends`.',
    level: 'off',
  },
  'imports.source': error('An import of another crate of the model leads to its source.'),
  'imports.unread': error('An import that the checks depend on leads to source that was read.'),
  'baseline.stale': {
    reason: 'The baseline lists only faults that still exist.',
    level: 'warning',
  },
} satisfies Record<string, Rule>
