/** Weighs what the checks found by the `rules` setting and the baseline. */
import { type Baseline, type CodeCheck, compareWithBaseline, type Finding } from '../check/index.ts'
import { catalogue, type Diagnostic } from '../diagnostics/index.ts'
import type { EvidenceCheck } from '../evidence/index.ts'
import type { Settings } from './settings/settings.ts'

/** `incomplete` means that there are gaps, and `skipped` that there is nothing to check. */
export type Result = 'passed' | 'failed' | 'incomplete' | 'skipped'

/** Separate questions with separate answers. None implies another. */
export interface Results {
  /** Is the model consistent? */
  readonly model: Result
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
}

export interface Checks {
  readonly code: CodeCheck | undefined
  readonly evidence: EvidenceCheck | undefined
}

/** The verdict on a valid model. */
export function weigh(
  { code, evidence }: Checks,
  settings: Settings,
  baseline?: Baseline,
): Verdict {
  const correspondence = withLevels(code?.findings.correspondence ?? [], settings)
  const calls = withLevels(code?.findings.calls ?? [], settings)
  const entries = withLevels(evidence?.findings ?? [], settings)
  const unparsed = withLevels(evidence?.unparsed ?? [], settings)
  const reviews = withLevels(evidence?.reviewFindings ?? [], settings)
  const ofCode = [...correspondence, ...calls]
  const unparsedFiles = new Set(ofCode.filter(isUnparsed).map(({ subject }) => subject))
  const findings = [
    ...ofCode,
    ...entries,
    ...unparsed.filter(({ subject }) => !unparsedFiles.has(subject)),
  ]
  const { known, stale } = baseline
    ? compareWithBaseline(findings, baseline)
    : { known: new Set(), stale: [] }
  const isNew = (finding: Finding): boolean => !known.has(finding)

  // An annotated file that does not parse hides its calls too, and any of them may be in the baseline.
  const isBlind = unparsedFiles.size > 0

  function resultOf(own: readonly Finding[], wasChecked: boolean): Result {
    const fails = ({ diagnostic: { severity } }: Finding): boolean =>
      severity === 'error' || (severity === 'warning' && settings.strict === true)
    // {anchor}`rules.gap_is_never_a_pass`
    if (own.filter(isNew).some(fails)) return 'failed'
    if (own.some(({ diagnostic }) => diagnostic.severity === 'gap')) return 'incomplete'
    return wasChecked ? 'passed' : 'skipped'
  }

  const callsResult = resultOf(calls, Boolean(code?.written.implementations.length))
  const staleEntries = findings.some(isUnparsed) ? [] : withLevels(stale, settings)
  const reported = [...findings.filter(isNew), ...reviews, ...staleEntries]
  return {
    results: {
      model: 'passed',
      correspondence: resultOf(correspondence, Boolean(code?.correspondence.annotatedCrates.size)),
      calls: isBlind && callsResult !== 'failed' ? 'incomplete' : callsResult,
      evidence: resultOf([...entries, ...unparsed, ...reviews], Boolean(evidence?.hasEntries)),
    },
    diagnostics: reported.map(({ diagnostic }) => diagnostic),
    findings,
    baselined: known.size,
  }
}

function isUnparsed({ diagnostic }: Finding): boolean {
  return diagnostic.code === 'source.unparsed'
}

/** A gap stays a gap at any level but `off`. */
function withLevels(findings: readonly Finding[], { rules = {} }: Settings): Finding[] {
  return findings.flatMap((finding) => {
    const { code, severity } = finding.diagnostic
    const level = rules[code] ?? catalogue[code].level ?? 'error'
    if (level === 'off') return []
    if (severity === 'gap' || severity === level) return [finding]
    return [{ ...finding, diagnostic: { ...finding.diagnostic, severity: level } }]
  })
}
