import { distance } from 'fastest-levenshtein'
import { compareText, joinWords } from '../../diagnostics/index.ts'
import { MOST_CANDIDATES } from '../describe.ts'

/** The few names that `wanted` may misspell or be a part of, nearest first. */
export function nearestNames(wanted: string, names: Iterable<string>): string[] {
  const lower = wanted.toLowerCase()
  const limit = Math.max(1, Math.ceil(wanted.length / 3))
  const near: { name: string; edits: number }[] = []

  for (const name of new Set(names)) {
    const other = name.toLowerCase()
    const edits = Math.abs(other.length - lower.length) > limit ? Infinity : distance(lower, other)
    if (edits <= limit && edits < lower.length) near.push({ name, edits })
    else if (lower.length > 2 && other.includes(lower)) near.push({ name, edits: limit + 1 })
  }
  return near
    .sort(
      (a, b) => a.edits - b.edits || a.name.length - b.name.length || compareText(a.name, b.name),
    )
    .slice(0, MOST_CANDIDATES)
    .map(({ name }) => name)
}

export function suggest(names: readonly string[], otherwise: string): string {
  const first = [...new Set(names)].slice(0, MOST_CANDIDATES)
  return first.length > 0 ? `did you mean ${quotedList(first, 'or')}?` : otherwise
}

export function quotedList(names: readonly string[], conjunction: 'and' | 'or'): string {
  const quoted = names.map((name) => `\`${name}\``)
  return joinWords(quoted, conjunction)
}
