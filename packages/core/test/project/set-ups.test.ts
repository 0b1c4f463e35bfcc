import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { Project, type ProjectOptions } from '../../src/project/index.ts'
import { createModuleResolver } from '../../src/source/typescript/resolve/bundler-resolver.ts'

const RULES = {
  'architecture/rules.sage': 'boundary no_db { """r""" "src/ui" never imports "src/db"; }',
  'src/db/rows.ts': '',
}

async function targetsIn(root: string, options: Partial<ProjectOptions> = {}) {
  const { graph } = await new Project({ cwd: root, purposes: ['graph'], ...options }).current()
  const importers = [...graph!.files].filter(([, { links }]) => links.imports.length > 0)
  return Object.fromEntries(
    importers.map(([file, { links }]) => [file, links.imports.flatMap(({ targets }) => targets)]),
  )
}

test('an `include` that selects no source is an error, until it does', async () => {
  const root = createFolder({
    ...RULES,
    'src/ui/view.ts': '',
    'sage.config.json': '{\n"include": ["scr"] }',
  })
  const project = new Project({ cwd: root })
  const snapshot = await project.current()
  expect(snapshot.failures).toMatchObject([
    { code: 'project.settings', message: '`include` selects no source file: ["scr"]', line: 2 },
  ])
  expect(await project.update()).toBe(snapshot)

  writeFiles(root, { 'sage.config.json': '{ "include": ["src"] }' })
  expect((await project.update()).diagnostics).toEqual([])
})

test('a change of the alias setting links again', async () => {
  const root = createFolder({
    ...RULES,
    'sage.config.json': '{}',
    'src/ui/view.ts': "import '@/rows'",
  })
  const project = new Project({ cwd: root })
  expect((await project.current()).diagnostics).toMatchObject([{ severity: 'gap' }])

  writeFiles(root, { 'sage.config.json': '{ "alias": { "@": "src/db" } }' })
  expect((await project.update()).diagnostics).toMatchObject([{ severity: 'error' }])
})

test('source outside the root is a gap, and an asset or an installed package is none', async () => {
  const top = createFolder({
    'shared/kit.ts': '',
    'shared/logo.svg': '',
    'node_modules/hoisted/index.js': '',
  })
  writeFiles(join(top, 'app'), {
    ...RULES,
    'package.json': '{}',
    'src/ui/view.ts':
      "import '../../../shared/kit'\nimport '../../../shared/logo.svg'\nimport 'hoisted'",
  })
  const { diagnostics } = await new Project({ cwd: join(top, 'app') }).current()

  expect(diagnostics.map(({ severity, message }) => [severity, message])).toEqual([
    ['gap', '`../../../shared/kit` leads outside the project, so it may break `no_db`'],
  ])
})

test('a worktree ignores what its repository excludes', async () => {
  const top = createFolder({
    'main/.git/info/exclude': 'scratch.js',
    'main/.git/worktrees/copy/commondir': '../..\n',
    'copy/.git': 'gitdir: ../main/.git/worktrees/copy\n',
    'copy/package.json': '{}',
    'copy/a.js': '',
    'copy/scratch.js': '',
  })
  const { graph } = await new Project({ cwd: join(top, 'copy'), purposes: ['graph'] }).current()

  expect([...graph!.files.keys()]).toEqual(['a.js'])
})

test.for([
  ['version 2', [], ['--index-version=2']],
  ['version 4', [], ['--index-version=4']],
  ['two parts', [], ['--split-index']],
  ['SHA-256', ['--object-format=sha256'], []],
] as const)('a tracked file is read though it is ignored, with an index in %s', async (row) => {
  const top = createFolder({
    '.gitignore': 'lib/\n*.gen.js\n',
    'app/package.json': '{}',
    'app/é.gen.js': '',
    'app/loose.gen.js': '',
    'app/lib/deep/kept.js': '',
    'app/lib/deep/loose.js': '',
    'app/lib/planned.js': '',
  })
  const git = (...args: string[]) => execFileSync('git', args, { cwd: top, stdio: 'ignore' })
  git('init', ...row[1])
  git('add', '--force', 'app/é.gen.js', 'app/lib/deep/kept.js')
  git('update-index', ...row[2])
  git('add', '--force', '--intent-to-add', 'app/lib/planned.js')
  const project = new Project({ cwd: join(top, 'app'), purposes: ['graph'] })
  const filesNow = async () => [...(await project.update()).graph!.files.keys()]
  expect(await filesNow()).toEqual(['lib/deep/kept.js', 'lib/planned.js', 'é.gen.js'])

  writeFiles(top, { '.git/index': 'DIRC\0\0\0\x02\xff\xff' })
  expect(await filesNow()).toEqual([])
})

test("what a bundler says holds for its app and that app's libraries, and for no other", async () => {
  const imports = { '#os': { browser: './src/api.ts', default: './src/node.ts' } }
  const app = (name: string, dependencies = {}): Files => ({
    [`${name}/package.json`]: JSON.stringify({ name, dependencies, imports }),
    [`${name}/tsconfig.json`]: '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    [`${name}/src/api.ts`]: '',
    [`${name}/src/node.ts`]: '',
    [`${name}/src/main.ts`]: "import '@/api'; import '/src/api.ts'; import '#os'",
  })
  const root = createFolder({
    'package.json': '{}',
    'loose.ts': "import '@/api'",
    ...app('web', { kit: 'workspace:*' }),
    ...app('kit'),
    ...app('admin'),
  })
  const aliases = [{ find: '@', replacement: join(root, 'web/src') }]

  expect(
    await targetsIn(root, { aliases, app: { root: join(root, 'web'), platform: 'browser' } }),
  ).toEqual({
    'loose.ts': ['web/src/api.ts'],
    'web/src/main.ts': ['web/src/api.ts', 'web/src/api.ts', 'web/src/api.ts'],
    'kit/src/main.ts': ['web/src/api.ts', 'web/src/api.ts', 'kit/src/api.ts'],
    'admin/src/main.ts': ['admin/src/api.ts', 'admin/src/node.ts', 'admin/src/api.ts'],
  })
})

test('where letter case is ignored, an import leads to the file under its own name', () => {
  const resolve = createModuleResolver(
    { files: ['a.ts', 'db/Ledger.ts'], manifests: new Map() },
    {
      root: '/shop',
      aliases: [],
      isBuiltin: () => false,
      locate: () => ({ path: '/shop/DB/ledger.ts' }),
      pathPatterns: () => [],
      compilerOptions: () => undefined,
    },
  )

  expect(resolve('a.ts', './DB/ledger', 'import')).toEqual({ file: 'db/Ledger.ts' })
})
