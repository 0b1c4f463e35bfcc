import { describe, expect, test } from 'vitest'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import { Project } from '../../../src/project/index.ts'
import { applyChanges, planBoundaries } from '../../../src/project/init/index.ts'
import { CARGO, init, read, SHOP } from './support.ts'

const FILE = 'architecture/boundaries.sage'

/** A file that imports each of the others, and calls what it takes. */
function uses(...specifiers: string[]): string {
  const imports = specifiers.map(
    (one, at) => `import { run as run${at} } from ${JSON.stringify(one)}\n`,
  )
  return `${imports.join('')}export function run() { ${specifiers.map((_, at) => `run${at}()`).join('; ')} }\n`
}

const APP: Files = {
  'package.json': JSON.stringify({
    name: 'shop',
    dependencies: { axios: '1' },
    devDependencies: { vitest: '1' },
  }),
  'vite.config.ts': "import 'vitest'\n",
  'src/main.ts': uses('./app/routes'),
  'src/app/routes.ts': uses('../features/cart/ui/view', '../features/user/ui/view'),
  'src/features/cart/ui/view.ts': uses('../api/load'),
  'src/features/cart/api/load.ts': uses('../../../lib/client'),
  'src/features/user/ui/view.ts': uses('../api/load', '../../../utils/text'),
  'src/features/user/api/load.ts': uses('../../../lib/client'),
  'src/lib/client.ts': "import axios from 'axios'\nexport function run() { axios.get('/') }\n",
  'src/lib/client.test.ts': "import 'vitest'\nimport '../app/routes'\n",
  'src/utils/text.ts': uses(),
}

async function plan(root: string) {
  const purposes = ['model', 'graph'] as const
  return planBoundaries(await new Project({ cwd: root, purposes, cache: false }).current())
}

async function check(root: string) {
  const { diagnostics } = await new Project({ cwd: root, cache: false }).current()
  return diagnostics
}

/** Writes the draft, and expects the check to have nothing at all to say. */
async function adopt(files: Files) {
  const root = createFolder(files)
  const { draft, change, gaps } = await plan(root)
  await applyChanges(root, [change!])
  expect((await check(root)).map(({ message }) => message)).toEqual([])
  expect(gaps).toBe(0)
  return {
    root,
    ...draft,
    file: change!.file,
    clauses: draft.held.flatMap(({ clauses }) => clauses),
  }
}

describe('an application of features', () => {
  test('gets the rules that its team would write', async () => {
    expect((await adopt(APP)).text).toMatchInlineSnapshot(`
      "part app = "src/app";
      part feature = each "src/features/*";
      part shared = "src/lib", "src/utils";
      part ui = "src/features/*/ui";
      part api = "src/features/*/api";
      part client = "src/lib/client.ts";

      boundary one_way {
          """Each layer builds on those below it, and knows nothing of those above."""
          layers app > feature > shared;
          "src" except "src/*.*" belongs to app, feature, shared;
      }

      boundary features_apart {
          """No feature imports another, so each can change or go on its own."""
          independent feature;
      }

      boundary inside_each_feature {
          """Every feature has the same layers, and the lower ones know nothing of the upper."""
          layers ui > api;
      }

      boundary no_cycles {
          """No file depends on itself through its imports."""
          acyclic "src";
      }

      boundary wrapped_packages {
          """Each of these packages is used in one place, where it can be set up or replaced."""
          only client imports package "axios";
      }

      boundary one_way_out {
          """Each of these effects has one home, and other code goes through it."""
          "src" reaches effect network only through client;
      }

      boundary ships_clean {
          """What ships needs nothing that is only for development."""
          "src" never imports tests, dev_packages;
      }
      "
    `)
  })

  test.each([
    ['features_apart', 'src/features/cart/more.ts', uses('../user/api/load')],
    ['features_apart', 'src/features/new/more.ts', uses('../user/api/load')],
    ['one_way', 'src/utils/more.ts', uses('../app/routes')],
    ['one_way', 'src/new/more.ts', uses()],
    ['inside_each_feature', 'src/features/cart/api/more.ts', uses('../ui/view')],
    ['wrapped_packages', 'src/app/more.ts', "import 'axios'"],
    ['one_way_out', 'src/app/more.ts', "export const load = () => fetch('/')"],
    ['ships_clean', 'src/app/more.ts', "import 'vitest'"],
  ])('then fails %s for %s', async (boundary, file, text) => {
    const { root } = await adopt(APP)
    writeFiles(root, { [file]: text })
    expect((await check(root)).map((one) => [one.boundary, one.file])).toEqual([[boundary, file]])
  })

  test('lists a rule that almost holds, which fails just there once it is uncommented', async () => {
    const file = 'src/features/cart/more.ts'
    const { root, text, clauses } = await adopt({ ...APP, [file]: `\n${uses('../user/api/load')}` })
    expect(clauses).toContain('acyclic feature')
    expect(text).toContain(`//   ${file}:2 imports src/features/user/api/load.ts\n`)

    writeFiles(root, { [FILE]: text.replace(/^\/\/ (?=boundary|}| {4})/gm, '') })
    expect(await check(root)).toMatchObject([{ boundary: 'features_apart', file, line: 2 }])
  })

  test('does not keep a package from code of another language', async () => {
    const server = [1, 2, 3].flatMap((at) => [
      [`server/routes/m${at}.py`, `from server.store import m${at}\n`],
      [`server/store/m${at}.py`, ''],
    ])
    const { text } = await adopt({
      ...Object.fromEntries(server),
      'web/package.json': '{ "name": "web", "dependencies": { "axios": "1" } }',
      'web/pages/cart.ts': "import 'axios'",
      'web/lib/user.ts': "import 'axios'",
    })
    expect(text).toContain('boundary ')
    expect(text).not.toContain('axios')
  })

  test('names the file that a line imports, where the breach is a chain', async () => {
    const layers = [1, 2, 3, 4, 5, 6].flatMap((at) => [
      [`src/pages/${at}.ts`, uses(`../ui/${at}`, `../lib/${at}`)],
      [`src/ui/${at}.ts`, uses(`../lib/${at}`)],
      [`src/lib/${at}.ts`, uses()],
    ])
    const { text } = await adopt({
      ...Object.fromEntries(layers),
      'package.json': '{}',
      'src/router.ts': uses('./pages/1'),
      'src/ui/link.ts': uses('../router'),
    })
    expect(text).toContain('//   src/ui/link.ts:1 imports src/pages/1.ts by way of src/router.ts\n')
  })

  test('leaves out a rule that is far from true', async () => {
    const more = [1, 2, 3, 4, 5, 6].map((at) => [
      `src/features/cart/${at}.ts`,
      uses('../user/api/load'),
    ])
    expect((await adopt({ ...APP, ...Object.fromEntries(more) })).text).not.toContain('independent')
  })

  test('ignores types only where they alone go against the layers', async () => {
    const { clauses } = await adopt({
      ...APP,
      'src/lib/kind.ts': "import type { run } from '../app/routes'",
    })
    expect(clauses).toContain('layers app > feature > shared ignoring types')
  })

  test('keeps its rules, and counts the gap, where an import does not resolve', async () => {
    const root = createFolder({ ...APP, 'src/app/more.ts': uses('./missing') })
    const { draft, change, gaps } = await plan(root)
    await applyChanges(root, [change!])
    expect(draft.text).toContain('layers app > feature > shared;')
    expect([gaps, (await check(root)).map(({ severity }) => severity)]).toEqual([1, ['gap']])
  })

  test.each(["import 'axios'", 'await import(process.argv[2])'])(
    'leaves a script alone that has %s',
    async (script) => {
      const { clauses } = await adopt({ ...APP, 'scripts/seed.ts': script })
      expect(clauses).toContain('"src" except client never imports package "axios"')
    },
  )

  test('is no longer for having many more features', async () => {
    const more = Array.from({ length: 40 }, (_, at) => [
      [`src/features/f${at}/ui/view.ts`, uses('../api/load')],
      [`src/features/f${at}/api/load.ts`, uses('../../../lib/client')],
    ])
    const large = await adopt({ ...APP, ...Object.fromEntries(more.flat()) })
    expect(large.text).toBe((await adopt(APP)).text)
  })
})

test('keeps a domain and rendering from the effects that other code has, but no other folder', async () => {
  const { text } = await adopt({
    ...APP,
    'src/domain/price.ts': uses(),
    'src/app/Page.tsx': 'export const Page = () => <a onClick={() => localStorage.clear()} />\n',
  })
  expect(text.match(/\w+ never reaches .*/g)).toEqual([
    'domain never reaches effect network, effect storage;',
  ])

  const page = await adopt({
    'Page.tsx': "export const Page = () => <a onClick={() => fetch('/')} />\n",
    'main.ts': "import './Page'",
  })
  expect(page.clauses).toContain('rendering never reaches effect network')
})

test('hides what is behind the index files of siblings', async () => {
  const { clauses } = await adopt({
    'src/app/x.ts': uses('../modules/a', '../modules/b'),
    ...Object.fromEntries(
      ['a', 'b'].flatMap((name) => [
        [`src/modules/${name}/index.ts`, uses('./x')],
        [`src/modules/${name}/x.ts`, uses()],
      ]),
    ),
  })
  expect(clauses).toContain('module exposes "index.ts"')
})

describe('layers', () => {
  test('do not order folders that have nothing to do with each other', async () => {
    const { clauses } = await adopt({
      'src/a/x.ts': uses('../b/x'),
      'src/b/x.ts': uses(),
      'src/c/x.ts': uses('../d/x'),
      'src/d/x.ts': uses(),
      'src/e/x.ts': uses(),
    })
    expect(clauses.filter((one) => one.startsWith('layers')).sort()).toEqual([
      'layers a > b',
      'layers c > d',
    ])
  })

  test('are those of the packages in a workspace, without its examples', async () => {
    const names = ['apps/web', 'apps/admin', 'packages/ui', 'examples/demo']
    const { text } = await adopt({
      'package.json': '{ "workspaces": ["*/*"] }',
      ...Object.fromEntries(
        names.map((one) => [`${one}/package.json`, `{ "name": "${one.split('/')[1]}" }`]),
      ),
      'apps/web/main.ts': uses('../../packages/ui/button'),
      'apps/admin/main.ts': uses('../../packages/ui/button'),
      'packages/ui/button.ts': uses(),
      'examples/demo/main.ts': uses('../../apps/web/main'),
    })
    expect(text).toMatch(/app = each "apps\/\*"[^]*layers app > ui;[^]*independent app;/)
    expect(text).not.toContain('examples')
  })

  test('take a crowd of folders as all that the others leave', async () => {
    const names = Array.from({ length: 20 }, (_, at) => `part${at}`)
    const { text } = await adopt({
      'src/cli/x.ts': uses(...names.map((name) => `../${name}/x`)),
      ...Object.fromEntries(names.map((name) => [`src/${name}/x.ts`, uses('../db/x')])),
      'src/db/x.ts': uses(),
    })
    expect(text).toMatch(/rest = "src" except "src\/cli", "src\/db";[^]*layers cli > rest > db;\n}/)
  })

  test('are found inside a folder that holds much of the source, but not among routes', async () => {
    const several = (folder: string, count: number, text: string): Files =>
      Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/F${at}.ts`, text]))
    const { clauses, nearlyHeld } = await adopt({
      'package.json': APP['package.json'],
      ...several('src/routes/home', 4, uses('../../lib/components/F0', '../cart/F0')),
      ...several('src/routes/cart', 4, uses('../user/F0')),
      ...several('src/routes/user', 12, uses()),
      'src/routes/user/health.ts': "export const health = () => fetch('/')\n",
      ...several('src/lib/components', 10, uses('../services/F0')),
      ...several('src/lib/utils', 4, uses()),
      ...several(
        'src/lib/services',
        6,
        `import { api } from './api'\n${uses('../utils/F0')}api.get('/')\n`,
      ),
      'src/lib/services/api.ts': "import axios from 'axios'\nexport const api = axios.create()\n",
    })

    expect(clauses.filter((one) => one.startsWith('layers'))).toEqual([
      'layers routes > lib',
      'layers components > services > utils',
    ])
    expect(nearlyHeld).toMatchObject([
      {
        clauses: ['"src" reaches effect network only through services'],
        breaches: [{ file: 'src/routes/user/health.ts' }],
      },
    ])
  })

  test('give way to single directions where most folders are in one cycle', async () => {
    const several = (folder: string, text: string): Files =>
      Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`src/${folder}/F${at}.ts`, text]))
    const { clauses, text } = await adopt({
      ...several('views', uses('../stores/F0', '../models/F0')),
      ...several('stores', uses('../models/F0', '../views/F0', '../tasks/F0')),
      ...several('tasks', uses('../stores/F0')),
      ...several('models', uses('../stores/F0', '../text/F0')),
      'src/text/F0.ts': uses(),
      'src/directives/focus.ts': uses('../stores/F0'),
    })

    expect(text).toContain('part main = "src/{directives,models,stores,tasks,views}";')
    expect(clauses).toContain('layers main > text')
    expect(clauses.filter((one) => one.includes('never'))).toEqual([
      '"src/models" never imports "src/views"',
    ])
  })

  test('are the files of a small, flat project', async () => {
    const { clauses } = await adopt({ 'ui.ts': uses('./db'), 'db.ts': uses() })
    expect(clauses).toEqual(['layers ui > db', 'acyclic all'])
  })

  test('are found in Python, also as the files that each app has', async () => {
    const apps = ['cart', 'user', 'order'].flatMap((app) => [
      [`shop/${app}/__init__.py`, ''],
      [`shop/${app}/views.py`, 'from . import models\n'],
      [`shop/${app}/models.py`, 'import shop.db\n'],
    ])
    const { text } = await adopt({
      'shop/__init__.py': '',
      'shop/db.py': 'import psycopg\n',
      ...Object.fromEntries(apps),
    })
    expect(text).toContain('part views = "shop/*/views.py";')
    expect(text).toMatch(
      /main > db;[^]*layers views > models;[^]*only db imports package "psycopg";/,
    )
  })

  test('are found in Rust, where a module is a file and its folder', async () => {
    const { text } = await adopt({
      ...CARGO,
      'src/main.rs': 'mod api;\nmod db;\nfn main() { api::get() }\n',
      'src/api.rs': 'use crate::db::load;\npub fn get() { load() }\n',
      'src/db.rs': 'mod pool;\npub fn load() { pool::open() }\n',
      'src/db/pool.rs': 'pub fn open() {}\n',
    })
    expect(text).toMatch(/part db = "src\/db", "src\/db.rs";[^]*layers api > db;/)
    expect(text).not.toContain('acyclic')
  })

  const ODD = [
    'my app',
    '(shop)',
    '[id]',
    '[...all]',
    '{a,b}',
    'a(b)',
    '+(x)',
    '!x',
    'each',
    'all',
    '2fa',
    '商店',
    "it's",
  ]
  const NOT_ON_WINDOWS = ['a"b', '"""', 'a*', 'a|b', 'a > b']
  test.each([...ODD, ...(process.platform === 'win32' ? [] : NOT_ON_WINDOWS)])(
    'hold a folder named %s, and no other',
    async (name) => {
      const { root, clauses } = await adopt({
        [`${name}/x.ts`]: uses('../a/x'),
        'a/x.ts': uses('../i/x'),
        'i/x.ts': uses(),
      })
      expect(clauses[0]).toMatch(/^layers \w+ > a\w* > i$/)
      writeFiles(root, { 'i/y.ts': uses(`../${name}/x`) })
      expect(await check(root)).toMatchObject([{ boundary: 'one_way', file: 'i/y.ts' }])
    },
  )
})

test.each<Files>([{}, SHOP, { 'a.ts': uses() }, { 'src/a/x.ts': uses(), 'src/b/x.ts': uses() }])(
  'writes nothing where there is nothing to say: %j',
  async (files) => {
    expect((await plan(createFolder(files))).change).toBeUndefined()
  },
)

describe('beside a model', () => {
  test('a second run finds nothing to add', async () => {
    const more = "import 'ky'\nimport 'got'\nimport 'pg'\n"
    const { root } = await adopt({ ...APP, 'src/lib/more.ts': more })
    expect(await plan(root)).toEqual({ draft: expect.objectContaining({ text: '' }), gaps: 0 })
  })

  test('repeats no name and no rule, however that is worded, and takes a new file', async () => {
    const own = `part app = "src/lib";
part slice = each "src/features/*";
boundary one_way { """Ours.""" independent slice; only app imports package "axi*"; acyclic all; }`
    const { root, file, text, clauses } = await adopt({ ...APP, [FILE]: own })
    expect([file, read(root, FILE)]).toEqual(['architecture/boundaries_2.sage', own])
    expect(clauses).toContain('layers app_code > slice > shared')
    expect(text).not.toMatch(/independent|axios|acyclic/)
  })

  test('envelopes can be drafted after boundaries, and boundaries after envelopes', async () => {
    const { root, text } = await adopt(APP)
    for (const update of [false, true]) {
      const { kind, modelChanges, snapshot } = await init(root, { update })
      expect([kind, snapshot.failures]).toEqual([update ? 'update' : 'draft', []])
      expect(modelChanges.map(({ file }) => file)).not.toContain(FILE)
      expect(snapshot.results).toMatchObject({ boundaries: 'passed', calls: 'passed' })
    }

    const other = createFolder(APP)
    await init(other)
    expect((await plan(other)).change).toEqual({ file: FILE, after: text })
  })
})

test('packages that are named as plugins are one layer, and kept apart', async () => {
  const files: Files = { 'package.json': JSON.stringify({ workspaces: ['packages/*'] }) }
  const below = {
    common: [],
    core: ['common'],
    'mail-plugin': ['core'],
    'pay-plugin': ['core'],
    'tax-plugin': ['core'],
  }
  for (const [name, others] of Object.entries(below)) {
    files[`packages/${name}/package.json`] = JSON.stringify({ name })
    files[`packages/${name}/index.ts`] = uses(...others.map((one) => `../${one}/index`))
  }
  const { text, clauses } = await adopt(files)
  expect(text).toContain('part plugin = each "packages/*-plugin";')
  expect(clauses).toContain('layers plugin > core > common')
  expect(clauses).toContain('independent plugin')
})

test('an import of a computed name is a gap, and speaks against no order', async () => {
  const root = createFolder({
    ...APP,
    'src/utils/load.ts': 'export const load = (name: string) => import(name)\n',
  })
  const { draft, gaps } = await plan(root)
  expect(draft.held.flatMap(({ clauses }) => clauses)).toContain('layers app > feature > shared')
  expect(gaps).toBeGreaterThan(0)
})
