import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { analyzeBoundaries, tryClause } from '@unplugin-sage/core/check'
import { allDefinitions } from '@unplugin-sage/core/graph'
import { Project } from '@unplugin-sage/core/project'
import { parseFile, type PartNode } from '@unplugin-sage/core/syntax'
import { expect, test } from 'vitest'
import { stopValueFlow } from '../../../../test/support/flow.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import type { Send } from '../../src/node/host.ts'
import { earlyMapChannel } from '../../src/node/map/early.ts'
import { universeOf } from '../../src/node/map/files.ts'
import { MAP_LOOKUPS } from '../../src/node/map/lookups.ts'
import { printMap } from '../../src/node/map/print.ts'
import { type Box, isCode, isInside, usuallyOpen } from '../../src/shared/map/boxes.ts'
import { offersFor, setOf } from '../../src/shared/map/clauses.ts'
import type { MapFiles } from '../../src/shared/map/data.ts'
import type { Edge } from '../../src/shared/map/edges.ts'
import { chainOf, effectsByBox } from '../../src/shared/map/effects.ts'
import { APP, createBrokenApp, mapOf, ONE_WAY, RULES } from './support.ts'

const names = (boxes: Iterable<Box>) => Array.from(boxes, ({ name }) => name)
const said = (edges: readonly Edge[]) =>
  edges
    .map(({ from, to, lines, standing = '' }) =>
      `${from.name} ${lines.length} ${to.name} ${standing}`.trim(),
    )
    .sort()

test('without a model, folders lie in layers, and only kept imports make a cycle', async () => {
  const { map, box } = await mapOf(createFolder(APP))
  const { layers, edges, upward, cycles } = map.levelOf(box('src'))

  expect(said(edges)).toEqual([
    'cart 1 db',
    'cart 1 ui',
    'db 1 cart',
    'lib 1 math',
    'ui 1 lib',
    'ui 2 cart',
  ])
  expect(layers.map((layer) => names(layer).sort())).toEqual([
    ['ui'],
    ['cart', 'lib'],
    ['db', 'math'],
  ])
  expect(said([...upward])).toEqual(['cart 1 ui', 'db 1 cart'])
  expect(names(cycles.keys()).sort()).toEqual(['cart', 'ui'])
  expect(names(box('src/ui').children)).toEqual(['page.ts', 'toast.ts'])
})

test('a long chain of files keeps its layers', async () => {
  const chain = Array.from({ length: 10 }, (_, at) => [
    `f${at}.js`,
    at < 9 ? `import './f${at + 1}.js'` : '',
  ])
  const { map } = await mapOf(createFolder(Object.fromEntries(chain)))
  expect(map.levelOf(map.boxes.root).layers.map(names)).toEqual(chain.map(([file]) => [file]))
})

test('an import that leads to nothing is listed with its box', async () => {
  const { map, box } = await mapOf(
    createFolder({ ...APP, 'src/db/old.ts': `import 'node:fs'\nimport './gone.ts'` }),
  )
  expect(map.unfollowedIn(box('src/db'))).toEqual([{ file: 'src/db/old.ts', line: 2 }])
  expect(map.unfollowedIn(box('src/ui'))).toEqual([])
})

test('a Rust file does not answer for its test module', async () => {
  const { map, box } = await mapOf(
    createFolder({
      'Cargo.toml': '[package]\nname = "app"',
      'src/lib.rs':
        'pub fn pure() {}\n#[cfg(test)]\nmod tests { fn check() { super::pure(); std::fs::read("x"); } }',
    }),
  )
  expect(names(box('src/lib.rs').children)).toEqual(['pure'])
  expect(effectsByBox(map).size).toBe(0)
})

test('calls lead to where a function is defined, and a construction is one', async () => {
  const { map, box } = await mapOf(createFolder(APP), { relation: 'calls' })

  expect(said(map.levelOf(box('src')).edges)).toEqual([
    'cart 1 db',
    'cart 1 ui',
    'ui 1 math',
    'ui 3 cart',
  ])
  expect(said(map.levelOf(box('src/cart/cart.ts')).edges)).toEqual([
    'Cart 1 total',
    'total 1 prices',
  ])
  expect(names(box('src/cart/cart.ts#Cart').children)).toEqual(['constructor', 'size'])
})

test('a breach marks its edge, whichever kind of edge is drawn, and so does an excused one', async () => {
  const { map, box } = await mapOf(await createBrokenApp())
  const marked = map.levelOf(box('src')).edges.filter(({ standing }) => standing)

  expect(said(marked)).toEqual(['cart 1 ui excused', 'db 1 cart excused', 'ui 2 cart broken'])
  expect(map.standings.get(box('src/ui/page.ts#draw'))).toBe('broken')
  expect(map.standings.has(box('src/lib'))).toBe(false)
})

test('a test that is wrongly imported is shown, though tests are hidden', async () => {
  const { map, box } = await mapOf(
    createFolder({
      ...APP,
      [RULES]: 'boundary shipped { """No test ships.""" all never imports tests; }',
      'src/main.ts': `import './ui/page.test.ts'`,
    }),
  )
  expect(map.edgeBetween(box('src/main.ts'), box('src/ui/page.test.ts'))?.standing).toBe('broken')
})

test('a box has the effects that it reaches, each with its shortest chain', async () => {
  const { map, box } = await mapOf(
    createFolder({
      ...APP,
      'tool/store.py': `import os
def near(): return far()
def far(): return os.remove("x")
`,
      'src/pick/pick.ts': `interface Clock { now(): number }
export class Real implements Clock { now() { return Date.now() } }
export class Fixed implements Clock { now() { return 0 } }
export function ask(clock: Clock) { return clock.now() }
`,
    }),
  )
  const reached = (id: string) =>
    (effectsByBox(map).get(box(id)) ?? []).map((reach) => [
      `${reach.effect} ${reach.how}`,
      ...chainOf(map.code!, reach).map(({ line, to }) => `${line} ${to}`),
    ])

  expect(reached('src/ui')).toEqual([
    ['network through', '4 total', '3 prices', '4 load', '2 fetch'],
  ])
  expect(reached('src/db')).toEqual([['network own', '2 fetch']])
  expect(reached('src/math')).toEqual([])
  expect(reached('src/pick/pick.ts#ask')).toEqual([['time may', '4 Real::now', '2 Date.now']])
  expect(reached('tool/store.py#near')).toEqual([['filesystem through', '2 far', '3 os.remove']])
})

test('a function that is handed to a helper, or stored, is followed for its own caller alone', async () => {
  const { map, box } = await mapOf(
    createFolder({
      'jobs.ts': `function save() { fetch('/') }
function note() {}
function first(jobs) { jobs[0]() }
export function saving() { first([save]) }
export function noting() { first([note]) }
const hooks = []
hooks.push(() => save())
export function later() { for (const hook of hooks) hook() }
`,
    }),
  )
  const chains = (name: string) =>
    (effectsByBox(map).get(box(`jobs.ts#${name}`)) ?? []).map(
      (reach) => chainOf(map.code!, reach).at(-1)!.to,
    )

  expect(['saving', 'later', 'noting', 'first'].map(chains)).toEqual([['fetch'], ['fetch'], [], []])
  expect(map.edgeBetween(box('jobs.ts#saving'), box('jobs.ts#first'))?.lines).toHaveLength(1)
})

test('an edit’s imports are sent before it is checked, and only once a map was asked for', async () => {
  const root = createFolder({ ...APP, [RULES]: ONE_WAY })
  const host = { project: new Project({ cwd: root, cache: false }), mayShow: () => true }
  const events: unknown[] = []
  const send: Send = (_, message) => events.push((message as MapFiles).files.includes('src/new.ts'))
  await earlyMapChannel(host).open(send, new AbortController().signal)
  await MAP_LOOKUPS.mapFiles(host)
  host.project.subscribe(() => events.push('checked'))

  writeFiles(root, { 'src/new.ts': '' })
  rmSync(join(root, 'src/cart'), { recursive: true })
  await host.project.update()
  expect(events).toEqual([true, 'checked'])
})

test('an edit’s calls can be had before it is checked', async () => {
  const root = createFolder({ 'a.ts': 'export function a() {}', [RULES]: '' })
  const host = { project: new Project({ cwd: root, cache: false }), mayShow: () => true }
  let early: ReturnType<typeof MAP_LOOKUPS.earlyMapCode> | undefined
  const send: Send = () => (early = MAP_LOOKUPS.earlyMapCode(host))
  await earlyMapChannel(host).open(send, new AbortController().signal)
  await MAP_LOOKUPS.mapCode(host)

  writeFiles(root, { 'b.ts': "import { a } from './a'\nexport const b = () => a()" })
  await host.project.update()
  const exact = await MAP_LOOKUPS.mapCode(host)
  expect(exact!.calls).toHaveLength(1)
  expect([await early, await MAP_LOOKUPS.earlyMapCode(host)]).toEqual([{ code: exact }, {}])
})

const ODD = {
  ...APP,
  ...Object.fromEntries(
    [
      'a.ts',
      'b.ts',
      'c.js',
      'd.ts',
      'e.ts',
      '[id]/x.ts',
      'i/x.ts',
      '(shop)/x.ts',
      'zoo/x.ts',
      'yak/x.ts',
      'a,b {c}/x.ts',
      'q"<b>/x.ts',
    ].map((file) => [`src/${file}`, 'export const api = { get() {} }']),
  ),
  [RULES]: `part front = "src/ui", "src/cart";
    part toasts = "src/ui/toast.ts";
    part mixed = "src/cart", "src/db";
    part store = "src/db";`,
}

test('parts nest, and one that straddles another is named', async () => {
  const { map, box } = await mapOf(createFolder(ODD), { by: 'parts' })

  expect(names(map.boxes.root.children)).toEqual(['front', 'store', 'in no part'])
  expect(names(box('part:front').children).sort()).toEqual(['cart', 'toasts', 'ui'])
  expect(map.boxes.overlapping).toEqual(['mixed'])
  expect(names(usuallyOpen(map.boxes.root))).not.toContain('in no part')
})

test.for(['folders', 'parts'] as const)(
  'the set of each box, by %s, holds just its code',
  async (by) => {
    const { map, snapshot } = await mapOf(createFolder(ODD), { by })
    const { sets } = analyzeBoundaries(universeOf(snapshot, snapshot.graph!))
    const boxes = [...map.boxes.byId.values()].slice(1)
    const files = boxes.filter(({ kind }) => kind === 'file')
    expect(boxes.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['files', 'class', 'object']),
    )

    function holds(box: Box) {
      const [part] = parseFile('a.sage', `part a = ${setOf(map, box)};`).rules as PartNode[]
      return sets.of(part.set).memberOf
    }

    for (const box of boxes.filter((one) => !isCode(one))) {
      const held = files.filter(({ path }) => holds(box)(path))
      expect(names(held), box.id).toEqual(names(files.filter((file) => isInside(file, box))))
    }
    for (const box of boxes.filter(isCode)) {
      const held = allDefinitions(snapshot.graph!).filter((one) => holds(box)(one))
      const places = new Set(held.map(({ file, symbol }) => `${file}:${symbol.line}`))
      expect([...places], box.id).toEqual([`${box.path}:${box.span!.line}`])
    }
  },
)

test.for(['imports', 'calls'] as const)(
  'an export and the checker agree on what a clause about %s breaks',
  async (relation) => {
    const { map, box, snapshot } = await mapOf(createFolder(APP), { relation })
    const folders = box('src').children
    const offers = folders.flatMap((from) =>
      folders.flatMap((to) => (from === to ? [] : offersFor(map, from, to))),
    )
    const counts = new Map<string, number>()

    for (const { clause } of offers) {
      const trial = tryClause(universeOf(snapshot, snapshot.graph!), clause)
      expect(trial, clause).toHaveProperty('breaches')
      counts.set(clause, 'breaches' in trial ? trial.breaches.length : -1)
    }
    for (const { clause, breaking } of offers.filter((offer) => offer.breaking)) {
      expect(breaking!().length, clause).toBe(counts.get(clause))
    }
    // No import is drawn between these two: it passes a barrel.
    expect(counts.get(`"src/ui" never ${relation} "src/math";`)).toBe(1)
  },
)

test.for([
  ['"src/ui" never', 'expected'],
  ['nobody never imports "src/db"', 'nobody'],
  ['"src/gone" never imports "src/db";', 'src/gone'],
  ['', 'expected'],
])('the trial of `%s` says what is wrong with it', async ([clause, words]) => {
  const { snapshot } = await mapOf(createFolder(APP))
  expect(tryClause(universeOf(snapshot, snapshot.graph!), clause)).toMatchObject({
    faults: [{ message: expect.stringContaining(words) }],
  })
})

test('a withheld file keeps its edges and effects, and gives no name', async () => {
  const { map, box } = await mapOf(await createBrokenApp(), { relation: 'calls' }, () => false)

  expect(JSON.stringify([map.data, map.code])).not.toMatch(/draw|total|prices|fetch|"app"/)
  expect(map.edgeBetween(box('src/cart'), box('src/db'))?.lines).toHaveLength(1)
  expect(effectsByBox(map).get(box('src/ui'))).toMatchObject([{ effect: 'network' }])
})

test('the printed map nests, colours breaches, and keeps names as text', async () => {
  const request = { relation: 'imports', limit: 200, format: 'mermaid' } as const
  const { snapshot: broken } = await mapOf(await createBrokenApp())
  expect(printMap(broken, broken.graph!, { ...request, depth: 2 }).text).toMatchInlineSnapshot(`
    "flowchart TB
      subgraph n0["src (6)"]
        n1("ui (2)")
        n2("cart")
        n3("db")
        n4("lib")
        n5("math")
      end
      n2 -->|"1"| n3
      n2 -->|"1 (1 excused)"| n1
      n3 -.->|"1 (1 excused)"| n2
      n4 -->|"1"| n5
      n1 -->|"2 (2 broken)"| n2
      n1 -->|"1"| n4
      linkStyle 1 stroke:#b7791f
      linkStyle 2 stroke:#b7791f
      linkStyle 4 stroke:#d1344b
    "
  `)
  expect(printMap(broken, broken.graph!, { ...request, depth: 9, limit: 8 }).isCut).toBe(true)

  const { snapshot } = await mapOf(createFolder(ODD))
  const print = (format: 'mermaid' | 'dot') =>
    printMap(snapshot, snapshot.graph!, { ...request, id: './src/', format }).text
  expect(print('mermaid')).toContain('("q#34;#60;b#62;")')
  expect(print('dot')).toContain('[label="q\\"<b>"]')
  expect(() => printMap(snapshot, snapshot.graph!, { ...request, id: 'src/carts' })).toThrow(
    'no `src/carts`',
  )
})

test('a workspace of many packages starts with them in view', async () => {
  const files = Array.from({ length: 30 }, (_, n) => [
    [`packages/p${n}/package.json`, JSON.stringify({ name: `p${n}` })],
    [`packages/p${n}/index.ts`, ''],
    [`docs/page${n % 15}.ts`, ''],
  ])
  const { map } = await mapOf(createFolder(Object.fromEntries(files.flat())))

  expect(names(usuallyOpen(map.boxes.root))).toContain('packages')
})

test('the map knows that value flow was given up', async () => {
  const lacksCalls = async () => (await mapOf(createFolder(APP))).map.code.lacksCalls
  expect(await lacksCalls()).toBe(false)
  stopValueFlow()
  expect(await lacksCalls()).toBe(true)
})
