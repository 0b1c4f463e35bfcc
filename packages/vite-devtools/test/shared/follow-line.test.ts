import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../test/support/properties.ts'
import { followLine } from '../../src/shared/follow-line.ts'

test('a line is followed through any insertions and removals around it', () => {
  const edits = fc.array(fc.record({ isKept: fc.boolean(), added: fc.nat(2) }), { minLength: 1 })
  fc.assert(
    fc.property(edits, (lines) => {
      const before = lines.map((_, at) => `line ${at}`)
      const after = lines.flatMap(({ isKept, added }, at) => [
        ...Array<string>(added).fill('new'),
        ...(isKept ? [before[at]] : []),
      ])
      for (const [at, text] of before.entries()) {
        if (!lines[at].isKept) continue
        expect(followLine(before.join('\n'), after.join('\r\n'), at + 1)).toBe(
          after.indexOf(text) + 1,
        )
      }
    }),
    campaign(100),
  )
})

test('equal lines are told apart by their neighbours, and a removed one has no number', () => {
  const before = 'a\nf\nsave()\nb\ng\nsave()\nc'
  expect(followLine(before, 'x\ny\nz\na\nf\nsave()\nb\ng\nsave()\nd', 6)).toBe(9)
  expect(followLine(before, before.replace('g\n', ''), 5)).toBeUndefined()
  expect(followLine(before, before.replace('g', 'h'), 5)).toBe(5)
})
