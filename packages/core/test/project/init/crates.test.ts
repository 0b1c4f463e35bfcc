import { expect, test } from 'vitest'
import { createFolder } from '../../../../../test/support/project.ts'
import { adopt, init, read, SHOP } from './support.ts'

const WORKSPACE = {
  'package.json': '{ "workspaces": ["packages/*"] }',
  'packages/app/package.json': '{ "name": "@a/web-app", "description": "The pages." }',
  'packages/app/src/ui.ts': "import { load } from '@a/db'\nexport function draw() { load() }",
  'packages/db/package.json': '{ "name": "@a/db", "main": "src/index.ts" }',
  'packages/db/src/index.ts': 'export function load() {}',
}
const LOOSE = { ...WORKSPACE, 'tools/seed.ts': 'export function seed() {}' }

test('makes a crate of each package, with the dependencies that its calls need', async () => {
  const { root, settingsChange } = await adopt(WORKSPACE)
  expect(read(root, 'architecture/web_app/crate.sage')).toBe(
    'crate web_app {\n    """The pages."""\n    depends $db;\n    module ui;\n}\n',
  )
  expect(settingsChange).toBeUndefined()
})

test('claims loose files and clashing packages in the settings, and keeps the rest', async () => {
  const { root, ids } = await adopt({
    ...LOOSE,
    'packages/other/package.json': '{ "name": "@b/db" }',
    'packages/other/index.ts': 'export function load() {}',
    'sage.config.json': '{\n  // Ours.\n  "dts": false\n}\n',
  })
  expect(ids).toContain('db_2::index::Index::load')
  expect(ids).toContain('project::tools::Seed::seed')
  expect(read(root, 'sage.config.json')).toMatch(
    /\/\/ Ours\.\n {2}"dts": false,[^]*"db_2": \[\s*"packages\/other"[^]*"project": \[\s*"tools"/,
  )
})

test('leaves loose files out when the settings are a script', async () => {
  const { ids, draft } = await adopt({ ...LOOSE, 'sage.config.mjs': 'export default {}' })
  expect(ids).toHaveLength(2)
  expect(draft.leftOut).toEqual([{ file: 'tools/seed.ts', reason: 'unclaimed' }])
})

test('follows a `crates` setting that is already there', async () => {
  const { ids } = await adopt({
    ...SHOP,
    'sage.config.json': '{ "crates": { "core": "src/core", "later": "src/later" } }',
    'src/core/a.ts': 'export function a() {}',
    'src/b.ts': 'export function b() {}',
  })
  expect(ids).toEqual(['core::a::A::a', 'shop::b::B::b'])
})

test('reports a folder of the `crates` setting that does not exist', async () => {
  const root = createFolder({
    'sage.config.json': '{ "crates": { "store": "./src/store/**" } }',
    'src/stores/cart.ts': 'export function add() {}',
  })

  expect((await init(root)).missingFolders).toEqual(['./src/store/**'])
})
