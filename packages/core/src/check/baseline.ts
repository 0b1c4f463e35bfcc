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
import {
  damagedBaseline,
  moreThanKnown,
  newerBaseline,
  newSteps,
  staleEntry,
  staleStep,
} from '../diagnostics/messages/calls.ts'
import { groupBy } from '../util/index.ts'

export const BASELINE_FILE = 'sage.baseline.json'
const VERSION = 2

interface Identity {
  readonly code: string
  readonly subject: string
  readonly target?: string
  /** A known gap does not excuse an error. */
  readonly gap?: true
}

interface Entry extends Identity {
  readonly count: number
  /** How many sites have each name of `Finding.lastSteps`. Without it, only `count` is held. */
  readonly steps?: Readonly<Record<string, number>>
}

export interface Baseline {
  readonly source: SourceText
  readonly entries: readonly Entry[]
  /** Why it cannot be used. */
  readonly fault?: Diagnostic
}

const keyOf = ({ code, subject, target, gap }: Identity): string =>
  JSON.stringify([subject, code, target ?? '', gap === true])

function identityOf({ diagnostic: { code, severity }, subject, target }: Finding): Identity {
  return { code, subject, target, gap: severity === 'gap' || undefined }
}

export const linksOf = (finding: Finding): Finding[] => [finding, ...(finding.otherLinks ?? [])]

function groupByEntry(findings: readonly Finding[]): Map<string, Finding[]> {
  return groupBy(findings.flatMap(linksOf), (finding) => keyOf(identityOf(finding)))
}

/** A site counts once, however many of the findings come to it. */
function tallySteps(findings: readonly Finding[]): Map<string, number> {
  const sites = new Map<object, string>()
  for (const steps of new Set(findings.map(({ lastSteps }) => lastSteps?.()))) {
    for (const [site, name] of steps ?? []) sites.set(site, name)
  }
  const tally = new Map<string, number>()
  for (const name of sites.values()) tally.set(name, (tally.get(name) ?? 0) + 1)
  return tally
}

function entryOf(findings: readonly Finding[]): Entry {
  const tally = [...tallySteps(findings)].sort(([a], [b]) => compareText(a, b))
  const steps = findings.some(({ lastSteps }) => lastSteps) ? Object.fromEntries(tally) : undefined
  return { ...identityOf(findings[0]), count: findings.length, steps }
}

/** Sorted, with one entry a line, so that it merges well. */
export function formatBaseline(findings: readonly Finding[]): string {
  const sorted = [...groupByEntry(findings)].sort(([a], [b]) => compareText(a, b))
  const lines = sorted.map(([, group]) => `\n    ${JSON.stringify(entryOf(group))}`)
  return `{\n  "version": ${VERSION},\n  "faults": [${lines.join(',')}\n  ]\n}\n`
}

/** `json` is the value of the file's text. */
export function toBaseline(source: SourceText, json: unknown): Baseline {
  const { version, faults } = (json ?? {}) as { version?: unknown; faults?: unknown }
  if (typeof version === 'number' && version > VERSION) {
    return refusedBaseline(source, newerBaseline(version))
  }
  if ((version !== 1 && version !== VERSION) || !Array.isArray(faults)) {
    return refusedBaseline(source, damagedBaseline('it lacks `version` or `faults`'))
  }

  const wrong = faults.findIndex((entry) => !isEntry(entry))
  if (wrong >= 0) {
    const reason = `entry ${wrong + 1} lacks its \`code\`, \`subject\` or \`count\``
    return refusedBaseline(source, damagedBaseline(reason))
  }
  const entries = (faults as Entry[]).map((entry) =>
    version === 1 ? { ...entry, steps: undefined } : entry,
  )
  const damaged = entries.findIndex((entry) => !hasValidSteps(entry))
  if (damaged < 0) return { source, entries }
  const reason = `the \`steps\` of entry ${damaged + 1} are not a count for each name`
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

function hasValidSteps({ steps = {} }: Entry): boolean {
  const isTable = typeof steps === 'object' && steps !== null && !Array.isArray(steps)
  return isTable && Object.values(steps).every(Number.isInteger)
}

export interface Comparison {
  readonly known: ReadonlySet<Finding>
  /** For each finding that has outgrown its entry, a diagnostic that says how. */
  readonly outgrown: ReadonlyMap<Finding, Diagnostic>
  readonly stale: readonly Finding[]
}

/** Where a fault has become more frequent, nobody can tell which one is new, so none is known. */
export function compareWithBaseline(findings: readonly Finding[], baseline: Baseline): Comparison {
  const current = groupByEntry(findings)
  const entries = new Map(baseline.entries.map((entry) => [keyOf(entry), entry]))
  const known = new Set<Finding>()
  const outgrown = new Map<Finding, Diagnostic>()
  const mendedSteps = new Map<Entry, string[]>()

  for (const [key, group] of current) {
    const entry = entries.get(key)
    if (!entry) continue
    if (group.length > entry.count) {
      for (const finding of group) {
        const help = moreThanKnown(entry.count, group.length, finding.diagnostic.help)
        outgrown.set(finding, { ...finding.diagnostic, help })
      }
      continue
    }
    const listed = new Map(Object.entries(entry.steps ?? {}))
    const found = entry.steps ? tallySteps(group) : listed
    const added = new Set(namesWithMore(found, listed))
    if (added.size === 0) mendedSteps.set(entry, namesWithMore(listed, found))

    for (const finding of group) {
      const own = added.size > 0 ? [...new Set(finding.lastSteps?.().values())] : []
      const names = own.filter((name) => added.has(name)).sort(compareText)
      if (names.length === 0) known.add(finding)
      else outgrown.set(finding, withNewSteps(finding.diagnostic, names))
    }
  }
  return { known, outgrown, stale: staleEntries(baseline, current, mendedSteps) }
}

function namesWithMore(a: ReadonlyMap<string, number>, b: ReadonlyMap<string, number>): string[] {
  return [...a].filter(([name, count]) => count > (b.get(name) ?? 0)).map(([name]) => name)
}

/** The diagnostic shows one chain, which may be the old one. */
function withNewSteps(diagnostic: Diagnostic, names: readonly string[]): Diagnostic {
  return { ...diagnostic, help: newSteps(names, diagnostic.help) }
}

function staleEntries(
  { source, entries }: Baseline,
  current: ReadonlyMap<string, readonly Finding[]>,
  mendedSteps: ReadonlyMap<Entry, readonly string[]>,
): Finding[] {
  const codes = [...source.text.matchAll(/"code"\s*:\s*"[^"]*"/g)]
  return entries.flatMap((entry, at) => {
    const { code, subject, count } = entry
    const gone = count - (current.get(keyOf(entry))?.length ?? 0)
    const step = mendedSteps.get(entry)?.at(0)
    if (gone <= 0 && step === undefined) return []

    const start = codes.at(at)?.index ?? 0
    const place = source.place({ start, end: start + (codes.at(at)?.[0].length ?? 0) })
    const fault =
      gone > 0 ? staleEntry(code, subject, gone, count) : staleStep(code, subject, step!)
    return [{ diagnostic: errorAt(place, fault), subject }]
  })
}
