/** What the code does, with no model. */
import { expect, test } from 'vitest'
import type { Edits } from '../../../../test/support/git.ts'
import { APP, briefsOf, diffOf, LEAK, rules } from './support.ts'

const MENU = 'src/ui/menu.ts'
const FORMAT = 'src/lib/format.ts'
const atTop = (file: keyof typeof APP, code: string) => ({ [file]: `${code}\n${APP[file]}` })

test('a new dependency has its place, and an effect that it brings has its chain', async () => {
  expect((await diffOf(APP, LEAK)).changes).toMatchObject([
    {
      kind: 'dependency',
      change: 'added',
      subject: 'src/ui',
      target: 'src/db',
      file: MENU,
      line: 1,
    },
    { kind: 'effect', target: 'database', line: 2, chain: [MENU, 'saveRow', 'pg.query'] },
  ])
})

test('parts stand in the place of folders', async () => {
  const model = rules('acyclic "src";', 'part view = "src/ui"; part store = "src/db";')
  const { changes } = await diffOf({ ...APP, ...model }, LEAK)
  expect(changes[0]).toMatchObject({ kind: 'dependency', subject: 'view', target: 'store' })
})

test.each<[string, Edits, string[]]>([
  ['lines move', atTop('src/db/rows.ts', '\n\n// A comment'), []],
  [
    'a file is renamed',
    {
      [FORMAT]: { to: 'src/lib/text.ts' },
      'src/ui/page.ts': ['lib/format', 'lib/text'],
      'src/lib/index.ts': ['./format', './text'],
    },
    [],
  ],
  ['a folder is renamed', { 'src/db': { to: 'src/store' } }, []],
  ['a dependency is used once more', atTop(MENU, "import '../lib/format'"), []],
  ['a test is added', { 'src/ui/menu.test.ts': "import '../db/rows'\nimport 'axios'" }, []],
  ['a package is new to a folder', atTop(MENU, "import 'axios'"), ['package added src/ui']],
  ['a package goes', { 'src/db/rows.ts': '' }, ['package removed src/db', 'effect removed src/db']],
  [
    'an effect comes by way of old calls',
    { [FORMAT]: ['text.trim()', 'fetch(text)'] },
    ['effect added src/app', 'effect added src/lib', 'effect added src/ui'],
  ],
  [
    'folders form a cycle',
    atTop(FORMAT, "import '../ui/menu'"),
    ['cycle added src/lib', 'dependency added src/lib'],
  ],
  ['files form a cycle', atTop(FORMAT, "import './index'"), [`cycle added ${FORMAT}`]],
  [
    'types form none',
    atTop(FORMAT, "import type {} from '../ui/menu'"),
    ['dependency added src/lib'],
  ],
])('%s', async (_, edits, expected) => {
  expect(await briefsOf(APP, edits)).toEqual(expected)
})

test('Python and Rust are compared too', async () => {
  const files = {
    'shop/__init__.py': '',
    'shop/ui/page.py': '',
    'shop/db/rows.py': 'def save(): pass',
    'Cargo.toml': '[package]\nname = "shop"',
    'src/lib.rs': 'pub fn run() {}',
  }
  const { changes } = await diffOf(files, {
    'shop/ui/page.py': 'import requests\nfrom shop.db.rows import save',
    'src/lib.rs': 'pub fn run() { std::fs::read("a"); }',
  })
  expect(changes.map(({ kind, target }) => `${kind} ${target}`)).toEqual([
    'dependency shop/db',
    'package requests',
    'effect filesystem',
  ])
})

test('an effect whose chain has become doubtful is not said to be gone', async () => {
  const save = "import { send } from '../net/send'\nexport const save = (other) => "
  const { changes } = await diffOf(
    {
      'src/net/send.ts': "export const send = () => fetch('/')",
      'src/ui/save.ts': `${save}send()`,
    },
    { 'src/ui/save.ts': `${save}({ send, skip() {} })[other]()` },
  )
  expect(changes.map(({ message }) => message)).toEqual([
    '`src/ui` is no longer known to reach the effect `network`.',
  ])
})
