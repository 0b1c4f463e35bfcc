import { expect, test } from 'vitest'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { type CrateFolders, claimsOf } from '../../src/check/index.ts'
import { Project } from '../../src/project/index.ts'
import { adopt, init, read } from '../project/init/support.ts'

const settings = (crates: CrateFolders) => ({
  'package.json': '{ "name": "app" }',
  'sage.config.json': JSON.stringify({ crates, rules: { 'imports.declared': 'error' } }),
})

const crate = (name: string, body = '') => ({
  [`architecture/${name}/crate.sage`]: `crate ${name} { """""" ${body} }`,
})

async function check(root: string, files: Files = {}) {
  writeFiles(root, files)
  const { diagnostics } = await new Project({ cwd: root }).current()
  return diagnostics.map(({ severity, message }) => `${severity}: ${message}`)
}

test.for([
  ['src/a/user.entity.ts', 'domain'],
  ['src/a/user.ts', 'rest'],
  ['src/old/user.entity.ts', 'old'],
  ['src/features/cart/api/get.ts', 'api'],
  ['app/(shop)/[id]/page.tsx', 'pages'],
  ['app/(shop)/i/page.tsx', undefined],
])('%s is claimed by %s', ([file, name]) => {
  const claimOf = claimsOf({
    rest: 'src/**',
    domain: './src/**/*.entity.ts',
    old: 'src/old',
    api: 'src/features/*/api',
    pages: 'app/(shop)/[id]/*.{ts,tsx}',
    none: '!src/**/*.ts',
  })

  expect(claimOf(file!)?.crateName).toBe(name)
})

test('imports are held between globs, and an entry that gives no file is a gap', async () => {
  const root = createFolder({
    ...crate('api'),
    ...crate('domain'),
    'src/user.entity.ts': "import './user.controller'",
    'src/user.controller.ts': '',
  })
  const domain = 'src/**/*.entity.ts'
  const gap = (path: string) =>
    `gap: \`${path}\` in the \`crates\` setting gives the crate \`api\` no source file`

  expect(await check(root, settings({ domain, api: 'src/**/*.controller.ts' }))).toEqual([
    'error: the crate `domain` imports from `api`, which it does not depend on',
  ])
  expect(await check(root, settings({ domain, api: 'src/api' }))).toEqual([gap('src/api')])
  expect(await check(root, settings({ domain: 'src', api: '**/*.ts' }))).toEqual([gap('**/*.ts')])
})

const LAYERS = {
  ...settings({ shared: 'src/shared' }),
  'scripts/tool.ts': 'export function tool() {}',
}
const NEW_FOLDER = {
  'src/shared/price.ts': "import '../features/billing/charge'",
  'src/features/billing/charge.ts': 'export function charge() {}',
}
const UNCLAIMED = 'gap: the crate `shared` imports from `src/features`, which no crate claims'

test('init makes no dependency of an unclaimed asset', async () => {
  const { root } = await adopt({
    ...LAYERS,
    'src/assets/logo.svg': '<svg/>',
    'src/shared/logo.ts': "import logo from '../assets/logo.svg'\nexport const Logo = () => logo",
  })

  expect(await check(root, NEW_FOLDER)).toEqual([
    'error: the crate `shared` imports from `app`, which it does not depend on',
  ])
})

test("init's dependency on the package's own crate covers only today's folders", async () => {
  const { root } = await adopt({
    ...LAYERS,
    'src/config/limits.ts': 'export const LIMIT = 3',
    'src/shared/list.ts':
      "import { LIMIT } from '../config/limits'\nexport const size = () => LIMIT",
  })

  expect(JSON.parse(read(root, 'sage.config.json')).crates.app).toEqual(['src/config'])
  expect(await check(root)).toEqual([])
  expect(await check(root, NEW_FOLDER)).toEqual([UNCLAIMED])
})

test('a folder of which the model knows nothing is a gap, unless its crate is all the rest', async () => {
  const root = createFolder({
    ...LAYERS,
    ...NEW_FOLDER,
    ...crate('app'),
    ...crate('shared', 'depends $app;'),
  })
  expect(await check(root)).toEqual([])

  expect(await check(root, { 'scripts/tool.ts': '// @sage marker crate' })).toEqual([UNCLAIMED])
  await init(root, { update: true })
  expect(await check(root)).toEqual([UNCLAIMED])
  expect(await check(root, settings({ shared: 'src/shared', app: '.' }))).toEqual([])
})
