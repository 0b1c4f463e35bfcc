import { plural } from '@unplugin-sage/core/diagnostics'
import type { WrittenRule } from '@unplugin-sage/core/evidence'
import type { Result, Results, Snapshot } from '@unplugin-sage/core/project'
import { type Colors, countBySeverity } from './text.ts'

/** The lines that end `sage check`: each result, then the verdict. */
export function summarize(snapshot: Snapshot, palette: Colors): string {
  const { bold, dim, green, red, yellow } = palette
  const paint = { passed: green, failed: red, incomplete: yellow, skipped: dim }
  const details = {
    ...detailsOf(snapshot),
    boundaries: describeBoundaries(snapshot),
    evidence: describeEvidence(snapshot),
  }

  // A team that has only boundaries need not read of what it does not use.
  const hasOnlyBoundaries = snapshot.results.boundaries && snapshot.model.crates.size === 0
  const results = (Object.entries(snapshot.results) as [keyof Results, Result][]).filter(
    ([name, result]) => !hasOnlyBoundaries || name === 'boundaries' || result !== 'skipped',
  )
  const rows = results.map(([name, result]) =>
    `${name.padEnd(15)} ${paint[result](result.padEnd(11))} ${details[name] ?? ''}`.trimEnd(),
  )
  const counts = countBySeverity(snapshot.diagnostics)
  const { baselined } = snapshot
  const excused = baselined > 0 ? ` The baseline excuses ${plural(baselined, 'known fault')}.` : ''
  const verdict = snapshot.failures.length > 0 ? red('Failed') : green('Passed')
  return `${rows.join('\n')}\n\n${bold(verdict)}${counts && ` with ${counts}`}.${excused}`
}

function detailsOf({ model, results, code }: Snapshot): Partial<Record<keyof Results, string>> {
  if (results.model !== 'passed') return {}
  if (model.crates.size === 0) {
    return model.parts.size > 0 ? { model: plural(model.parts.size, 'part') } : {}
  }
  const prohibitions = model.operations.reduce((sum, { forbids }) => sum + forbids.length, 0)
  const sizes = [
    plural(model.crates.size, 'crate'),
    plural(model.operations.length, 'operation'),
    plural(prohibitions, 'prohibition'),
  ]
  if (!code || results.correspondence === 'skipped') {
    return { model: sizes.join(', '), correspondence: 'no source file has an annotation' }
  }

  const { methods, anchored, executable, ...calls } = code.coverage
  return {
    model: sizes.join(', '),
    correspondence: `${anchored} of ${plural(methods, 'method')} anchored, ${executable} to a body`,
    calls: [
      `${calls.checkedCalls} checked`,
      `${calls.undecidedCalls} undecided`,
      `${calls.unresolvedCalls} unresolved`,
      `${calls.unanchoredCalls} from unanchored code`,
    ].join(', '),
  }
}

function describeBoundaries({ model, boundaries }: Snapshot): string {
  if (!boundaries) return ''
  const { clauses, exceptions } = boundaries
  const files = new Set(clauses.flatMap((clause) => [...clause.files]))
  return [
    plural(model.boundaries.size, 'boundary', 'boundaries'),
    `${plural(clauses.length, 'clause')} over ${plural(files.size, 'file')}`,
    ...(exceptions.length > 0 ? [plural(exceptions.length, 'exception')] : []),
  ].join(', ')
}

function describeEvidence({ evidence, results }: Snapshot): string {
  const rules = evidence?.rules ?? []
  if (rules.length === 0) return ''
  const total = plural(rules.length, 'written rule')
  if (results.evidence === 'skipped') return `${total}, and no source file has an entry`

  const tally = (label: string, test: (rule: WrittenRule) => boolean): string[] => {
    const count = rules.filter(test).length
    return count > 0 ? [`${count} ${label}`] : []
  }
  return [
    total,
    ...tally('complete', ({ status }) => status === 'complete'),
    ...tally('TODO', ({ status }) => status === 'todo'),
    ...tally('N/A', ({ status }) => status === 'not_applicable'),
    ...tally('lacking an entry', ({ status }) => status === 'missing'),
    ...tally('unchecked', ({ status }) => status === 'unchecked'),
    ...tally('approved', ({ review }) => review?.status === 'approved'),
  ].join(', ')
}
