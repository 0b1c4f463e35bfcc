import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../../test/support/properties.ts'
import { relinkedBy } from './relinked.ts'

const { seed, numRuns } = campaign(150)

const FILES = ['a.py', 'b.py', 'c.py']
const DECLARATIONS = [
  'from a import *',
  'from b import *',
  'from c import A, make',
  'class A:\n  def __init__(self): self.part = B()\n  def go(self): pass',
  'class B(a.A):\n  def go(self): self.part = self',
  'class Port(Protocol):\n  def go(self): ...',
  'class Knot:\n  def tie(self):\n    self.p = A()\n    self.q = B()\n    self.p = self.q\n    self.q = self.p',
  'def make(): return A()',
  'def make() -> "b.B": pass',
  'def make(): return extra()',
  'shared = make()',
  'record = SimpleNamespace(go=make)',
  'def store(): b.shared = c.B()',
  'def store(): c.A().part = a.make()',
  '__all__ = ["A", "extra"]',
]
const STATEMENTS = [
  'make().go()',
  'A().part.go()',
  'b.B().go()',
  'b.shared.go()',
  '(record if port else a.record).go()',
  'port.go()',
  'anything.go()',
  'c.Knot().p.go()',
  'c.Knot().q.go()',
  'extra().go()',
  'b.other.go()',
  'from a import extra as renamed',
]
const ENDINGS = ['', '', 'def extra(): return A()', 'def own(): own()', 'other = B()', 'def (']

const some = (texts: string[], maxLength: number) => fc.shuffledSubarray(texts, { maxLength })
const parts = {
  declarations: some(DECLARATIONS, 8),
  body: some(STATEMENTS, 3),
  ending: fc.constantFrom(...ENDINGS),
}

/** The body comes first, so that an edit of it moves the terms of the declarations. */
function textOf(file: { declarations: string[]; body: string[]; ending: string }): string {
  return [
    'import a, b, c\nfrom typing import Protocol\nfrom types import SimpleNamespace',
    `def run(port: a.Port, anything):\n  ${[...file.body, 'pass'].join('\n  ')}`,
    ...file.declarations,
    file.ending,
  ].join('\n')
}

test('after any edits, kept links equal those of a new linker', () => {
  const change = fc.oneof(
    { weight: 4, arbitrary: fc.record({ body: parts.body }) },
    { weight: 3, arbitrary: fc.record({ ending: parts.ending }) },
    fc.record({ declarations: parts.declarations }),
  )
  const step = fc.array(fc.tuple(fc.nat(FILES.length - 1), change), { minLength: 1, maxLength: 2 })
  let reuses = 0

  const property = fc.property(
    fc.tuple(...FILES.map(() => fc.record(parts))),
    fc.array(step, { minLength: 4 }),
    (start, steps) => {
      const state = start.map((file) => ({ ...file }))
      const entry = (at: number) => [FILES[at], textOf(state[at])] as const
      const texts = Object.fromEntries(FILES.map((_, at) => entry(at)))
      const edits = steps.map((changes) => {
        for (const [at, changed] of changes) Object.assign(state[at], changed)
        return Object.fromEntries(changes.map(([at]) => entry(at)))
      })
      reuses += relinkedBy(texts, edits).filter(({ length }) => length < FILES.length).length
    },
  )
  fc.assert(property, { seed, numRuns })

  // A linker that kept nothing would be equal too.
  expect(reuses).toBeGreaterThan(numRuns)
})
