import type { Finding, Frame, Trace, TraceEvent } from '@unplugin-sage/core/observe'

/** A part of an envelope that a run cannot show to be kept. */
export interface UncheckedEffect {
  readonly operation: string
  readonly effect: 'reads' | 'creates'
  /** The fields, or the ids of the contexts, that the envelope lists. */
  readonly names: readonly string[]
}

export interface Report {
  /** `incomplete` if there are gaps. A run with no call has one. */
  readonly result: 'passed' | 'failed' | 'incomplete'
  readonly violations: readonly Finding[]
  /** What could not be decided. */
  readonly gaps: readonly Finding[]
  /** The header, then each event. `formatTrace` makes a file of it for `sage replay`. */
  readonly trace: Trace
  /** Of the operations that were called. */
  readonly unchecked: readonly UncheckedEffect[]
  /** Throws unless there is no violation and no gap. */
  assertCallsConform(this: void): void
}

interface Run {
  readonly findings: readonly Finding[]
  readonly called: ReadonlySet<Frame['contract']>
  readonly seesCreations: boolean
  trace(this: void): Trace
}

export function createReport(run: Run): Report {
  const violations = run.findings.filter(({ severity }) => severity === 'error')
  const gaps = run.findings.filter(({ severity }) => severity === 'gap')
  let trace: Trace | undefined

  function assertCallsConform(): void {
    if (violations.length + gaps.length === 0) return
    const error = new Error(describeAll(violations, gaps))
    error.name = 'ContractError'
    // A test runner then points at the user's line.
    Error.captureStackTrace?.(error, assertCallsConform)
    throw error
  }

  return {
    result: resultOf(violations, gaps),
    violations,
    gaps,
    get trace() {
      return (trace ??= run.trace())
    },
    unchecked: uncheckedIn(run),
    assertCallsConform,
  }
}

function resultOf(violations: Finding[], gaps: Finding[]): Report['result'] {
  if (violations.length > 0) return 'failed'
  return gaps.length > 0 ? 'incomplete' : 'passed'
}

/** A trace lists its roots. Where any operation could be one, it lists those that were. */
export function traceOf(roots: readonly string[] | undefined, events: TraceEvent[]): Trace {
  const rootIn = (event: TraceEvent): string | string[] =>
    ('enter' in event && !event.parent && event.operation) || []
  return [{ sageTrace: 1, roots: roots ?? [...new Set(events.flatMap(rootIn))] }, ...events]
}

function uncheckedIn({ called, seesCreations }: Run): UncheckedEffect[] {
  return [...called].flatMap(({ id: operation, envelope }) => {
    const contexts = seesCreations ? [] : envelope.creates.map(({ context }) => context)
    const effects: UncheckedEffect[] = [
      { operation, effect: 'reads', names: envelope.reads },
      { operation, effect: 'creates', names: contexts },
    ]
    return effects.filter(({ names }) => names.length > 0)
  })
}

const MOST_DESCRIBED = 10
const MOST_STEPS = 20

function describeAll(violations: Finding[], gaps: Finding[]): string {
  const counts = new Map<string, number>()
  for (const text of [...violations, ...gaps].map(describe)) {
    counts.set(text, (counts.get(text) ?? 0) + 1)
  }

  const blocks = [...counts]
    .slice(0, MOST_DESCRIBED)
    .map(([text, count]) => (count > 1 ? `${text}\n  seen ${count} times` : text))
  if (counts.size > MOST_DESCRIBED) blocks.push(`… and ${counts.size - MOST_DESCRIBED} more`)

  const heading = `The run has ${countOf(violations, 'violation')} and ${countOf(gaps, 'gap')}.`
  return [heading, ...blocks].join('\n\n')
}

function countOf({ length }: Finding[], noun: string): string {
  return `${length || 'no'} ${noun}${length > 1 ? 's' : ''}`
}

function describe({ severity, code, message, path, help }: Finding): string {
  const half = MOST_STEPS / 2
  const steps =
    path.length > MOST_STEPS ? [...path.slice(0, half), '…', ...path.slice(-half)] : path
  return [
    `${severity}[${code}]: ${message}`,
    ...(path.length > 0 ? [`  path: ${steps.join('\n      → ')}`] : []),
    ...(help ? [`  help: ${help}`] : []),
  ].join('\n')
}
