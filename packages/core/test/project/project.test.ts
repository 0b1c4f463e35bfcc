import { mkdirSync, symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  CART,
  classOf,
  crateOf,
  LEAKY_CART,
  method,
  SHOP,
} from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { Project, type Settings, type Snapshot } from '../../src/project/index.ts'

const check = (cwd: string, settings?: Settings) => new Project({ cwd, settings }).current()
const faultsOf = async (files: Files) => (await check(createFolder(files))).diagnostics
const crateNames = ({ model }: Snapshot) => [...model.crates.keys()]

describe('finding the model', () => {
  test.for([
    ['architecture', {}],
    ['md/design/crates', {}],
    ['guide/design/crates', { 'book.toml': '[book]\nsrc = "guide"\n' }],
    ['src/design/crates', { 'book.toml': '[book]\ntitle = "A book"\n' }],
    ['my model', { 'sage.config.json': '// A comment.\n{ "model": "my model", }' }],
    ['scripted', { 'sage.config.mjs': 'export default { model: "scripted" }' }],
  ] as [string, Files][])('in %s', async ([folder, files]) => {
    const snapshot = await check(createFolder({ ...crateOf('app', {}, folder), ...files }))

    expect(snapshot.diagnostics).toEqual([])
    expect(crateNames(snapshot)).toEqual(['app'])
  })

  test('from a subfolder, but never from inside another package', async () => {
    const root = createFolder({ ...SHOP, 'src/a.ts': '', 'inner/package.json': '{}' })

    expect(crateNames(await check(join(root, 'src')))).toEqual(['shop'])
    expect(crateNames(await check(join(root, 'inner')))).toEqual([])
  })

  test.for([
    { 'package.json': '{ "workspaces": ["apps/*"] }' },
    { 'pnpm-workspace.yaml': 'packages: [apps/*]' },
  ] as Files[])('from a package of the workspace with %j', async (workspace) => {
    const root = createFolder({
      ...SHOP,
      ...workspace,
      'apps/web/package.json': '{}',
      'apps/own/package.json': '{}',
      ...crateOf('own', {}, 'apps/own/architecture'),
      'apps/cloned/.git/HEAD': '',
    })

    expect((await check(join(root, 'apps/web'))).root).toBe(root)
    expect(crateNames(await check(join(root, 'apps/own')))).toEqual(['own'])
    expect(crateNames(await check(join(root, 'apps/cloned')))).toEqual([])
  })

  describe('that a package borrows', () => {
    const workspace = {
      ...crateOf('web', { m: classOf('App', method('draw')) }),
      ...crateOf('db', { m: classOf('Db', method('load')) }),
      'sage.config.json': '{ "rules": { "correspondence.missing": "off" } }',
      'db/package.json': '{ "name": "@acme/db", "exports": "./index.ts" }',
      'db/index.ts': '/** @sage crate::m::Db::load */ export function load() {}',
      'web/package.json': '{ "name": "web", "dependencies": { "@acme/db": "workspace:*" } }',
      'web/app.ts': `import { load } from '@acme/db'
        /** @sage crate::m::App::draw */ export function draw() { load() }`,
    }

    test('by an option brings in the code of the whole project', async () => {
      const root = createFolder(workspace)
      const { diagnostics } = await check(join(root, 'web'), { model: '../architecture' })

      expect(diagnostics).toMatchObject([{ code: 'calls.declared', severity: 'error' }])
    })

    test('by its own settings leaves a gap at the crates that are out of sight', async () => {
      const settings = { model: '../architecture', rules: { 'correspondence.missing': 'off' } }
      const root = createFolder({ ...workspace, 'web/sage.config.json': JSON.stringify(settings) })
      const { diagnostics, results } = await check(join(root, 'web'))

      expect(diagnostics).toMatchObject([{ code: 'imports.source', file: 'app.ts', line: 1 }])
      expect(results.calls).toBe('incomplete')
    })
  })

  test('options override the settings file', async () => {
    const root = createFolder({
      ...SHOP,
      'sage.config.json': '{ "model": "gone", "strict": true }',
    })
    const { settings, diagnostics } = await check(root, { model: 'architecture' })

    expect(diagnostics).toEqual([])
    expect(settings.strict).toBe(true)
  })

  test('editor droppings and link loops are passed over', async () => {
    const root = createFolder({ ...SHOP, [`${CART}~`]: '?', 'architecture/shop/._cart.sage': '\0' })
    symlinkSync('nobody@nowhere', join(root, 'architecture/shop/.#cart.sage'))
    symlinkSync('..', join(root, 'architecture/shop/loop'))

    expect((await check(root)).diagnostics).toEqual([])
  })
})

describe('bad input', () => {
  test.for([
    ['{ "modle": "x" }', 'did you mean `model`?', 3],
    ['{ "strict": "yes" }', 'true or false', 3],
    ['{ "rules": { "syntax": "off" } }', 'cannot be lowered', 14],
    ['{ "rules": { "clases.base": "error" } }', 'did you mean `classes.base`?', 14],
    ['{ "model" "x" }', 'colon expected', 11],
    ['[]', 'must be an object', 1],
  ] as const)('the settings %s', async ([text, advice, column]) => {
    const [fault, ...others] = await faultsOf({ ...SHOP, 'sage.config.json': text })

    expect(fault).toMatchObject({ code: 'project.settings', file: 'sage.config.json', column })
    expect(`${fault.message} ${fault.help}`).toContain(advice)
    expect(others).toEqual([])
  })

  test.for([
    ['an empty file', '', 'no header'],
    ['a binary file', new Uint8Array([137, 80, 0, 255]), 'not text'],
    ['UTF-16 without a mark', Buffer.from(SHOP[CART], 'utf16le'), 'not text'],
  ] as const)('%s', async ([, content, message]) => {
    expect(await faultsOf({ ...SHOP, [CART]: content })).toMatchObject([
      { code: 'syntax', file: CART, line: 1, message: expect.stringContaining(message) },
    ])
  })

  test('Latin-1 is reported at its first odd byte', async () => {
    const content = Buffer.from(SHOP[CART].replace('A class', 'Größe'), 'latin1')

    expect(await faultsOf({ ...SHOP, [CART]: content })).toMatchObject([{ line: 2, column: 19 }])
  })

  test('a file over the limit is refused unread, and a dangling link is named', async () => {
    const root = createFolder(SHOP)
    truncateSync(join(root, CART), 16 * 1024 * 1024 + 1)
    symlinkSync('gone', join(root, 'architecture/shop/link.sage'))

    const codes = (await check(root)).diagnostics.map(({ code }) => code)
    expect(codes).toEqual(['limits', 'project.unreadable'])
  })

  test('an empty folder is no model', async () => {
    const root = createFolder()
    mkdirSync(join(root, 'architecture'))

    expect((await check(root)).diagnostics).toMatchObject([{ code: 'project.model' }])
  })
})

test.for([
  ['a byte-order mark', (text: string) => `\ufeff${text}`],
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['CR alone, after a comment', (text: string) => text.replaceAll('\n', ' // note\r')],
  ['tabs', (text: string) => text.replaceAll(' ', '\t')],
  ['non-ASCII prose', (text: string) => text.replaceAll('A class', 'Größe 名前 🙂')],
  ['UTF-16LE', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
] as const)('%s changes no verdict and no place', async ([, save]) => {
  for (const files of [SHOP, { ...SHOP, [CART]: LEAKY_CART }]) {
    const saved = Object.entries(files).map(([file, text]) => [file, save(text)])

    expect(await faultsOf(Object.fromEntries(saved))).toEqual(await faultsOf(files))
  }
})

describe('updates', () => {
  test('parse only what changed, and keep the snapshot if nothing did', async () => {
    const root = createFolder(SHOP)
    const project = new Project({ cwd: root })
    const first = await project.current()
    expect(await project.update()).toBe(first)

    writeFiles(root, { [CART]: LEAKY_CART })
    const second = await project.update()
    const unchanged = 'architecture/shop/db.sage'
    expect(second.sourceOf(unchanged)).toBe(first.sourceOf(unchanged))
    expect([first.results.model, second.results.model]).toEqual(['passed', 'failed'])
  })

  test('follow the settings file, a script too', async () => {
    const root = createFolder({
      ...SHOP,
      ...crateOf('other', {}, 'b'),
      'sage.config.mjs': 'export default {}',
    })
    const project = new Project({ cwd: root })
    await project.current()
    writeFiles(root, { 'sage.config.mjs': 'export default { model: "b" }' })

    expect(crateNames(await project.update())).toEqual(['other'])
  })
})
