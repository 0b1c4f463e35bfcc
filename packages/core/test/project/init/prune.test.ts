import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { stopValueFlow } from '../../../../../test/support/flow.ts'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import type { Draft } from '../../../src/draft/index.ts'
import { adopt, CARGO, edit, init, initPassing, plan, read, SHOP } from './support.ts'

const PRUNE = { update: true, prune: true }
const FORCE = { ...PRUNE, force: true }
const DB = 'architecture/shop/db.sage'
const UI = 'architecture/shop/ui.sage'
const CODE = {
  ...SHOP,
  'src/db/rows.ts': '/** Reads a row. */\nexport function load() {}\nexport function count() {}\n',
  'src/db/save.ts': '/** Writes a row. */\nexport function save() {}\n',
  'src/ui.ts': `import { load } from './db/rows'\nimport { save } from './db/save'
export function draw() { load() }\nexport function submit() { save() }\n`,
}

const removed = ({ pruned }: Draft) => [
  ...pruned.units.map(({ unit }) => unit.id),
  ...pruned.clauses.map(({ clause }) => clause),
]
const kept = ({ pruned }: Draft) => pruned.kept.map(({ reason, unit }) => `${reason} ${unit.id}`)

function deleteSave(root: string) {
  rmSync(join(root, 'src/db/save.ts'))
  edit(root, 'src/ui.ts', "import { save } from './db/save'", '')
  edit(root, 'src/ui.ts', '{ save() }', '{}')
}

test('leaves the model that a first draft of the remaining code would give', async () => {
  const { root } = await adopt(CODE)
  deleteSave(root)
  edit(root, 'src/ui.ts', '{ load() }', '{}')
  const { draft } = await initPassing(root, PRUNE)

  expect(removed(draft)).toEqual([
    'shop::db::Save',
    'shop::db::Save::save',
    'invokes crate::db::Save::save();',
    'invokes crate::db::Rows::load();',
  ])
  const fresh = await adopt({
    ...SHOP,
    'src/db/rows.ts': CODE['src/db/rows.ts'],
    'src/ui.ts': 'export function draw() {}\nexport function submit() {}',
  })
  for (const file of [DB, UI]) expect(read(root, file)).toBe(read(fresh.root, file))
})

test('no clause is called unused once value flow has been given up', async () => {
  const { root } = await adopt({
    ...SHOP,
    'src/rows.ts': 'export function save() {}',
    'src/ui.ts': `import { save } from './rows'
      const all = []
      all.push(save)
      export function submit() { for (const one of all) one() }`,
  })
  expect(removed((await plan(root, PRUNE)).draft)).toEqual([])

  stopValueFlow()
  await expect(plan(root, PRUNE)).rejects.toThrow('cannot tell which clauses are unused')
})

test('a module and a crate go with their files, and with the lines that list them', async () => {
  const { root } = await adopt({
    'a/package.json': '{ "name": "a" }',
    'a/one.js': "import { two } from '../b/two.js'\nexport function one() { two() }",
    'a/old.js': 'export function old() {}',
    'b/package.json': '{ "name": "b", "description": "The second." }',
    'b/two.js': 'export function two() {}',
  })
  for (const path of ['b', 'a/old.js']) rmSync(join(root, path), { recursive: true })
  edit(root, 'a/one.js', /import.*|two\(\)/g, '')
  await initPassing(root, PRUNE)

  expect(readdirSync(join(root, 'architecture'))).toEqual(['.drafted', 'a'])
  expect(readdirSync(join(root, 'architecture/a'))).toEqual(['crate.sage', 'one.sage'])
  expect(read(root, 'architecture/a/crate.sage')).not.toMatch(/depends|old/)
})

test('the file that an update gave a source file goes with that file', async () => {
  const { root } = await adopt(CODE)
  const before = readdirSync(join(root, 'architecture'), { recursive: true })
  writeFiles(root, {
    'src/db/wipe.ts': 'export function wipe() {}',
    'src/x.ts': 'export class X {}',
  })
  await initPassing(root, PRUNE)
  expect(read(root, 'architecture/shop/db/wipe.sage')).toContain('module crate::db;')

  for (const file of ['src/db/wipe.ts', 'src/x.ts']) rmSync(join(root, file))
  await initPassing(root, PRUNE)
  expect(readdirSync(join(root, 'architecture'), { recursive: true })).toEqual(before)
})

test('a module and its crate survive the file that held their markers', async () => {
  const { root } = await adopt({
    ...SHOP,
    'src/db/a.ts': 'export function a() {}',
    'src/db/b.ts': 'export function b() {}',
  })
  expect(read(root, 'src/db/a.ts')).toMatch(/marker crate\n.*marker crate::db\n/)
  rmSync(join(root, 'src/db/a.ts'))

  const { draft, sourceChanges } = await initPassing(root, PRUNE)
  expect(removed(draft)).toEqual(['shop::db::A', 'shop::db::A::a'])
  expect(sourceChanges).toEqual([])
})

test.for<[string, Files, string, RegExp]>([
  [
    'Python',
    {
      'pyproject.toml': '[project]\nname = "shop"',
      'm.py': 'def a():\n    pass\ndef b():\n    pass\n',
    },
    'm.py',
    /# @sage \S+::b\n[^]*/,
  ],
  [
    'Rust',
    { ...CARGO, 'src/lib.rs': 'pub fn a() {}\npub fn b() {}\n' },
    'src/lib.rs',
    /\/\/ @sage \S+::b\n[^]*/,
  ],
])('prunes %s', async ([, files, file, second]) => {
  const { root } = await adopt(files)
  edit(root, file, second, '')
  expect(removed((await initPassing(root, PRUNE)).draft)).toEqual([expect.stringMatching(/::b$/)])
})

test("keeps a person's layout, line endings and byte-order mark", async () => {
  const marked = `\ufeffmodule crate::m; // Ours.
class M {
\t"""Ours."""
\tfn a() -> () { """""" envelope { «invokes self.b(); »invokes self.c(); «invokes self.a(); »} }
«
\tfn b() -> () {
\t\t""""""
\t\tenvelope {}
\t}
»
\tfn c() -> () { """""" envelope {} }« fn d() -> () { """""" envelope {} }»
}`.replaceAll('\n', '\r\n')
  const root = createFolder({
    ...SHOP,
    'architecture/shop/crate.sage': 'crate shop { """Ours.""" module m; }',
    'architecture/shop/m.sage': marked.replace(/[«»]/g, ''),
    'src/m.ts': 'export class M { a() { this.c() } c() {} }\n// @sage marker crate',
  })
  await initPassing(root, PRUNE)
  expect(read(root, 'architecture/shop/m.sage')).toBe(marked.replace(/«[^»]*»/g, ''))
})

describe('what a person wrote', () => {
  const SAVE = 'crate::db::Save::save'
  test.for([
    ['prose', DB, 'Writes a row.', 'Writes a row, in one transaction.'],
    ['comment', DB, '    fn save', '    // Slow.\n$&'],
    ['comment', UI, `${SAVE}();`, '$& // For now.'],
    ['prohibition', UI, 'load();', `$&\n            forbid transitive ${SAVE};`],
    [
      'prohibition',
      DB,
      /(?<=a row\."""\s+)envelope \{\}(?=\s+\}\s+\}\s*$)/,
      'envelope { forbid transitive crate::ui::Ui::draw; }',
    ],
    ['declaration', DB, 'fn save() -> ()', 'fn save() -> bool'],
  ] as const)('a %s in %s goes only by force', async ([kind, file, from, to]) => {
    const { root } = await adopt(CODE)
    edit(root, file, from, to)
    const written = read(root, DB)
    deleteSave(root)

    const held = await init(root, PRUNE)
    expect(held.draft.pruned).toMatchObject({
      units: [],
      kept: [{ unit: { name: 'save' }, handwritten: [{ kind, file }] }],
    })
    expect(read(root, DB)).toBe(written)
    expect(held.snapshot.results).toMatchObject({ model: 'passed', correspondence: 'failed' })

    const { draft } = await initPassing(root, FORCE)
    expect(draft.pruned.units.flatMap(({ handwritten }) => handwritten)).toMatchObject([{ kind }])
    expect(read(root, DB) + read(root, UI)).not.toMatch(/save|Slow|For now/)
  })

  test('drafted prose is still known after its doc comment has changed', async () => {
    const { root } = await adopt(CODE)
    edit(root, 'src/db/save.ts', 'Writes', 'Stores')
    await initPassing(root, PRUNE)
    deleteSave(root)
    expect(kept((await initPassing(root, PRUNE)).draft)).toEqual([])
  })

  test('without a record, prose counts as drafted once an update has seen its doc comment', async () => {
    const [unseen, seen] = [(await adopt(CODE)).root, (await adopt(CODE)).root]
    for (const root of [unseen, seen]) {
      rmSync(join(root, 'architecture/.drafted'), { recursive: true })
    }
    await initPassing(seen, { update: true })
    for (const root of [unseen, seen]) deleteSave(root)

    expect(kept((await plan(unseen, PRUNE)).draft)).toEqual(['handwritten shop::db::Save::save'])
    expect(kept((await plan(seen, PRUNE)).draft)).toEqual([])
  })

  test('a unit that a boundary names stays, even by force', async () => {
    const { root } = await adopt(CODE)
    writeFiles(root, { 'architecture/rules.sage': 'part saving = $shop::db::Save::save;' })
    deleteSave(root)
    const { draft, snapshot } = await init(root, FORCE)

    expect(kept(draft)).toEqual(['needed shop::db::Save::save'])
    expect(snapshot.results.model).toBe('passed')
  })

  test('a crate that was modelled before its code is left alone', async () => {
    const { root } = await adopt(CODE)
    writeFiles(root, {
      'architecture/next/crate.sage': `crate next { """""" }
        class Plan { """""" fn go() -> () { """""" envelope { invokes self.go(); } } }`,
    })
    expect(removed((await plan(root, FORCE)).draft)).toEqual([])
  })
})

describe.for([true, false])('code that was not read (with a record: %s)', (hasRecord) => {
  test.for<[string, (root: string) => void]>([
    ['does not parse', (root) => edit(root, 'src/db/save.ts', '{}', '{')],
    [
      'is excluded',
      (root) => writeFiles(root, { 'sage.config.json': '{ "exclude": ["src/db"] }' }),
    ],
    [
      'is not included',
      (root) => writeFiles(root, { 'sage.config.json': '{ "include": ["src/ui.ts"] }' }),
    ],
    ['is ignored by git', (root) => writeFiles(root, { '.gitignore': 'save.ts' })],
    ['is not text', (root) => writeFiles(root, { 'src/db/save.ts': '\0\0\0x' })],
  ])('a file that %s loses nothing', async ([, hide]) => {
    const { root } = await adopt(CODE)
    if (!hasRecord) rmSync(join(root, 'architecture/.drafted'), { recursive: true })
    hide(root)
    const { draft, modelChanges, removals } = await plan(root, FORCE)

    expect([modelChanges, removals]).toEqual([[], []])
    expect(kept(draft)).toContain('unread shop::db::Save::save')
  })
})

test('build output does not keep a unit alive', async () => {
  const { root } = await adopt(CODE)
  writeFiles(root, { '.gitignore': 'dist', 'dist/save.js': read(root, 'src/db/save.ts') })
  deleteSave(root)
  expect(removed((await initPassing(root, PRUNE)).draft)).toContain('shop::db::Save')
})

test('with folders, only their units go', async () => {
  const { root } = await adopt(CODE)
  deleteSave(root)
  expect((await plan(root, { ...PRUNE, folders: ['src/ui.ts'] })).draft.pruned.units).toEqual([])
  await initPassing(root, { ...PRUNE, folders: ['src/db'] })
})

describe('a clause that no certain call uses', () => {
  const HELPED = {
    ...SHOP,
    'src/db.ts': 'export class Db { save() {} }',
    'src/ui.ts': `import { Db } from './db'\nimport { help } from './help.generated'
      export function draw(any) { help() }`,
    'src/help.generated.ts':
      "import { Db } from './db'\nexport function help() { new Db().save() }",
  }
  test.for<[string, boolean, [string, string, string][]]>([
    ['goes', true, [['src/ui.ts', 'help()', '']]],
    ['stays if a call may use it', false, [['src/ui.ts', 'help()', 'any.save()']]],
    ['stays behind a helper that does not parse', false, [['src/help.generated.ts', '}', '']]],
    ['stays behind an import that leads nowhere', false, [['src/ui.ts', 'help.gen', 'x.gen']]],
    [
      'stays if it has a comment',
      false,
      [
        ['src/ui.ts', 'help()', ''],
        [UI, 'save();', '$& // At run time.'],
      ],
    ],
  ])('%s', async ([, goes, edits]) => {
    const { root } = await adopt(HELPED)
    for (const [file, from, to] of edits) edit(root, file, from, to)
    expect(removed((await plan(root, FORCE)).draft)).toEqual(
      goes ? ['invokes crate::db::Db::save();'] : [],
    )
  })
})

describe('a clause for a callback, which only a run needs', () => {
  const RUN = 'architecture/shop/run.sage'
  const withRun = (run: string, work: string) =>
    adopt({
      ...SHOP,
      'src/db.ts': 'export function save() {}\nexport function load() {}',
      'src/run.ts': `function retry(work) { work() }\nexport function run(work) { ${run} }`,
      'src/main.ts': `import { save } from './db'\nimport { run } from './run'\nrun(${work})`,
    })
  const CLAUSES = ['invokes crate::db::Db::save();', 'invokes crate::db::Db::load();']

  test.for([
    ['work()', 'save', CLAUSES.slice(1)],
    ['work()', '() => save()', CLAUSES.slice(1)],
    ['retry(work)', 'save', CLAUSES.slice(1)],
    ['retry(() => {})', 'save', CLAUSES],
  ] as const)('stays only if `%s` can call `%s`', async ([run, work, unused]) => {
    const { root } = await withRun(run, work)
    edit(root, RUN, 'envelope {}', `envelope { ${CLAUSES.join(' ')} }`)
    expect(removed((await plan(root, PRUNE)).draft)).toEqual(unused)
  })
})

describe('inheritance', () => {
  const FAMILY = {
    ...SHOP,
    'src/m/base.ts': 'export abstract class Base { abstract run(): void\n stop() {} }',
    'src/m/job.ts': `import { Base } from './base'
      export class Job extends Base {\n run() { this.stop() }\n }`,
  }

  test('a class outlives its base', async () => {
    const { root } = await adopt(FAMILY)
    rmSync(join(root, 'src/m/base.ts'))
    edit(root, 'src/m/job.ts', /import.*|extends Base|this.stop\(\)/g, '')
    await initPassing(root, PRUNE)
    expect(read(root, 'architecture/shop/m.sage')).not.toMatch(/extends|override|stop/)
  })

  test('an override of an abstract method goes only with that method', async () => {
    const { root } = await adopt(FAMILY)
    edit(root, 'src/m/job.ts', /\/\*\* @sage \S+run[^]*stop\(\) \}/, '')
    expect(kept((await plan(root, PRUNE)).draft)).toEqual(['needed shop::m::Job::run'])

    edit(root, 'src/m/base.ts', /\/\*\* @sage \S+run[^]*void/, '')
    await initPassing(root, PRUNE)
  })
})

describe('a unit that was taken out', () => {
  test('stays out, while its new neighbours come in, until it is annotated', async () => {
    const { root } = await adopt({
      ...CODE,
      'src/db/rows.ts': `import { save } from './save'
export function load() { save() }\nexport function count() {}\n`,
    })
    edit(root, DB, / {4}fn load[^]*?\n {4}\}\n\n/, '')
    edit(root, 'src/db/rows.ts', /.*::load.*\n([^]*)/, '$1export function find() {}\n')
    const { ids, clauses, draft } = await initPassing(root, PRUNE)

    expect(ids.filter((id) => id.includes('Rows'))).toEqual([
      'shop::db::Rows::count',
      'shop::db::Rows::find',
    ])
    expect(clauses['shop::ui::Ui::draw']).toEqual(['crate::db::Save::save'])
    expect(draft.takenOut).toBe(1)

    edit(root, 'src/db/rows.ts', 'export function load', '/** @sage crate::db::Rows::load */\n$&')
    expect((await initPassing(root, PRUNE)).ids).toContain('shop::db::Rows::load')
  })

  test('may be a whole module, with the functions that its files get later', async () => {
    const { root } = await adopt(CODE)
    rmSync(join(root, UI))
    edit(root, 'architecture/shop/crate.sage', 'module ui;', '')
    edit(root, 'src/ui.ts', /.*@sage.*\n/g, '')
    edit(root, 'src/ui.ts', /$/, 'export function hide() {}')

    expect((await initPassing(root, { update: true })).draft.units).toEqual([])
    expect(existsSync(join(root, 'architecture/shop/ui'))).toBe(false)
  })

  test.for([
    ['a function', 'src/db/table.ts', /.*::count.*\n/, / {4}fn count[^]*?\n {4}\}\n/],
    ['a function', 'src/store/rows.ts', /.*::count.*\n/, / {4}fn count[^]*?\n {4}\}\n/],
    ['a class', 'src/store/rows.ts', /.*@sage.*Rows.*\n/g, /class Rows[^]*?\n\}\n/],
  ] as const)('%s stays out when its file moves to %s', async ([, to, annotations, unit]) => {
    const { root } = await adopt({
      ...SHOP,
      'src/db/a.ts': 'export class A { a() {} }',
      'src/db/rows.ts': 'export function load() {}\nexport function count() {}\n',
    })
    edit(root, DB, unit, '')
    edit(root, 'src/db/rows.ts', annotations, '')
    writeFiles(root, { [to]: read(root, 'src/db/rows.ts') })
    rmSync(join(root, 'src/db/rows.ts'))
    writeFiles(root, { 'src/db/other.ts': 'export function count() {}' })

    const { ids } = await initPassing(root, PRUNE)
    expect(ids.filter((id) => id.endsWith('count'))).toEqual(['shop::db::Other::count'])
  })

  test('is told from a function that was pruned and has come back', async () => {
    const { root } = await adopt(CODE)
    deleteSave(root)
    await initPassing(root, PRUNE)
    writeFiles(root, { 'src/db/save.ts': CODE['src/db/save.ts'] })
    expect((await initPassing(root, PRUNE)).ids).toContain('shop::db::Save::save')
  })

  test('is told from a function that has only lost its annotation', async () => {
    const { root } = await adopt(CODE)
    writeFiles(root, { 'src/db/save.ts': CODE['src/db/save.ts'] })
    expect((await initPassing(root, PRUNE)).modelChanges).toEqual([])
  })
})

describe('the record', () => {
  const VERSION_1 = `{
  "version": 1,
  "files": {
    "src/m.ts": {
      "M": "shop::m::M",
      "M.cut": "shop::m::M::cut",
      "M.gone": "shop::m::M::gone d56c74f0"
    }
  }
}`
  const withRecord = (record: string) =>
    createFolder({
      ...SHOP,
      'architecture/.drafted/any.json': record,
      'architecture/shop/crate.sage': 'crate shop { """""" module m; }',
      'architecture/shop/m.sage': `module crate::m;
        class M { """""" fn gone() -> () { """Was drafted.""" envelope {} } }`,
      'src/m.ts': '/** @sage crate::m::M */\nexport class M { cut() {} added() {} }',
    })

  test('of version 1 keeps a unit out, and knows its prose', async () => {
    expect((await initPassing(withRecord(VERSION_1), PRUNE)).ids).toEqual(['shop::m::M::added'])
  })

  test.for([
    [VERSION_1.replace('1', '2'), 'has version 2, which is newer'],
    [`<<<<<<< ours\n${VERSION_1}\n=======\n>>>>>>> theirs\n`, 'it has a merge conflict'],
    ['{ "version": 1, "files": [] }', 'is not a table'],
    ['null', 'lacks its `version`'],
  ])('is refused if it cannot be trusted: %#', async ([record, message]) => {
    await expect(plan(withRecord(record), PRUNE)).rejects.toThrow(message)
  })
})
