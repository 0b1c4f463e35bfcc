/** Joins the rules of the documents with the entries of the source. */
import { compareText, errorAt, type Fault, type Finding, type Place } from '../diagnostics/index.ts'
import * as messages from '../diagnostics/messages/evidence.ts'
import type { CodeGraph } from '../source/index.ts'
import { groupBy } from '../util/index.ts'
import type { Document } from './documents/document.ts'
import type { NamedEntry } from './entries.ts'
import { nearestRule } from './names.ts'
import { checkReviews, reviewOf } from './reviews/check.ts'
import type { SavedReviews } from './reviews/format.ts'
import type { Definition, Entry, Reference, RuleStatus, WrittenRule } from './rules.ts'
import { findSourceEvidence, unparsedGap } from './source-evidence.ts'

export interface EvidenceInput {
  readonly documents: readonly Document[]
  readonly graph: CodeGraph | undefined
  readonly reviews: SavedReviews
  readonly requiresReviews: boolean
}

export interface EvidenceCheck {
  readonly rules: readonly WrittenRule[]
  readonly hasEntries: boolean
  readonly findings: readonly Finding[]
  /** A gap for each file whose entries are unknown. */
  readonly unparsed: readonly Finding[]
  readonly reviewFindings: readonly Finding[]
}

/** @sage crate::evidence::Evidence::check */
export function checkEvidence(input: EvidenceInput): EvidenceCheck {
  const { documents, graph, reviews, requiresReviews } = input
  const definitions = groupByName(documents.flatMap((document) => document.definitions))
  const { files, unparsed } = findSourceEvidence(graph, definitions.size > 0)
  const entries = files.flatMap((file) => file.entries)
  const references = [...documents, ...files].flatMap((file) => file.references)

  const entriesByRule = groupByName(entries)
  const referencesByRule = groupByName(references)
  const names = [...definitions.keys()].sort(compareText)

  const rules = names.map((name): WrittenRule => {
    const implementations = entriesOfKind(entriesByRule.get(name), 'implementation')
    const tests = entriesOfKind(entriesByRule.get(name), 'test')
    const status = statusOf(implementations, tests)
    // A file that could not even be read may hold whatever is missing.
    const hiddenIn = unparsed.find(({ text, mayBeAnnotated }) =>
      mayBeAnnotated ? status === 'missing' : text.includes(name),
    )?.facts.file
    const rule: WrittenRule = {
      ...definitions.get(name)![0],
      status: entries.length > 0 && !hiddenIn ? status : 'unchecked',
      implementations,
      tests,
      references: (referencesByRule.get(name) ?? []).map(({ place }) => place),
      ...(hiddenIn && { hiddenIn }),
    }
    const isReviewed = requiresReviews || reviews.has(name)
    return isReviewed ? { ...rule, review: reviewOf(rule, reviews.get(name), graph) } : rule
  })

  const uses = [...references, ...entries.map(({ name, entry }) => ({ name, place: entry.place }))]
  return {
    rules,
    hasEntries: entries.length > 0,
    findings: [
      ...[...documents, ...files].flatMap((file) => file.findings),
      ...[...definitions.values()].flatMap(findDuplicates),
      ...findDangling(uses, names),
      ...rules.filter(({ status }) => status === 'missing').flatMap(findMissing),
    ],
    unparsed: unparsed.map(unparsedGap),
    reviewFindings: requiresReviews ? checkReviews(rules, reviews) : [],
  }
}

function groupByName<Named extends { name: string }>(items: Named[]): Map<string, Named[]> {
  return groupBy(items, ({ name }) => name)
}

function entriesOfKind(all: NamedEntry[] | undefined, kind: NamedEntry['kind']): Entry[] {
  const entries = (all ?? []).filter((one) => one.kind === kind).map(({ entry }) => entry)
  return entries.sort(
    (a, b) => compareText(a.place.file, b.place.file) || a.startLine - b.startLine,
  )
}

/** A gap shows even beside other entries. */
function statusOf(implementations: readonly Entry[], tests: readonly Entry[]): RuleStatus {
  if (implementations.length === 0 || tests.every(isSkipped)) return 'missing'
  const statuses = new Set([...implementations, ...tests].map(({ status }) => status))
  if (statuses.has('todo')) return 'todo'
  return statuses.has('not_applicable') ? 'not_applicable' : 'complete'
}

const isSkipped = ({ status }: Entry): boolean => status === 'skipped'

function findDuplicates([first, ...others]: readonly Definition[]): Finding[] {
  const related = [{ ...first.place, message: 'it is first defined here' }]
  return others.map(({ name, place }) => ({
    diagnostic: { ...errorAt(place, messages.duplicateRule(name)), related },
    subject: name,
  }))
}

/** Each suggestion looks at every rule, and a renamed folder breaks every use at once. */
const MOST_SUGGESTIONS = 100

export function findDangling(uses: readonly Reference[], names: readonly string[]): Finding[] {
  const known = new Set(names)
  return uses
    .filter(({ name }) => !known.has(name))
    .map(({ name, place }, at) => {
      const nearest = at < MOST_SUGGESTIONS ? nearestRule(name, names) : undefined
      const diagnostic = errorAt(place, messages.unknownRule(name, nearest))
      return { diagnostic, subject: place.file, target: name }
    })
}

function findMissing({ name, place, implementations, tests }: WrittenRule): Finding[] {
  const findings: Finding[] = []
  const report = (at: Place, fault: Fault, target: NamedEntry['kind']): void => {
    findings.push({ diagnostic: errorAt(at, fault), subject: name, target })
  }

  if (implementations.length === 0) {
    report(place, messages.missingImplementation(name), 'implementation')
  }
  if (tests.length === 0) report(place, messages.missingTest(name), 'test')
  if (tests.every(isSkipped)) {
    for (const test of tests) report(test.place, messages.skippedTest(name), 'test')
  }
  return findings
}
