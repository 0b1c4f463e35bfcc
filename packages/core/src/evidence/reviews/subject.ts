import type { CodeGraph, IndexedFile } from '../../source/index.ts'
import { cached, groupBy } from '../../util/index.ts'
import { dedent, LINE_BREAK } from '../indentation.ts'
import type { Entry, WrittenRule } from '../rules.ts'
import type { ReviewedEntry, Subject } from './format.ts'

export function subjectOf({ name, text, implementations, tests }: WrittenRule): Subject {
  const entries = [
    ...implementations.map((entry) => reviewedEntry('implementation', entry)),
    ...tests.map((entry) => reviewedEntry('test', entry)),
  ]
  return { rule: name, text, entries }
}

function reviewedEntry(kind: string, { place, status, text, ownLines }: Entry): ReviewedEntry {
  const lines = text.split('\n').map((line) => line.trimEnd())
  const after = lines.slice(ownLines).map((line) => line.trim())
  return {
    kind,
    file: place.file,
    status,
    lines: dedent(lines.slice(0, ownLines)),
    after: after.filter(Boolean),
  }
}

/** The first thing that no longer reads as it was reviewed, in words. */
export function findChange(saved: Subject, now: Subject, graph?: CodeGraph): string | undefined {
  if (saved.text !== now.text) return 'the text of the rule has changed'

  const unmatched = groupBy(now.entries, keyOf)
  for (const entry of saved.entries) {
    const match = unmatched.get(keyOf(entry))?.pop()
    if (!match || !stillHasLinesAfter(entry, graph)) {
      return `its ${entry.kind} in ${entry.file} has changed or is gone`
    }
  }

  const added = [...unmatched.values()].flat().at(0)
  return added && `it has a new ${added.kind} in ${added.file}`
}

function keyOf({ kind, file, status, lines }: ReviewedEntry): string {
  return JSON.stringify([kind, file, status, lines])
}

const trimmedLinesOf = cached(
  ({ text }: IndexedFile) => new Set(text.split(LINE_BREAK).map((line) => line.trim())),
)

function stillHasLinesAfter({ file, after }: ReviewedEntry, graph?: CodeGraph): boolean {
  const indexed = graph?.files.get(file)
  return after.every((line) => indexed && trimmedLinesOf(indexed).has(line))
}
