import { expect, test } from 'vitest'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { analyzeBoundaries, formatBaseline } from '../../src/check/index.ts'
import { Project } from '../../src/project/index.ts'

const CODE = {
  'package.json': '{ "dependencies": { "axios": "*" } }',
  'src/ui/view.ts': "import { flush } from '../kit'\nexport function draw() { flush() }",
  'src/kit.ts': "import { write } from './db/rows'\nexport function flush() { write() }",
  'src/db/rows.ts': 'export function write() {}',
}

const rules = (clauses: string) => ({
  'architecture/rules.sage': `boundary b { """Why.""" ${clauses} }`,
})
const check = (files: Files) => new Project({ cwd: createFolder({ ...CODE, ...files }) }).current()

test.for([
  ['"src" never import "src/db";', 'did you mean `imports`?'],
  ['"src" nevr imports "src/db";', 'did you mean `never`?'],
  ['independant "src/ui", "src/db";', 'did you mean `independent`?'],
  ['"src/ui" imports "src/db";', '`A never imports B`'],
  ['"src" never reaches effect "time";', 'an effect has no quotes'],
  ["'src' never imports packages;", 'straight double quotes'],
  ['src/ui never imports packages;', 'straight double quotes'],
  ['"src" never reaches effect netwrok;', 'did you mean `network`?'],
  ['"src" never imports pakages;', 'did you mean `packages`?'],
  ['"src/iu/*.ts" never imports packages;', 'did you mean `"src/ui/*.ts"`?'],
  ['"ui" never imports packages;', 'did you mean `"src/ui"`?'],
  ['"src/ui" never imports "axios";', 'did you mean `package "axios"`?'],
  ['"!src/db" never imports packages;', 'did you mean `all except "src/db"`?'],
  ['"src/ui" never calls fn "wirte";', 'did you mean `"write"`?'],
])('%s is answered with: %s', async ([clause, help]) => {
  const { diagnostics } = await check(rules(clause))

  expect(diagnostics.map((one) => one.help)).toEqual([expect.stringContaining(help)])
})

test('a breach has its boundary, its reason, and each step at its line', async () => {
  const { diagnostics, results } = await check(rules('"src/ui" never reaches fn "write";'))

  expect(results.boundaries).toBe('failed')
  expect(diagnostics).toMatchObject([
    {
      file: 'src/ui/view.ts',
      line: 2,
      boundary: 'b',
      reason: 'Why.',
      path: ['draw', 'flush', 'write'],
      related: [{ file: 'src/kit.ts', line: 2 }, { file: 'architecture/rules.sage' }],
    },
  ])
})

test('a rule about imports builds no call graph, and minds no file that it does not need', async () => {
  const { graph, results } = await check({
    ...rules('"src/ui" never imports "src/db";'),
    'src/db/broken.ts': 'export const = ',
  })

  expect(results.boundaries).toBe('passed')
  expect(graph!.files.get('src/kit.ts')!.facts.symbols).toEqual([])
})

test('rules about imports parse no file that they do not need', async () => {
  const { graph, model } = await check({
    ...rules('"src/ui" never loads packages; layers "src/ui" > "src/db"; acyclic "src";'),
    'src/kit.test.ts': '',
    'scripts/release.ts': '',
  })
  const parsed = new Set<string>()
  const watch = (file: string, indexed: object) =>
    new Proxy(indexed, {
      get(target, key) {
        if (key === 'facts' || key === 'links') parsed.add(file)
        return Reflect.get(target, key)
      },
    })
  const files = new Map([...graph!.files].map(([file, indexed]) => [file, watch(file, indexed)]))
  analyzeBoundaries({ model, graph: { ...graph, files }, files: [...files.keys()] })

  expect([...parsed].sort()).toEqual(['src/db/rows.ts', 'src/kit.ts', 'src/ui/view.ts'])
})

test.for(['"src/ui" never loads "src/db";', '"src/ui" never reaches fn "write";'])(
  'an update equals a fresh check: %s',
  async (clause) => {
    const root = createFolder({ ...CODE, ...rules(clause) })
    const project = new Project({ cwd: root })
    const counts = [(await project.current()).diagnostics.length]

    for (const files of [
      { 'src/kit.ts': 'export function flush() {}' },
      { 'src/ui/new.ts': "import { save } from '../save'\nsave()" },
      { 'src/save.ts': "export { write as save } from './db/rows'" },
      rules('"src/ui" never calls fn "flush"; "src/ui" never imports "src/db";'),
    ]) {
      writeFiles(root, files)
      const { diagnostics } = await project.update(Object.keys(files))
      expect(diagnostics).toEqual((await new Project({ cwd: root }).current()).diagnostics)
      counts.push(diagnostics.length)
    }
    expect(counts).toEqual([1, 0, 1, 1, 2])
  },
)

const withCall = (text: string, added: string) => text.replace(/ }$/, `; ${added} }`)

test.for([
  [
    'moved code',
    { 'src/kit.ts': `\n\n${CODE['src/kit.ts']}`, 'src/ui/view.ts': `\n${CODE['src/ui/view.ts']}` },
    false,
  ],
  ['a second way in', { 'src/ui/view.ts': withCall(CODE['src/ui/view.ts'], 'flush()') }, true],
  ['a way in from a new file', { 'src/ui/list.ts': CODE['src/ui/view.ts'] }, true],
  ['a second call in the helper', { 'src/kit.ts': withCall(CODE['src/kit.ts'], 'write()') }, true],
  [
    'a call by a new helper',
    { 'src/kit.ts': `function more() { write() }\n${withCall(CODE['src/kit.ts'], 'more()')}` },
    true,
  ],
] as const)('with a baseline: %s', async ([, files, fails]) => {
  const clauses = rules('"src/ui" never reaches fn "write";')
  const baseline = formatBaseline((await check(clauses)).findings)
  const { diagnostics } = await check({ ...clauses, ...files, 'sage.baseline.json': baseline })

  expect([...new Set(diagnostics.map(({ code }) => code))]).toEqual(
    fails ? ['boundaries.broken'] : [],
  )
})

test('a second way in says why the old one is reported too', async () => {
  const clauses = rules('"src/ui" never reaches fn "write";')
  const { diagnostics } = await check({
    ...clauses,
    'src/ui/view.ts': withCall(CODE['src/ui/view.ts'], 'flush()'),
    'sage.baseline.json': formatBaseline((await check(clauses)).findings),
  })

  const help = expect.stringContaining('the baseline knows 1 of these 2 faults')
  expect(diagnostics).toMatchObject([{ help }, { help }])
})

test('a known gap stays known when its call gains a candidate', async () => {
  const files = {
    ...rules('"src/ui" never reaches "src/db";'),
    'src/ui/view.ts': 'export function draw(canvas) { canvas.clear() }',
    'src/db/table.ts': 'export class Table { clear() {} }',
  }
  const { diagnostics, results } = await check({
    ...files,
    'src/db/cache.ts': 'export class Cache { clear() {} }',
    'sage.baseline.json': formatBaseline((await check(files)).findings),
  })

  expect(results.boundaries).toBe('incomplete')
  expect(diagnostics).toEqual([])
})

test.for([
  ['TypeScript', 'app/view.ts', "import './gone'", true],
  ['Python', 'app/view.py', 'from .gone import draw', false],
  ['Rust', 'app/src/lib.rs', 'use crate::gone::draw;', false],
] as const)('the help for an unresolved import fits %s', async ([, file, text, hasTsconfig]) => {
  const { diagnostics } = await check({
    ...rules('"app" never imports "src/db";'),
    'app/Cargo.toml': '[package]\nname = "app"',
    [file]: text,
  })

  expect(diagnostics).toMatchObject([
    { file, message: expect.stringContaining('leads to no known file') },
  ])
  expect(diagnostics[0].help).toMatch(/^correct it/)
  expect(diagnostics[0].help!.includes('tsconfig')).toBe(hasTsconfig)
})

test('a dependency of both a router and a controller is one breach', async () => {
  const { diagnostics } = await check({
    ...rules('decorated "get" never reaches fn "erase";'),
    'views.py': `from fastapi import APIRouter, Depends
def erase(): ...
def sweep():
    erase()
router = APIRouter(dependencies=[Depends(sweep)])
class Rows:
    count: int = Depends(sweep)
    @router.get("/")
    def read(self): ...`,
  })

  expect(diagnostics).toMatchObject([{ line: 8, path: ['Rows::read', 'sweep', 'erase'] }])
  expect(diagnostics[0].related![0].message).toContain('is given its dependencies here')
})

const chained = (query: string) => ({
  ...rules('"src/ui" never calls package "typeorm";'),
  'src/ui/view.ts': `import { Repository } from 'typeorm'\nexport const all = (repo: Repository) => ${query}`,
})
const QUERY =
  "repo\n  .createQueryBuilder('a')\n  .where('a.b = (1', { c: [2] }) // it's\n  .getMany<Row>()"

test('a fluent chain is one error, at its first link', async () => {
  const { diagnostics } = await check(chained(QUERY))

  expect(diagnostics).toMatchObject([{ severity: 'error', line: 3 }])
})

test('a baseline with an entry for each link accepts the chain, and no new link', async () => {
  const names = ['', '.where', '.where.getMany'].map(
    (rest) => `typeorm.Repository.createQueryBuilder${rest}`,
  )
  const faults = names.map((name) => ({
    code: 'boundaries.broken',
    subject: 'src/ui/view.ts',
    target: `b: ${name}`,
    count: 1,
    steps: { [`src/ui/view.ts → ${name}`]: 1 },
  }))
  const baseline = { 'sage.baseline.json': JSON.stringify({ version: 2, faults }) }
  const same = await check({ ...chained(QUERY), ...baseline })
  const longer = await check({ ...chained(`${QUERY}\n  .delete()\n  .execute()`), ...baseline })

  expect(same).toMatchObject({ diagnostics: [], baselined: 1 })
  expect(JSON.parse(formatBaseline(same.findings)).faults).toEqual(faults)
  expect(longer.results.boundaries).toBe('failed')
  expect(longer.diagnostics).toMatchObject([{ severity: 'error', line: 6 }])
})

test('a page of SvelteKit is shown with its route, and stored without it', async () => {
  const { diagnostics, findings } = await check({
    ...rules('rendering never reaches effect network;'),
    'src/routes/users/[id]/+page.svelte': "<script>fetch('/')</script>",
  })

  expect(diagnostics[0].message).toContain('`users/[id]/+page::setup` reaches `fetch`')
  expect(findings).toMatchObject([{ target: 'b: fetch' }])
})
