import { readFile } from 'node:fs/promises'
import { type Diagnostic, plural, SourceText, UsageError } from '@unplugin-sage/core/diagnostics'
import { contractsOf, type Model } from '@unplugin-sage/core/model'
import { clauseOf, headerOf, replayTrace, type TraceFinding } from '@unplugin-sage/core/observe'
import { locatorOf, NOTHING_CHECKED, type Result, type Snapshot } from '@unplugin-sage/core/project'
import { relative, resolve } from 'pathe'
import type { Format } from '../../../report/formats.ts'
import type { Report } from '../../../report/report.ts'
import { colorsFor, countBySeverity } from '../../../report/text.ts'
import { openProject } from '../../open-project.ts'
import { COULD_NOT_RUN, FAULTS_FOUND, PASSED, print, printReport, statusOf } from '../../output.ts'

export async function replay(path: string, format: Format): Promise<number> {
  const text = await readTrace(path)
  const header = headerOf(text)
  const project = openProject(undefined, { modelOnly: !header?.sources })
  const snapshot = await project.current()
  if (snapshot.results.model !== 'passed') {
    const results = { ...NOTHING_CHECKED, model: snapshot.results.model, observed: 'skipped' }
    await printReport({ ...snapshot, results }, format)
    return statusOf(snapshot)
  }

  const locate = locatorOf(snapshot, header?.sources && (await project.graph()), header?.sources)
  const { findings, calls } = replayTrace(text, contractsOf(snapshot.model), { locate })
  const trace = new SourceText(relative(snapshot.root, resolve(path)), text)
  const diagnostics = findings.map((finding) => toDiagnostic(finding, trace, snapshot.model))

  await printReport(reportOf(snapshot, trace, diagnostics), format)
  if (format === 'text') await print(`${summarize(diagnostics, calls)}\n`)
  if (!header) return COULD_NOT_RUN
  return diagnostics.length > 0 ? FAULTS_FOUND : PASSED
}

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
}

async function readTrace(path: string): Promise<string> {
  try {
    return await readFile(path, 'utf8')
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    throw new UsageError(`cannot read the trace ${path}: ${REASONS[code] ?? message}`)
  }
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
