import { expect, test } from 'vitest'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { type Files, sage, writeFiles } from '../../../../test/support/project.ts'
import { lines, projectTools } from './support.ts'

/** `//+` is where a call is added. */
const CODE: Record<string, string> = {
  'package.json':
    '{ "dependencies": { "axios": "*", "zod": "*" }, "devDependencies": { "msw": "*" } }',
  'src/app/main.ts':
    "import { cart } from '../features/cart'\nexport function main() { cart() //+\n}",
  'src/features/cart/index.ts': "export { cart } from './cart'",
  'src/features/cart/cart.ts':
    "import { pad } from '../../kit/pad'\nexport function cart() { pad() //+\n}",
  'src/features/user/user.ts': 'export function user() { //+\n}',
  'src/features/user/user.test.ts': 'export {}',
  'src/ui/view.tsx':
    "import { pad } from '../kit/pad'\nexport function View() { pad() //+\n return <p /> }",
  'src/kit/pad.ts': 'export function pad() { //+\n}\nexport function unused() {}',
  'src/kit/table.ts': "import { read } from '../db/rows'\nexport function table() { read() }",
  'src/kit/index.ts': "export { read } from '../db/rows'\nexport { pad } from './pad'",
  'src/db/rows.ts': 'export interface Row {}\nexport function read() { //+\n}',
  'src/db/store.ts': `export interface Store { save(): void }
    export class Disk implements Store { constructor() { Date.now() } save() { localStorage.clear() } }
    export class Fake implements Store { save() {} }`,
  'src/client.ts': "import axios from 'axios'\nexport function get() { axios.get('') //+\n}",
}

const rules = (clause: string): Files => ({
  'architecture/rules.sage': `part feature = each "src/features/*";\nboundary rule { """Why.""" ${clause}; }`,
})

interface Permission {
  verdict: string
  breaches: { items: { message: string }[] }
}

const [MAIN, CART, USER] = [
  'src/app/main.ts',
  'src/features/cart/cart.ts',
  'src/features/user/user.ts',
]
const [VIEW, PAD, ROWS] = ['src/ui/view.tsx', 'src/kit/pad.ts', 'src/db/rows.ts']
const LAYERS = 'layers "src/app" > feature > "src/ui"'

type Case = [
  clause: string,
  verdict: string,
  file: string,
  args: object,
  imports: string,
  call?: string,
]

// oxfmt-ignore
const CASES: Case[] = [
  ['"src/ui" never imports "src/db"', 'no', VIEW, { target: ROWS }, "import '../db/rows'"],
  ['"src/ui" never imports "src/db"', 'no', 'src/ui/new.ts', { target: '../db/rows' }, "import '../db/rows'"],
  ['"src/ui" never imports "src/db"', 'yes', PAD, { target: ROWS }, "import '../db/rows'"],
  ['"src/ui" never imports "src/db"', 'no', VIEW, { target: 'Row' }, "import type { Row } from '../db/rows'"],
  ['"src/ui" never imports "src/db" ignoring types', 'yes', VIEW, { target: ROWS, how: 'type' }, "import type { Row } from '../db/rows'"],
  ['"src/ui" never imports "src/db"', 'no', VIEW, { target: 'src/kit/index.ts', names: 'read' }, "export { read } from '../kit'"],
  ['"src/ui" never imports "src/db"', 'yes', VIEW, { target: 'src/kit/index.ts', names: 'pad' }, "export { pad } from '../kit'"],
  ['"src/ui" never loads "src/db"', 'no', VIEW, { target: 'src/kit/table.ts' }, "import '../kit/table'"],
  ['"src/ui" never loads "src/db"', 'no', PAD, { target: 'src/kit/table.ts' }, "import './table'"],
  ['"src/ui" never loads "src/db"', 'yes', PAD, { target: ROWS, how: 'type' }, "import type { Row } from '../db/rows'"],
  ['"src/ui" never loads "src/db"', 'yes', USER, { target: ROWS }, "import '../../db/rows'"],
  ['"src/ui" loads "src/db" only through "src/kit/table.ts"', 'yes', PAD, { target: 'src/kit/table.ts' }, "import './table'"],
  ['only "src/client.ts" imports package "axios"', 'no', PAD, { target: 'axios' }, "import 'axios'"],
  ['only "src/client.ts" imports package "axios"', 'yes', 'src/features/user/user.test.ts', { target: 'axios' }, "import 'axios'"],
  ['"src/db" imports only standard', 'yes', ROWS, { target: 'node:fs' }, "import 'node:fs'"],
  ['"src/db" imports only standard', 'no', ROWS, { target: 'zod' }, "import 'zod'"],
  ['all never imports dev_packages', 'no', ROWS, { target: 'msw' }, "import 'msw'"],
  ['all never imports unlisted_packages', 'no', ROWS, { target: 'ky', kind: 'package' }, "import 'ky'"],
  [LAYERS, 'no', VIEW, { target: USER }, "import '../features/user/user'"],
  [LAYERS, 'no', PAD, { target: USER }, "import '../features/user/user'"],
  [LAYERS, 'yes', ROWS, { target: USER }, "import '../features/user/user'"],
  [LAYERS, 'yes', USER, { target: VIEW }, "import '../../ui/view'"],
  ['independent feature', 'no', 'src/features/new/a.ts', { target: USER }, "import '../user/user'"],
  ['independent feature', 'yes', 'src/features/user/a.ts', { target: USER }, "import './user'"],
  ['feature exposes "index.ts"', 'no', USER, { target: CART }, "import '../cart/cart'"],
  ['feature exposes "index.ts"', 'no', USER, { from: 'user', target: 'cart' }, "import { cart } from '../cart/cart'", 'cart()'],
  ['feature exposes "index.ts"', 'yes', USER, { from: 'user', target: 'cart', through: 'cart/index.ts' }, "import { cart } from '../cart'", 'cart()'],
  ['acyclic "src"', 'no', PAD, { target: MAIN }, "import '../app/main'"],
  ['acyclic "src"', 'yes', PAD, { target: MAIN, how: 'type' }, "import type { main } from '../app/main'"],
  ['acyclic each "src/*"', 'no', 'src/db/new.ts', { target: PAD }, "import '../kit/pad'"],
  ['"src" belongs to "src/{app,features,ui,kit,db,client.ts}"', 'no', 'src/odd/a.ts', { target: PAD }, "import '../kit/pad'"],
  ['"src/ui" never calls global "fetch"', 'no', VIEW, { from: 'View', target: 'fetch' }, '', "fetch('')"],
  ['"src/ui" never calls global "fetch"', 'yes', PAD, { from: 'pad', target: 'fetch' }, '', "fetch('')"],
  ['"src/ui" never reaches effect storage', 'no', PAD, { from: 'pad', target: 'window.localStorage.clear' }, '', 'localStorage.clear()'],
  ['"src/ui" never reaches effect storage', 'yes', PAD, { target: 'fetch' }, "fetch('')"],
  ['"src/ui" never reaches effect storage', 'unknown', PAD, { from: 'pad', target: 'Store::save' }, "import type { Store } from '../db/store'\ndeclare const store: Store", 'store.save()'],
  ['rendering never reaches effect time', 'no', PAD, { from: 'pad', target: 'Disk' }, "import { Disk } from '../db/store'", 'new Disk()'],
  ['"src/app" never reaches fn "read"', 'no', PAD, { from: 'pad', target: 'table' }, "import { table } from './table'", 'table()'],
  ['feature reaches effect network only through "src/client.ts"', 'yes', PAD, { from: 'pad', target: 'get' }, "import { get } from '../client'", 'get()'],
  ['feature reaches effect network only through "src/client.ts"', 'no', PAD, { from: 'pad', target: 'axios::get' }, "import axios from 'axios'", "axios.get('')"],
  ['all never calls fn "write*" in package "node:fs"', 'no', ROWS, { from: 'read', target: 'fs::writeFileSync' }, "import { writeFileSync } from 'fs'", 'writeFileSync()'],
  ['all never calls fn "write*" in package "node:fs"', 'yes', ROWS, { from: 'read', target: 'fs::readFileSync' }, "import { readFileSync } from 'fs'", 'readFileSync()'],
]

async function expectAgreement(
  code: Record<string, string>,
  [clause, verdict, file, args, imports, call = '']: Case,
) {
  const { root, project, data } = projectTools({ ...code, ...rules(clause) })
  const answer = await data<Permission>('can_use', { from: file, ...args })
  expect((await project.current()).diagnostics).toEqual([])

  writeFiles(root, {
    [file]: `${imports}\n${(code[file] ?? '').replace(/(?:\/\/|#)\+/, call && `;${call}`)}`,
  })
  const { diagnostics } = await project.update()
  const severities = diagnostics.map(({ severity }) => severity)

  expect(answer.verdict).toBe(verdict)
  expect(severities.includes('error')).toBe(verdict === 'no')
  expect(severities.includes('gap')).toBe(verdict === 'unknown')
  for (const { message } of answer.breaches.items) {
    expect(diagnostics.map((one) => one.message)).toContain(message)
  }
}

test.for(CASES)('it agrees with the check after the edit: %s, %s, %s', (one) =>
  expectAgreement(CODE, one),
)

const OTHERS = {
  'src/features/cart/a.py': 'from kit import pad\ndef cart():\n    pad.pad()\n',
  'src/kit/pad.py': 'def pad():\n    pass #+\n',
  'Cargo.toml': '[package]\nname = "shop"\n[dependencies]\nreqwest = "1"',
  'src/lib.rs': 'mod db;\npub fn run() { db::load(); }',
  'src/db.rs': 'pub fn load() { //+\n}',
}

// oxfmt-ignore
test.for<Case>([
  ['feature never loads package "sqlite3"', 'no', 'src/kit/pad.py', { target: 'sqlite3' }, 'import sqlite3'],
  ['feature never reaches effect process', 'no', 'src/kit/pad.py', { from: 'pad', target: 'subprocess.run' }, 'import subprocess', 'subprocess.run()'],
  ['"src/lib.rs" never loads package "reqwest"', 'no', 'src/db.rs', { target: 'reqwest' }, 'use reqwest;'],
  ['"src/lib.rs" never reaches effect filesystem', 'no', 'src/db.rs', { from: 'load', target: 'std::fs::read' }, '', 'std::fs::read("");'],
])('and in Python and Rust: %s', (one) => expectAgreement(OTHERS, one))

test('a no gives the chain, the clause and its reason', async () => {
  const { text } = projectTools({ ...CODE, ...rules('"src/ui" never loads "src/db"') })

  expect(`${await text('can_use', { from: PAD, target: 'table.ts' })}\n`).toBe(
    lines(
      'No: src/kit/pad.ts may not import src/kit/table.ts.',
      '  error src/ui/view.tsx:1: `src/ui/view.tsx` loads `src/db/rows.ts`, which breaks `rule`',
      '    src/kit/pad.ts (new): `src/kit/pad.ts` imports `src/kit/table.ts`',
      '    src/kit/table.ts:1: `src/kit/table.ts` imports `src/db/rows.ts`',
      '    clause: "src/ui" never loads "src/db" (architecture/rules.sage:2)',
      '    reason: Why.',
      'It may import types alone.',
    ),
  )
})

test('an old breach hides no new way to its target, and is not held against other edits', async () => {
  const { text } = projectTools({
    ...CODE,
    ...rules('"src/ui" never loads "src/db"'),
    [PAD]: `import '../db/store'\n${CODE[PAD]}`,
  })

  expect(await text('can_use', { from: PAD, target: 'table.ts' })).toMatch(/^No.*rows\.ts/s)
  expect(await text('can_use', { from: PAD, target: USER })).toMatch(/^Yes/)
})

test('an exception further along a chain counts, and one in the file covers no new import', async () => {
  const excused = `// @sage allow rule: old\n${CODE['src/kit/table.ts']}`
  const { text } = projectTools({
    ...CODE,
    ...rules('"src/ui" never loads "src/db"'),
    'src/kit/table.ts': excused,
    [PAD]: `import './table'\n${CODE[PAD]}`,
  })

  expect(await text('can_use', { from: VIEW, target: 'table.ts' })).toMatch(/^Yes/)
  expect(await text('can_use', { from: 'table.ts', target: 'store.ts' })).toMatch(/^No/)
})

test('it says why it cannot know', async () => {
  const { text } = projectTools({
    ...CODE,
    ...rules(
      '"src/ui" never imports "src/db"; rendering never reaches effect time; "src/app" never loads "src/ui"',
    ),
    'src/lost.ts': "import './gone'",
    'src/broken.ts': 'function (',
  })
  const why = async (from: string, target: string) =>
    /^Unknown whether .*?: (.*)/.exec(await text('can_use', { from, target }))?.[1]

  expect(await why(VIEW, 'kit/index.ts')).toContain('give `names`')
  expect(await why(PAD, 'Date.now')).toContain('depends on the function')
  expect(await why('src/ui/new.tsx', 'Date.now')).toContain('depends on the function')
  expect(await why(MAIN, 'src/lost.ts')).toContain('a gap')
  expect(await why('src/broken.ts', PAD)).toContain('does not parse')
})

test('a file that is yet to be written can be the target too', async () => {
  const { text } = projectTools({ ...CODE, ...rules('"src/ui" never imports "src/db"') })

  expect(await text('can_use', { from: VIEW, target: '../db/new.ts' })).toMatch(/^No.*src\/db\/new/)
  expect(await text('can_use', { from: VIEW, target: 'src/kit/new.ts' })).toMatch(
    /^Yes.*not exist yet/s,
  )
})

test('the baseline excuses no new import, and `get_boundaries` still lists what it holds', async () => {
  const { root, text } = projectTools({
    ...CODE,
    ...rules('"src/kit/table.ts" never imports "src/db"'),
  })
  await sage(root, 'check', '--update-baseline')

  expect(await text('check')).toMatch(/^Passed/)
  expect(await text('get_boundaries', { file: 'table.ts' })).toContain('[in the baseline]')
  expect(await text('can_use', { from: 'table.ts', target: ROWS })).toMatch(/^No/)
})

test('an import between crates needs `depends`', async () => {
  const { text } = projectTools({
    ...crateOf('ui', { view: classOf('View', method('draw')) }),
    ...crateOf('db', { rows: classOf('Rows', method('read')) }),
    ...CODE,
    'sage.config.json':
      '{ "crates": { "ui": ["src/ui"], "db": ["src/db"] }, "rules": { "imports.declared": "error" } }',
  })

  expect(await text('can_use', { from: VIEW, target: ROWS })).toMatch(/^No.*help: .*depends/s)
})

test('a mistyped name is refused, since it would break no rule', async () => {
  const { refusal } = projectTools({ ...CODE, ...rules('independent feature') })

  expect(await refusal('can_use', { from: USER, target: 'axois' })).toContain(
    'did you mean `axios`?',
  )
  expect(await refusal('can_use', { from: USER, target: 'src/db/row' })).toContain(
    `did you mean \`${ROWS}\`?`,
  )
  expect(await refusal('can_use', { from: 'src/db', target: 'axios' })).toContain('is a folder')
  expect(await refusal('can_use', { from: 'src/a.css', target: 'axios' })).toContain(
    'no source file',
  )
  expect(await refusal('can_use', { from: USER, target: ROWS, how: 'call' })).toContain(
    'cannot be called',
  )
})

test('`can_call` permits no call that a boundary forbids', async () => {
  const anchored = (id: string, member: string) =>
    `/** @sage crate::${id} */\nexport class ${id.split('::')[1]} {\n/** @sage crate::${id}::${member} */\n${member}() {} }`
  const files = {
    ...crateOf('shop', {
      ui: classOf('View', method('draw', 'invokes crate::db::Db::load()')),
      db: classOf('Db', method('load')),
    }),
    'src/ui.ts': anchored('ui::View', 'draw'),
    'src/db.ts': anchored('db::Db', 'load'),
  }
  const { root, text } = projectTools(files)
  const ask = () => text('can_call', { caller: 'View::draw', callee: 'Db::load' })
  expect(await ask()).toMatch(/^Yes/)

  writeFiles(root, {
    'architecture/rules.sage': 'boundary rule { """Why.""" "src/ui.ts" never calls class "Db"; }',
  })
  expect(await ask()).toMatch(
    /^No.*`View::draw` calls `Db::load`, which breaks `rule`.*reason: Why/s,
  )
})
