import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { graphOf, openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder } from '../../../../../test/support/project.ts'
import { type CodeGraph, symbolAt, type SymbolRef } from '../../../src/source/index.ts'

function nameOf(graph: CodeGraph, ref: SymbolRef | undefined) {
  const symbol = ref && symbolAt(graph, ref)
  return symbol && (symbol.owner ? `${symbol.owner}::` : '') + symbol.name
}

function callsIn(graph: CodeGraph, file: string) {
  const { facts, links } = graph.files.get(file)!
  return facts.calls.flatMap(({ name }, site) => {
    const link = links.calls[site]
    if (!link) return []

    const targets = link.targets.map((target) => nameOf(graph, target))
    const declaration = nameOf(graph, link.declaration)
    return { ...link, name, targets, declaration, initializer: nameOf(graph, link.initializer) }
  })
}

test('a construct targets the type, and names the constructor that runs', async () => {
  const graph = await graphOf({
    'a.ts':
      'export class A { constructor() {} }\nclass B extends A {}\nclass C {}\nnew B(); new C()',
  })
  expect(callsIn(graph, 'a.ts')).toMatchObject([
    { status: 'resolved', targets: ['B'], initializer: 'A::constructor' },
    { status: 'resolved', targets: ['C'], initializer: undefined },
  ])
})

// @sage test rules.name_alone_never_resolves
test('a call through an interface names its declaration, and a guess says that it is one', async () => {
  const graph = await graphOf({
    'a.ts': `export interface Store { put(): void }
      class Disk implements Store { put() {} }
      function run(store: Store, anything) { store.put(); anything.put() }`,
  })
  expect(callsIn(graph, 'a.ts')).toEqual([
    { name: 'put', status: 'ambiguous', targets: ['Disk::put'], declaration: 'Store::put' },
    { name: 'put', status: 'ambiguous', targets: ['Disk::put'], byName: true },
  ])
})

test('an argument is a reference only if it names a function of the project', async () => {
  const graph = await graphOf({
    'a.ts':
      'export const rate = compute()\nexport class Tax { name() {} }\nexport function tax() {}',
    'b.ts': `import { rate, Tax, tax } from './a'
      export const f = (row) => use(rate, Tax, String, row.name, row ? tax : null)`,
  })
  expect(callsIn(graph, 'b.ts').map(({ name }) => name)).toEqual(['use', 'tax'])
})

test('a receiver that is defined through itself still has candidates', async () => {
  const graph = await graphOf({
    'a.js': 'export class N { go() {} }\nlet node = new N()\nnode = node.next\nnode.go()',
  })
  expect(callsIn(graph, 'a.js')[1]).toMatchObject({ status: 'ambiguous', targets: ['N::go'] })
})

test('imports, type uses and supertypes lead through aliases to definitions', async () => {
  const graph = await graphOf({
    'a.ts': 'export interface Store {}\nexport const size = 1\nexport default class Base {}',
    'index.ts': "export { Store as Shelf, size, default as Base } from './a'",
    'b.ts': `import { Shelf, size, Base } from './index'
      import { Lost } from './gone'
      class Disk extends Base implements Shelf, Lost { made: Date }`,
  })
  const { links } = graph.files.get('b.ts')!

  expect(links.imports[0].symbols.map((ref) => nameOf(graph, ref))).toEqual([
    'Store',
    'size',
    'Base',
  ])
  expect(links.typeUses.map(({ status, targets }) => nameOf(graph, targets[0]) ?? status)).toEqual([
    'Base',
    'Store',
    'unresolved',
    'external',
  ])
  expect(links.inheritance).toMatchObject([
    { relation: 'extends', subtypeName: 'Disk', typeUse: 0, subtype: { status: 'resolved' } },
    { relation: 'implements', typeUse: 1 },
    { relation: 'implements', typeUse: 2 },
  ])
})

test("the bundler's aliases come first", async () => {
  const root = createFolder({
    'src/a.ts': 'export {}',
    'src/main.ts': "import '@/a'\nimport '~a'\nimport '@/gone'\nimport 'old'",
  })
  const aliases = [
    { find: '@', replacement: join(root, 'src') },
    { find: /^~(.*)/, replacement: '/src/$1' },
    { find: 'old', replacement: 'new' },
  ]
  const graph = await openIndex(root, { aliases, cache: false }).refresh()
  const { imports } = graph.files.get('src/main.ts')!.links

  expect(imports.map(({ status, targets }) => targets[0] ?? status)).toEqual([
    'src/a.ts',
    'src/a.ts',
    'unresolved',
    'external',
  ])
})

test.for([
  ['.gitignore', 'dist'],
  ['notes.txt', ''],
])('a linked and built workspace package leads to its source, with %s', async ([file, text]) => {
  const root = createFolder({
    [file]: text,
    'lib/package.json': '{ "name": "lib", "main": "dist/index.js" }',
    'lib/dist/index.js': 'export function go() {}',
    'lib/src/index.ts': 'export function go() {}',
    'main.ts': "import 'lib'",
  })
  mkdirSync(join(root, 'node_modules'))
  symlinkSync(join(root, 'lib'), join(root, 'node_modules/lib'), 'junction')

  const graph = await openIndex(root, { cache: false }).refresh()
  expect(graph.files.get('main.ts')!.links.imports[0].targets).toEqual(['lib/src/index.ts'])
})
