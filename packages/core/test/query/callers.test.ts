import { describe, expect, test } from 'vitest'
import type { CallerTrace } from '../../src/query/callers.ts'
import type { Callers, Impact } from '../../src/query/index.ts'
import type { Matches } from '../../src/query/tools/symbol-tool.ts'
import { lines, toolsFor } from './support.ts'

const NAMESAKES = {
  'a.ts': lines('export function load() {}', 'export function viaA() { load() }'),
  'b.ts': lines('export function load() {}', 'export function viaB() { load(); load() }'),
  'main.ts': lines(
    "import { viaA } from './a'",
    "import { viaB } from './b'",
    'function startA() { viaA() }',
    'function startB() { viaB() }',
    'function given(load) { load() }',
  ),
}

const STORES = {
  'store.ts': 'export interface Store { read(): string }\n',
  'index.ts': "export type { Store as Base } from './store'\n",
  'disk.ts': lines(
    "import type { Base as Backing } from './index'",
    'export class Disk implements Backing { read() { return "" } }',
    'export class Cached extends Disk { read() { return "c" } }',
  ),
  'other.ts': lines(
    'interface Store { read(): string }',
    'class Stranger implements Store { read() { return "" } }',
  ),
  'lost.ts': lines("import { Store } from './missing'", 'class Lost implements Store {}'),
  'use.ts': lines(
    "import type { Store } from './store'",
    "import type { Cached } from './disk'",
    'export function generic(store: Store) { store.read() }',
    'export function direct(cached: Cached) { cached.read() }',
    'export function blind(thing) { thing.read() }',
  ),
  'use.test.ts': lines("import { direct } from './use'", 'direct(null)'),
}

const namesOf = ({ items }: { items: { name: string }[] }) => items.map(({ name }) => name)

describe('symbols of one name', () => {
  test('have their own counts', async () => {
    const { matches } = (await toolsFor(NAMESAKES)).data<Matches<Callers>>('find_callers', {
      symbol: 'load',
    })

    expect(
      matches.items.map(({ symbol, calls }) => [symbol.file, calls.resolved, calls.viaAmbiguous]),
    ).toEqual([
      ['a.ts', 1, 0],
      ['b.ts', 2, 0],
    ])
    expect(matches.items[0].unresolved.items).toMatchObject([{ file: 'main.ts', line: 5 }])
  })

  test.for(['trace_callers', 'analyze_impact'])('have their own callers in %s', async (tool) => {
    const { matches } = (await toolsFor(NAMESAKES)).data<Matches<CallerTrace>>(tool, {
      symbol: 'load',
    })
    expect(matches.items.map(({ callers }) => namesOf(callers))).toEqual([
      ['viaA', 'startA'],
      ['viaB', 'startB'],
    ])
  })

  test('are told apart by file, by position and by owner', async () => {
    const { text } = await toolsFor({
      ...NAMESAKES,
      'c.py': lines('class C:', '    def load(self): pass'),
    })

    expect(text('find_callers', { symbol: 'load', file: 'b.ts' })).toMatch(
      /^load \(function\) b\.ts:1\n/,
    )
    expect(text('find_callers', { symbol: 'a.ts:1' })).toMatch(/^load \(function\) a\.ts:1\n/)
    expect(text('find_callers', { symbol: 'C.load' })).toMatch(/^C::load \(method\) c\.py:2\n/)
  })

  test('are capped at five, with their total', async () => {
    const files = Array.from({ length: 8 }, (_, at) => [`f${at}.ts`, 'export function run() {}'])
    const text = (await toolsFor(Object.fromEntries(files))).text('find_callers', { symbol: 'run' })

    expect(text).toContain('8 symbols have this name; these are the first 5.')
    expect(text.match(/^run \(function\)/gm)).toHaveLength(5)
  })
})

describe('callers', () => {
  test('say why a call is ambiguous', async () => {
    const text = (await toolsFor(STORES)).text('find_callers', { symbol: 'Cached::read' })

    expect(text).toContain('call sites: 1 resolved, 2 via ambiguous')
    expect(text).toContain('3 in generic [ambiguous: through Store::read, 2 candidates]')
    expect(text).toMatch(/5 in blind \[ambiguous: unproven, \d candidates\]/)
  })

  test('are resolved if any path is, even a longer one', async () => {
    const { data } = await toolsFor({
      'a.ts': lines(
        'class A { go() {} }',
        'function sure() { new A().go() }',
        'function both(x) { x.go(); sure() }',
        'function unsure(x) { x.go() }',
        'function above() { unsure(1) }',
      ),
    })
    const [{ callers }] = data<Matches<CallerTrace>>('trace_callers', { symbol: 'go' }).matches
      .items

    expect(callers.items.map(({ name, depth, status }) => `${name} ${depth} ${status}`)).toEqual([
      'sure 1 resolved',
      'both 2 resolved',
      'unsure 1 ambiguous',
      'above 2 ambiguous',
    ])
  })

  test('are traced through a long cycle, as deep as asked', async () => {
    const ring = Array.from(
      { length: 20_000 },
      (_, at) => `function f${at}() { f${(at + 1) % 20_000}() }`,
    )
    const { data } = await toolsFor({ 'ring.ts': ring.join('\n') })
    const trace = (depth: number) =>
      data<Matches<CallerTrace>>('trace_callers', { symbol: 'f0', depth, limit: 3 }).matches
        .items[0]

    expect(trace(2)).toMatchObject({ callers: { total: 2 }, deeper: true })
    expect(trace(1_000_000)).toMatchObject({
      callers: { total: 19_999, items: { length: 3 } },
      deeper: false,
    })
  })

  test('of a constructor are the places that make an instance', async () => {
    const { text } = await toolsFor({
      'a.py': lines('class A:', '    def __init__(self): pass', 'def make(): A()'),
    })
    expect(text('find_callers', { symbol: 'A::__init__' })).toContain('3 in make [construct]')
  })
})

describe('an interface', () => {
  test('has an impact through implementations that import it under an alias', async () => {
    const { data } = await toolsFor(STORES)
    const [impact] = data<Matches<Impact>>('analyze_impact', { symbol: 'Store', file: 'store.ts' })
      .matches.items

    expect(namesOf(impact.implementations)).toEqual(['Disk', 'Cached'])
    expect(namesOf(impact.callers)).toEqual(['generic', 'direct', '(top level)', 'blind'])
    expect(impact.directCallers).toEqual({ resolved: 2, viaAmbiguous: 1 })
    expect(impact.tests.items).toEqual([{ file: 'use.test.ts', status: 'resolved' }])
    expect(impact.files.items.map(({ file }) => file)).not.toContain('other.ts')
  })

  test('lists its implementers, and those that may be', async () => {
    const { text } = await toolsFor(STORES)

    expect(text('find_implementations', { symbol: 'store.ts:1' })).toMatchInlineSnapshot(`
      "Store (interface) store.ts:1
        implementations: 2 resolved, 0 via ambiguous
          Disk (class) disk.ts:2 implements Store (as Backing)
          Cached (class) disk.ts:3 extends Disk
        1 unresolved supertype of this name may mean it too:
          lost.ts:2: class Lost implements Store {}"
    `)
    expect(text('find_implementations', { symbol: 'Store::read', file: 'store.ts' }))
      .toMatchInlineSnapshot(`
      "Store::read (method) store.ts:1
        implementations: 2 resolved, 0 via ambiguous
          Disk::read (method) disk.ts:2
          Cached::read (method) disk.ts:3"
    `)
  })

  test('is followed in Rust, where two traits share a method name', async () => {
    const { data } = await toolsFor({
      'Cargo.toml': '[package]\nname = "a"\n',
      'src/lib.rs': lines(
        'mod disk;',
        'pub trait Store { fn read(&self); }',
        'pub trait Other { fn read(&self); }',
      ),
      'src/disk.rs': lines(
        'use crate::{Other, Store as Backing};',
        'pub struct Disk;',
        'impl Other for Disk { fn read(&self) {} }',
        'impl Backing for Disk { fn read(&self) {} }',
        'impl Backing for Vec<u8> { fn read(&self) {} }',
        'impl Disk { fn open() {} }',
        'fn start() { Disk::open() }',
      ),
    })
    const impactOf = (symbol: string) =>
      data<Matches<Impact>>('analyze_impact', { symbol }).matches.items[0]

    expect(namesOf(impactOf('Store').implementations)).toEqual(['Disk', 'Vec'])
    expect(impactOf('Store::read').implementations.items.map(({ line }) => line)).toEqual([4, 5])
    expect(namesOf(impactOf('Disk').callers)).toEqual(['start'])
  })

  test('is followed in Python', async () => {
    const { data } = await toolsFor({
      'store.py': lines('class Store:', '    def read(self): pass'),
      'disk.py': lines(
        'from store import Store as Backing',
        'class Disk(Backing):',
        '    def read(self): pass',
        'def use(): Disk().read()',
      ),
    })
    const [impact] = data<Matches<Impact>>('analyze_impact', { symbol: 'Store::read' }).matches
      .items

    expect(namesOf(impact.implementations)).toEqual(['Disk::read'])
    expect(impact.callers).toMatchObject({ resolved: 1, items: [{ name: 'use' }] })
  })
})
