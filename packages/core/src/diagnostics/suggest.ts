import { distance } from 'fastest-levenshtein'

/** Comparing two names costs the product of their lengths. */
const LONGEST_NAME = 500

/** The candidate that `name` most likely misspells, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return undefined

  const wanted = name.toLowerCase()
  let limit = Math.max(1, Math.round(name.length / 3), name.length > 3 ? 2 : 0)
  let nearest: string | undefined
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue
    const edits = editsBetween(wanted, candidate.toLowerCase())
    if (edits > limit || edits >= name.length) continue
    nearest = candidate
    limit = edits - 1
  }
  return nearest
}

/** Two swapped letters are one slip. */
function editsBetween(a: string, b: string): number {
  const edits = distance(a, b)
  const letters = (name: string): string => name.split('').sort().join('')
  return edits === 2 && letters(a) === letters(b) ? 1 : edits
}
