import { type Diagnostic, LIMITS, plural, SourceText } from '@unplugin-sage/core/diagnostics'
import { decodeText } from '@unplugin-sage/core/host'
import { contractsOf, type Model } from '@unplugin-sage/core/model'
import { clauseOf, headerOf, replayTrace, type TraceFinding } from '@unplugin-sage/core/observe'
import { locatorOf, NOTHING_CHECKED, type Result, type Snapshot } from '@unplugin-sage/core/project'
import { relative, resolve } from 'pathe'
import type { Format } from '../../../report/formats.ts'
import type { Report } from '../../../report/report.ts'
import { colorsFor, countBySeverity } from '../../../report/text.ts'
import { openProject } from '../../open-project.ts'
import { COULD_NOT_RUN, FAULTS_FOUND, PASSED, print, printReport, statusOf } from '../../output.ts'
import { readInput } from '../../read-input.ts'

export async function replay(path: string, format: Format): Promise<number> {
  const text = decodeText(await readInput('trace', path, LIMITS.traceMiB))
  const header = headerOf(text)
  const project = openProject(undefined, {
    purposes: header?.sources ? ['checks', 'graph'] : ['model'],
  })
  const snapshot = await project.current()
  if (snapshot.results.model !== 'passed') {
    const results = { ...NOTHING_CHECKED, model: snapshot.results.model, observed: 'skipped' }
    await printReport({ ...snapshot, results }, format)
    return statusOf(snapshot)
  }

  const locate = locatorOf(snapshot, header?.sources)
  const { findings, calls } = replayTrace(text, contractsOf(snapshot.model), { locate })
  const file = relative(snapshot.root, resolve(path))
  const trace = new SourceText(file, firstLines(text, findings.at(-1)?.line ?? 0))
  const diagnostics = findings.map((finding) => toDiagnostic(finding, trace, snapshot.model))

  await printReport(reportOf(snapshot, trace, diagnostics), format)
  if (format === 'text') await print(`${summarize(diagnostics, calls)}\n`)
  if (!header) return COULD_NOT_RUN
  return diagnostics.length > 0 ? FAULTS_FOUND : PASSED
}

/** A trace that was refused for its length is not worth indexing to its end. */
function firstLines(text: string, count: number): string {
  const line = /[^\r\n]*(?:\r\n?|\n|$)/y
  for (let left = count; left > 0; left--) line.test(text)
  return text.slice(0, line.lastIndex)
}

function toDiagnostic(finding: TraceFinding, trace: SourceText, model: Model): Diagnostic {
  const { code, severity, message, help, path, line } = finding
  const clause = clauseOf(model, finding)
  return {
    code,
    severity,
    message,
    help,
    file: trace.file,
    line,
    column: 1,
    endLine: line,
    endColumn: (trace.line(line)?.length ?? 0) + 1,
    ...(path.length > 0 && { path }),
    ...(clause && { related: [clause] }),
  }
}

function reportOf(snapshot: Snapshot, trace: SourceText, diagnostics: Diagnostic[]): Report {
  return {
    root: snapshot.root,
    results: { ...NOTHING_CHECKED, model: 'passed', observed: resultOf(diagnostics) },
    diagnostics,
    failures: diagnostics,
    sourceOf: (file) => (file === trace.file ? trace : snapshot.sourceOf(file)),
  }
}

function resultOf(diagnostics: readonly Diagnostic[]): Result {
  if (diagnostics.some(({ severity }) => severity === 'error')) return 'failed'
  return diagnostics.length > 0 ? 'incomplete' : 'passed'
}

function summarize(diagnostics: readonly Diagnostic[], calls: number): string {
  const { bold, green, red } = colorsFor(process.stdout)
  const row = `${'observed'.padEnd(15)} ${resultOf(diagnostics).padEnd(11)} ${plural(calls, 'call')}`
  if (diagnostics.length === 0) return `${row}\n\n${bold(green('Passed'))}.`
  return `${row}\n\n${bold(red('Failed'))} with ${countBySeverity(diagnostics)}.`
}
