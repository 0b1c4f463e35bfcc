/** The faults that a team has chosen to live with for now. Users keep this format for ever. */
import {
  compareText,
  type Diagnostic,
  errorAt,
  type Fault,
  type Finding,
  type Range,
  type SourceText,
} from '../diagnostics/index.ts'
import { damagedBaseline, newerBaseline, staleEntry } from '../diagnostics/messages/calls.ts'

export const BASELINE_FILE = 'sage.baseline.json'
const VERSION = 1

interface Entry {
  readonly code: string
  readonly subject: string
  readonly target?: string
  /** A known gap does not excuse an error. */
  readonly gap?: true
  readonly count: number
}

export interface Baseline {
  readonly source: SourceText
  readonly entries: readonly Entry[]
  /** Why it cannot be used. */
  readonly fault?: Diagnostic
}

const keyOf = ({ code, subject, target, gap }: Entry): string =>
  JSON.stringify([subject, code, target ?? '', gap === true])

function entryOf({ diagnostic: { code, severity }, subject, target }: Finding, count = 1): Entry {
  return { code, subject, target, gap: severity === 'gap' || undefined, count }
}

function tally(findings: readonly Finding[]): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  for (const finding of findings) {
    const key = keyOf(entryOf(finding))
    entries.set(key, entryOf(finding, (entries.get(key)?.count ?? 0) + 1))
  }
  return entries
}

/** Sorted, with one entry a line, so that it merges well. */
export function formatBaseline(findings: readonly Finding[]): string {
  const sorted = [...tally(findings)].sort(([a], [b]) => compareText(a, b))
  const lines = sorted.map(([, entry]) => `\n    ${JSON.stringify(entry)}`)
  return `{\n  "version": ${VERSION},\n  "faults": [${lines.join(',')}\n  ]\n}\n`
}

/** `json` is the value of the file's text. */
export function toBaseline(source: SourceText, json: unknown): Baseline {
  const { version, faults } = (json ?? {}) as { version?: unknown; faults?: unknown }
  if (typeof version === 'number' && version > VERSION) {
    return refusedBaseline(source, newerBaseline(version))
  }
  if (version !== VERSION || !Array.isArray(faults)) {
    return refusedBaseline(source, damagedBaseline('it lacks `version` or `faults`'))
  }

  const wrong = faults.findIndex((entry) => !isEntry(entry))
  if (wrong < 0) return { source, entries: faults as Entry[] }
  const reason = `entry ${wrong + 1} lacks its \`code\`, \`subject\` or \`count\``
  return refusedBaseline(source, damagedBaseline(reason))
}

export function refusedBaseline(
  source: SourceText,
  fault: Fault,
  range: Range = { start: 0, end: 0 },
): Baseline {
  return { source, entries: [], fault: errorAt(source.place(range), fault) }
}

function isEntry(value: unknown): boolean {
  const { code, subject, count } = (value ?? {}) as Partial<Entry>
  return typeof code === 'string' && typeof subject === 'string' && Number.isInteger(count)
}

export interface Comparison {
  readonly known: ReadonlySet<Finding>
  readonly stale: readonly Finding[]
}

/** Where a fault has become more frequent, nobody can tell which one is new, so none is known. */
export function compareWithBaseline(
  findings: readonly Finding[],
  { source, entries }: Baseline,
): Comparison {
  const current = tally(findings)
  const allowed = new Map(entries.map((entry) => [keyOf(entry), entry.count]))
  const known = findings.filter((finding) => {
    const key = keyOf(entryOf(finding))
    return current.get(key)!.count <= (allowed.get(key) ?? 0)
  })

  const codes = [...source.text.matchAll(/"code"\s*:\s*"[^"]*"/g)]
  const stale = entries.flatMap((entry, at) => {
    const gone = entry.count - (current.get(keyOf(entry))?.count ?? 0)
    if (gone <= 0) return []
    const start = codes.at(at)?.index ?? 0
    const place = source.place({ start, end: start + (codes.at(at)?.[0].length ?? 0) })
    const fault = staleEntry(entry.code, entry.subject, gone, entry.count)
    return [{ diagnostic: errorAt(place, fault), subject: entry.subject }]
  })
  return { known: new Set(known), stale }
}
