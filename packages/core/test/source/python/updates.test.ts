import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../../test/support/properties.ts'
import { factsOf, linkerFor } from './support.ts'

const { seed, numRuns } = campaign(150)

/** Checks each state against a new linker, and gives for each edit the files linked again. */
function relinkedBy(texts: Record<string, string>, edits: Record<string, string>[]): string[][] {
  const files = Object.keys(texts).sort()
  const link = linkerFor(files)
  let facts = files.map((file) => factsOf(texts[file], file))
  let links = link(facts)

  return edits.map((edit) => {
    const [before, textBefore] = [links, JSON.stringify(links)]
    facts = files.map((file, at) => (file in edit ? factsOf(edit[file], file) : facts[at]))
    links = link(facts)

    expect(links).toEqual(linkerFor(files)(facts))
    expect(JSON.stringify(before), 'earlier links stay as they were').toBe(textBefore)
    return files.filter((_, at) => links[at] !== before[at])
  })
}

const LIB = 'class A:\n  def go(self): pass\n  def make(self) -> A: pass\n'
const MAIN = 'from lib import *\nA().make().go()\nwanted()\n'

test.for([
  ['a comment', `# note\n${LIB}`],
  ['a body', LIB.replace('pass', 'print(self.make().go())')],
  ['a last function that no other file names', `${LIB}def added(): added()`],
])('an edit of %s links only its file, and so does undoing it', ([, text]) => {
  const edits = [{ 'lib.py': text }, { 'lib.py': LIB }]

  expect(relinkedBy({ 'lib.py': LIB, 'main.py': MAIN }, edits)).toEqual([['lib.py'], ['lib.py']])
})

test.for([
  ['a result', LIB.replace('-> A', '-> int')],
  ['a method', `${LIB}  def more(self): pass`],
  ['the order of symbols', `def first(): pass\n${LIB}`],
  ['a function that another file names', `${LIB}def wanted(): pass`],
  ['an assignment from outside', `${LIB}A().go = print`],
  ['`__all__`', `${LIB}__all__ = []`],
])('an edit of %s links every file', ([, text]) => {
  expect(relinkedBy({ 'lib.py': LIB, 'main.py': MAIN }, [{ 'lib.py': text }])).toEqual([
    ['lib.py', 'main.py'],
  ])
})

test('a name that comes and goes is seen through many star imports', () => {
  const modules = Array.from({ length: 10 }, (_, at) => `m${at}`)
  const call = 'import barrel\nbarrel.added()\n'
  const texts = {
    ...Object.fromEntries(modules.map((name) => [`${name}.py`, ''])),
    'barrel.py': modules.map((name) => `from ${name} import *`).join('\n'),
    'm0.py': call,
  }
  const edits = [{ 'm0.py': `${call}def added(): pass` }, { 'm0.py': call }]

  expect(relinkedBy(texts, edits)).toEqual([['m0.py'], ['m0.py']])
})

test('a body that enters a cycle elsewhere links every file', () => {
  const texts = {
    'a.py': 'import b\ndef run(): pass',
    'b.py': `${LIB}class B:\n  def go(self): pass\nx = A()\ny = B()\nif c:\n  x = y\n  y = x`,
    'c.py': 'import b\nb.x.go()\nb.y.go()',
  }
  const edits = [{ 'a.py': 'import b\ndef run(): b.y.go()' }, { 'a.py': texts['a.py'] }]

  expect(relinkedBy(texts, edits)).toEqual([Object.keys(texts), Object.keys(texts)])
})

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
