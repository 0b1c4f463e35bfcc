import type { Rule } from './rule.ts'

const error = (reason: string): Rule => ({ reason, level: 'error' })

/** Faults in written rules, in the entries that point at them, and in their reviews. */
export const evidenceRules = {
  'evidence.duplicate': error('No two written rules have the same full name.'),
  'evidence.dangling': error('A reference or an entry names a written rule that exists.'),
  'evidence.malformed': error(
    'An anchor opens a paragraph of prose, a marker holds one name, and a test entry stands before a test.',
  ),
  'evidence.unbalanced': error('Each region that `<<` opens is closed by one `>>` in its file.'),
  'evidence.missing': error(
    'Once a project has an entry, each written rule has an implementation entry and a test entry.',
  ),
  'evidence.skipped_test': error('A skipped test is no evidence for a rule.'),
  'evidence.review_missing': error('With `reviews`, each written rule has a saved review.'),
  'evidence.review_unfinished': error('With `reviews`, a review that was started has a report.'),
  'evidence.review_edits': error('With `reviews`, the latest review of a rule asks for no edits.'),
  'evidence.review_stale': error(
    'With `reviews`, a rule and its entries still read as they did when they were reviewed.',
  ),
  'evidence.review_orphaned': error('With `reviews`, each saved review belongs to a written rule.'),
  'evidence.review_damaged': error(
    'With `reviews`, the latest review of a rule is whole, and in a known format.',
  ),
} satisfies Record<string, Rule>
