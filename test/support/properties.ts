import fc from 'fast-check'

/** Fixed for CI. `SEED=7 SCALE=100 npx vitest run …` makes a far larger campaign of other cases. */
export function campaign(numRuns: number) {
  const { SEED = '1', SCALE = '1' } = process.env
  return { seed: Number(SEED), numRuns: numRuns * Number(SCALE) }
}

const AWKWARD = ['\n', '\r', '\r\n', '\t', '\0', '\ufeff', '\u2028', '🙂', '\ud800', '\u001b[2J']

/** One of the texts after a few cuts, copies and insertions, most of them of `pieces`. */
export function damaged(texts: readonly string[], pieces: readonly string[]) {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom('', ...pieces) },
    fc.constantFrom(...AWKWARD, '\n<<<<<<< HEAD\n', '__proto__'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  )
  const place = fc.noBias(fc.nat())
  const edit = fc.record({
    at: place,
    removed: fc.oneof(fc.constant(0), fc.nat(12)),
    added: fc.oneof({ weight: 4, arbitrary: piece }, fc.tuple(place, fc.nat(80))),
  })

  return fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { minLength: 1, maxLength: 5 }))
    .map(([original, edits]) =>
      edits.reduce((text, { at, removed, added }) => {
        const start = at % (text.length + 1)
        const copy = ([from, length]: number[]) =>
          text.slice(from % (text.length + 1)).slice(0, length)
        const inserted = typeof added === 'string' ? added : copy(added)
        return text.slice(0, start) + inserted + text.slice(start + removed)
      }, original),
    )
}
