import { distance } from 'fastest-levenshtein'

/** The candidate that `name` most likely misspells, if any is close. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = name.toLowerCase()
  let limit = Math.max(1, Math.round(name.length / 3), name.length > 3 ? 2 : 0)
  let nearest: string | undefined
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue
    const edits = distance(wanted, candidate.toLowerCase())
    if (edits > limit || edits >= name.length) continue
    nearest = candidate
    limit = edits - 1
  }
  return nearest
}
