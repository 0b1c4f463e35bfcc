import fc from 'fast-check'
import { expect, test } from 'vitest'
import { campaign } from '../../../../../test/support/properties.ts'
import { factsOf, linked, linkerFor } from './support.ts'

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n')

test('a construction names its class and the __init__ that runs', () => {
  const { links, place } = linked({
    'lib.py':
      'class Base:\n  def __init__(self): ...\nclass Sub(Base): ...\n@dataclass\nclass Bare(Base): ...',
    'main.py': 'from lib import *\nSub()\nBare()',
  })

  expect(links.calls.map((link) => [place(link!.targets[0]), place(link!.initializer)])).toEqual([
    ['lib.py:Sub', 'lib.py:Base.__init__'],
    ['lib.py:Bare', undefined],
  ])
})

test('only a call through an abstract method has a declaration', () => {
  const { links, place } = linked({
    'main.py': `
class Store(Protocol):
    def put(self): ...
class Disk:
    def put(self): ...
def run(store: Store, anything):
    store.put()
    anything.put()
`,
  })

  expect(links.calls.map((link) => [place(link!.declaration), link!.byName])).toEqual([
    ['main.py:Store.put', undefined],
    [undefined, true],
  ])
})

test('imports, type uses and bases lead through re-exports', () => {
  const { facts, links, place } = linked({
    'app/__init__.py': 'from .types import Store as Port, Pair\nfrom .limits import *',
    'app/limits.py': 'LIMIT = 1',
    'app/types.py':
      'from typing import Protocol\nclass Store(Protocol): ...\nPair = tuple[int, int]',
    'main.py': `
from app import Port, Pair, LIMIT, missing
class Disk(Port, dict[str, Pair]): ...
def run(a: Gone): ...
`,
  })

  expect(links.imports[0].symbols.map(place)).toEqual([
    'app/types.py:Store',
    'app/types.py:Pair',
    'app/limits.py:LIMIT',
  ])
  expect(links.typeUses.map(({ status, targets }) => place(targets[0]) ?? status)).toEqual([
    'app/types.py:Store',
    'external',
    'external',
    'app/types.py:Pair',
    'unresolved',
  ])
  expect(
    links.inheritance.map((it) => [
      place(it.subtype.targets[0]),
      it.relation,
      facts.typeUses[it.typeUse].name,
    ]),
  ).toEqual([
    ['main.py:Disk', 'implements', 'Port'],
    ['main.py:Disk', 'extends', 'dict'],
  ])
})

test.for(['load', '*'])('a long chain of `import %s` is followed', (names) => {
  const files: Record<string, string> = {
    'm3000.py': 'def load(): ...',
    'main.py': 'from m0 import load\nload()',
  }
  for (let at = 0; at < 3000; at++) files[`m${at}.py`] = `from m${at + 1} import ${names}`
  const { links, place } = linked(files)

  expect(links.calls[0]!.targets.map(place)).toEqual(['m3000.py:load'])
  expect(links.imports[0].symbols.map(place)).toEqual(['m3000.py:load'])
})

test('many star imports give each name from its own module', () => {
  const files: Record<string, string> = {
    'main.py': `${lines(20, (at) => `from m${at} import *`)}\nload7()\nload()`,
  }
  for (let at = 0; at < 20; at++) files[`m${at}.py`] = `def load${at}(): ...`
  const { links, place } = linked(files)

  expect(links.calls.map((link) => link!.targets.map(place))).toEqual([['m7.py:load7'], []])
})

test('long chains of bases and of variables are followed, and a long cycle ends', () => {
  const { links, place } = linked({
    'main.py': `
def run():
    v3000.go()
    w0.go()
class C0:
    def go(self): ...
${lines(3000, (at) => `class C${at + 1}(C${at}): ...`)}
v0 = C3000()
${lines(3000, (at) => `v${at + 1} = v${at}`)}
${lines(3000, (at) => `w${at} = w${(at + 1) % 3000}`)}
`,
  })

  expect(links.calls.slice(0, 2).map((link) => [link!.status, place(link!.targets[0])])).toEqual([
    ['resolved', 'main.py:C0.go'],
    ['ambiguous', 'main.py:C0.go'],
  ])
})

test.for([
  ['a sum', `x = f()${' + f()'.repeat(8000)}`, 8001],
  ['nested calls', `x = ${'f('.repeat(8000)}${')'.repeat(8000)}`, 8000],
  ['a chain of methods', `x = f()${'.g()'.repeat(8000)}`, 1],
  ['nested lambdas', `x = ${'lambda: '.repeat(3000)}f()`, 1],
  ['nested types', `def g(x: ${'A['.repeat(8000)}B${']'.repeat(8000)}): f()`, 1],
] as const)('%s can be very deep', ([, code, resolved]) => {
  const { links } = linked({ 'main.py': `def f(): ...\n${code}` })

  expect(links.calls.filter((link) => link?.status === 'resolved')).toHaveLength(resolved)
})

test('a linker that has seen other versions of the files gives what a new one does', () => {
  const versions: Record<string, string[]> = {
    'a.py': [
      'class A:\n  def __init__(self): self.part = Part()\nclass Part:\n  def go(self): ...',
      'from b import *\nclass A(B): ...',
      'def broken(:',
    ],
    'b.py': [
      'class B:\n  def __init__(self): self.part = self\n  def go(self): ...',
      'from a import *\nclass B(A):\n  def go(self): self.part = B()',
      'import a\na.A().part = unknown\nB = a.A',
    ],
    'main.py': ['from a import A\nfrom b import *\nA().part.go()\nB().go()'],
  }
  const files = Object.keys(versions)
  const facts = files.map((file) => versions[file].map((text) => factsOf(text, file)))
  const state = fc.tuple(...facts.map((each) => fc.constantFrom(...each)))

  const property = fc.property(fc.array(state, { minLength: 2 }), (states) => {
    const link = linkerFor(files)
    for (const current of states) expect(link(current)).toEqual(linkerFor(files)(current))
  })
  fc.assert(property, campaign(50))
})
