import { expect, test } from 'vitest'
import { graphOf } from '../../../../test/support/graph-cases.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { expectLinear, sageCounting } from '../../../../test/support/steps.ts'

/** A first line, a line for each number from 1, and a last line. */
type Source = [file: string, first: string, line: (n: number) => string, last?: string]

const MANIFESTS = { 'package.json': '{}', 'Cargo.toml': '[package]\nname = "app"\n' }

/** In the last line, `$` stands for the size. */
function filesOf([file, first, line, last = '']: Source, size: number) {
  const lines = Array.from({ length: size }, (_, at) => line(at + 1))
  return { ...MANIFESTS, [file]: [first, ...lines, last.replaceAll('$', `${size}`), ''].join('\n') }
}

async function callsOf(source: Source, size: number, name: string) {
  const { facts, links } = (await graphOf(filesOf(source, size))).files.get(source[0])!
  const calls = links.calls.filter((_, at) => facts.calls[at].name === name).map((link) => link!)
  return { calls, symbols: facts.symbols }
}

/** In each, every call of `run` leads to the one `run` that has a body, if there is one. */
const GROWING: Record<string, Source> = {
  'TypeScript classes that call inherited and missing methods': [
    'a.ts',
    'class C0 { run() {} }',
    (n) => `class C${n} extends C${n - 1} { m${n}() { this.run(); this.missing${n}() } }`,
  ],
  'TypeScript classes that pass on a type argument': [
    'a.ts',
    'class C0<T> { run() {} }',
    (n) => `class C${n}<T> extends C${n - 1}<T> { m${n}() { this.run() } }`,
  ],
  'TypeScript classes that inherit a constructor and a static method': [
    'a.ts',
    'class C0 { constructor() {} static run() {} }',
    (n) => `class C${n} extends C${n - 1} {}\nnew C${n}(); C${n}.run()`,
  ],
  'TypeScript classes that leave a method abstract': [
    'a.ts',
    'abstract class C0 { abstract run(): void }',
    (n) => `abstract class C${n} extends C${n - 1} { m${n}() { this.run() } }`,
    'class Last extends C$ { run() {} }',
  ],
  'TypeScript interfaces that extend each other': [
    'a.ts',
    'interface I0 { run(): void }',
    (n) => `interface I${n} extends I${n - 1} {}\nfunction f${n}(i: I${n}) { i.run() }`,
    'class Last implements I$ { run() {} }',
  ],
  'TypeScript interfaces and namespaces that merge': [
    'a.ts',
    'class Last implements I { run() {} }',
    (n) => `interface I { m${n}(): I }\nnamespace N { export function g${n}() {} }
      function f${n}(i: I) { i.m${n}().run(); N.g${n}() }`,
    'interface I { run(): void }',
  ],
  'Python classes that call inherited and missing methods': [
    'a.py',
    'class C0:\n def run(self): pass',
    (n) => `class C${n}(C${n - 1}):\n def m${n}(self): self.run(); self.missing${n}(); C${n}()`,
  ],
  'Python classes that override a method and add a field': [
    'a.py',
    'class Job:\n def run(self): pass\nclass C0:\n def m(self): pass',
    (n) =>
      `class C${n}(C${n - 1}):\n def m(self): super().m(); self.f${n} = Job(); self.f${n}.run()`,
  ],
  'Python classes that leave a method abstract': [
    'a.py',
    'from abc import abstractmethod\nclass C0:\n @abstractmethod\n def run(self): ...',
    (n) => `class C${n}(C${n - 1}):\n def m${n}(self): self.run()`,
    'class Last(C$):\n def run(self): pass',
  ],
  'Rust traits that call inherited and missing methods': [
    'src/lib.rs',
    'trait T0 { fn run(&self) {} }',
    (n) => `trait T${n}: T${n - 1} { fn m${n}(&self) { self.run(); self.missing${n}() } }`,
  ],
}

test.for(Object.entries(GROWING))('%s are indexed in linear time', async ([, source]) => {
  const { calls, symbols } = await callsOf(source, 100, 'run')
  const index = symbols.findIndex(({ name, hasBody }) => name === 'run' && hasBody)
  expect(calls.map(({ targets }) => targets)).toEqual(Array(100).fill([{ file: source[0], index }]))

  await expectLinear(200, async (size) => {
    const { steps, status } = await sageCounting(createFolder(filesOf(source, size)), 'graph')
    expect(status).toBe(0)
    return steps
  })
})

test('a type argument reaches a member that is declared far above', async () => {
  const source: Source = [
    'a.ts',
    'class Job { run() {} }\nclass C0<T> { job: T }\nclass C1 extends C0<Job> {}',
    (n) => `class C${n + 1} extends C${n} { m() { this.job.run() } }`,
  ]
  const { calls } = await callsOf(source, 100, 'run')
  expect(calls.map(({ status }) => status)).toEqual(Array(100).fill('resolved'))
})

test.for<Source>([
  [
    'a.ts',
    'abstract class B { abstract run(b: B): void }',
    (n) => `class C${n} extends B { run(b: B) { b.run(b) } }`,
  ],
  [
    'a.py',
    'from abc import abstractmethod\nclass B:\n @abstractmethod\n def run(self, b): ...',
    (n) => `class C${n}(B):\n def run(self, b: B): b.run(b)`,
  ],
  [
    'src/lib.rs',
    'trait B { fn run(&self, b: &dyn B); }',
    (n) => `struct C${n}; impl B for C${n} { fn run(&self, b: &dyn B) { b.run(b) } }`,
  ],
])('in %s, all calls of an abstract method share one list of targets', async (source) => {
  const { calls } = await callsOf(source, 20, 'run')
  const lists = [...new Set(calls.map(({ targets }) => targets))]

  expect(calls).toHaveLength(20)
  expect(lists.map(({ length }) => length)).toEqual([20])
})
