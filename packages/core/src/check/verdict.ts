/** Runs the checks, and weighs what they find by the `rules` setting and the baseline. */
import type { Diagnostic, Finding } from '../diagnostics/index.ts'
import { timed } from '../util/timing.ts'
import { type Baseline, compareWithBaseline, linksOf } from './baseline.ts'
import { type Check, type CheckInputs, hasBoundaries, levelOf, type Levels } from './table.ts'

/** `incomplete` means that there are gaps, and `skipped` that there is nothing to check. */
export type Result = 'passed' | 'failed' | 'incomplete' | 'skipped'

/** Separate questions with separate answers. None implies another. */
export interface Results {
  /** Is the model consistent? */
  readonly model: Result
  /** Does the code keep the boundaries? Absent if the model has none. */
  readonly boundaries?: Result
  /** Does every unit have a place in the source, and every annotation a unit? */
  readonly correspondence: Result
  /** Do the calls written in the source stay inside their envelopes? */
  readonly calls: Result
  /** Does every written rule have an implementation and a test? */
  readonly evidence: Result
}

export const NOTHING_CHECKED: Results = {
  model: 'skipped',
  correspondence: 'skipped',
  calls: 'skipped',
  evidence: 'skipped',
}

export interface Verdict {
  readonly results: Results
  readonly diagnostics: readonly Diagnostic[]
  /** What is wrong with the code and its evidence, whether the baseline knows of it or not. */
  readonly findings: readonly Finding[]
  /** How many of the findings the baseline excuses. */
  readonly baselined: number
  /** Those findings. */
  readonly excused: readonly Finding[]
}

/** @sage crate::check::Checks::run */
export function runChecks(
  checks: readonly Check[],
  inputs: Partial<CheckInputs>,
  { rules, strict }: { readonly rules?: Levels; readonly strict?: boolean },
  baseline?: Baseline,
): Verdict {
  const given = inputs as CheckInputs
  const runs = checks
    .filter(({ needs }) => needs.every((need) => inputs[need]))
    .map((check) => {
      const found = timed(`check ${check.codes[0]}`, () => check.run(given))
      return { check, findings: withLevels(found, rules) }
    })
  const excusable = runs.filter(({ check }) => !check.ignoresBaseline)
  const findings = withoutRepeatedGaps(excusable.map((run) => run.findings))
  const { known, outgrown, stale } = baseline
    ? compareWithBaseline(findings, baseline)
    : { known: new Set(), outgrown: undefined, stale: [] }
  /** A fluent chain is shown at a link that the baseline does not know. */
  function newsIn(finding: Finding): Finding[] {
    const links = linksOf(finding).filter((link) => !known.has(link))
    return links.length > 0 ? [links.find((link) => !isGap(link)) ?? links[0]] : []
  }
  const excused = findings.filter((finding) => newsIn(finding).length === 0)

  function resultOf(result: Check['result']): Result {
    const own = runs.filter(({ check }) => check.result === result)
    const found = own.flatMap((run) => run.findings)
    const fails = ({ diagnostic: { severity } }: Finding): boolean =>
      severity === 'error' || (severity === 'warning' && strict === true)
    // {anchor}`rules.gap_is_never_a_pass`
    if (found.flatMap(newsIn).some(fails)) return 'failed'
    if (found.some(isGap)) return 'incomplete'
    return own.some(({ check }) => check.hasWork?.(given)) ? 'passed' : 'skipped'
  }

  // An entry may only seem stale, while its fault is in a file that does not parse.
  const isBlind = findings.some(({ diagnostic }) => diagnostic.code === 'source.unparsed')
  const reported = [
    ...findings.flatMap(newsIn),
    ...runs.flatMap((run) => (run.check.ignoresBaseline ? run.findings : [])),
    ...(isBlind ? [] : withLevels(stale, rules)),
  ]
  return {
    results: {
      model: 'passed',
      ...(hasBoundaries(given.model) && { boundaries: resultOf('boundaries') }),
      correspondence: resultOf('correspondence'),
      calls: resultOf('calls'),
      evidence: resultOf('evidence'),
    },
    diagnostics: reported.map((finding) => outgrown?.get(finding) ?? finding.diagnostic),
    findings,
    baselined: excused.length,
    excused,
  }
}

const isGap = ({ diagnostic }: Finding): boolean => diagnostic.severity === 'gap'

/** One file that cannot be read may be a gap for several checks. The first of them reports it. */
function withoutRepeatedGaps(lists: readonly (readonly Finding[])[]): Finding[] {
  const firstList = new Map<string, readonly Finding[]>()
  return lists.flatMap((list) =>
    list.filter((finding) => {
      if (!isGap(finding)) return true
      const key = JSON.stringify([finding.diagnostic.code, finding.subject, finding.target])
      if (!firstList.has(key)) firstList.set(key, list)
      return firstList.get(key) === list
    }),
  )
}

/** A gap stays a gap at any level but `off`. */
function withLevels(findings: readonly Finding[], levels: Levels | undefined): Finding[] {
  return findings.flatMap((finding) => {
    const { code, severity } = finding.diagnostic
    const level = levelOf(code, levels)
    if (level === 'off') return []
    if (severity === 'gap' || severity === level) return [finding]
    const otherLinks = finding.otherLinks && withLevels(finding.otherLinks, levels)
    return [{ ...finding, diagnostic: { ...finding.diagnostic, severity: level }, otherLinks }]
  })
}
