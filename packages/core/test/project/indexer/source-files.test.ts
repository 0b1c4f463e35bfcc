import { chmodSync, mkdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import { disk } from '../../../src/host/index.ts'
import { Project } from '../../../src/project/index.ts'
import { Indexer } from '../../../src/project/indexer/indexer.ts'
import type { SelectionOptions } from '../../../src/project/indexer/selection.ts'
import { mayHoldAnnotations } from '../../../src/project/indexer/source-file.ts'
import type { Sources } from '../../../src/project/indexer/sources.ts'

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']))
const names = ({ files }: Sources) => [...files.keys()]

function sourcesAt(root: string, selection: SelectionOptions = {}) {
  const indexer = new Indexer({ root, files: disk })
  function update(paths?: string[]) {
    indexer.noteChanges(paths)
    return indexer.readSources(selection)
  }
  return { update, refresh: () => update() }
}

const found = (root: string, selection?: SelectionOptions) =>
  names(sourcesAt(root, selection).refresh())

function open(content: Files) {
  const root = createFolder(content)
  const files = sourcesAt(root)
  return { root, files, first: files.refresh() }
}

describe('finding files', () => {
  test('takes every source extension, in sorted order', () => {
    const sources = 'cjs cts js jsx mjs mts py pyi rs svelte ts tsx vue'
      .split(' ')
      .map((extension) => `a.${extension}`)
    const root = createFolder(empty('z/a.ts', '.config/a.ts', 'a.json', 'a.md', ...sources))
    expect(found(root)).toEqual(['.config/a.ts', ...sources, 'z/a.ts'])
  })

  test('leaves out what tools put there, but not source folders of the same names', () => {
    const root = createFolder(
      empty(
        'node_modules/p/a.js',
        'app/node_modules/p/a.js',
        '.git/hooks/a.py',
        '.sage/types/a.d.ts',
        'anything/pyvenv.cfg',
        'anything/lib/a.py',
        'Cargo.toml',
        'target/debug/a.rs',
        'src/target/mod.rs',
        'venv/a.py',
      ),
    )
    expect(found(root)).toEqual(['src/target/mod.rs', 'venv/a.py'])
  })

  test('obeys nested ignore files, where the nearest wins', () => {
    const root = createFolder({
      '.gitignore': '\uFEFFbuild/\r\n*.gen.ts\r\n/top.ts\r\nUpper.ts\r\n',
      '[a]/.gitignore': '!build/\n!keep.gen.ts\nlocal.ts\n',
      ...empty('top.ts', 'local.ts', 'upper.ts', 'build/a.ts', '.../a.ts'),
      ...empty('[a]/top.ts', '[a]/local.ts', '[a]/keep.gen.ts', '[a]/other.gen.ts'),
      ...empty('[a]/build/a.ts', '[a]/build/a.gen.ts'),
    })
    expect(found(root)).toEqual([
      '.../a.ts',
      '[a]/build/a.ts',
      '[a]/keep.gen.ts',
      '[a]/top.ts',
      'local.ts',
      'upper.ts',
    ])
  })

  test('obeys ignore files above the root, up to the top of the repository', () => {
    const outer = createFolder({
      '.gitignore': 'a.ts',
      'repo/.git/info/exclude': 'b.ts',
      'repo/.gitignore': '/apps/web/c.ts',
      ...empty(...['a', 'b', 'c', 'd'].map((name) => `repo/apps/web/${name}.ts`)),
    })
    expect(found(join(outer, 'repo/apps/web'))).toEqual(['a.ts', 'd.ts'])
  })

  test('indexes a root that the folders above it ignore', () => {
    const outer = createFolder({ '.gitignore': '*', 'work/app/a.ts': '' })
    expect(found(join(outer, 'work/app'))).toEqual(['a.ts'])
  })

  test('follows no link out of the root or in a loop', () => {
    const outer = createFolder(empty('app/src/a.ts', 'outside/b.ts'))
    const root = join(outer, 'app')
    symlinkSync(join(outer, 'outside'), join(root, 'out'))
    symlinkSync(join(outer, 'outside/b.ts'), join(root, 'b.ts'))
    symlinkSync(root, join(root, 'src/loop'))
    symlinkSync('nowhere', join(root, 'dangling.ts'))
    expect(found(root)).toEqual(['src/a.ts'])
  })

  test('says so when the root is no folder', () => {
    expect(() => new Project({ cwd: join(createFolder(), 'gone'), purposes: ['graph'] })).toThrow(
      /there is no folder/,
    )
  })
})

describe('include and exclude', () => {
  const all = ['app/(shop)/a.ts', 'app/[id]/a.ts', 'src/a.test.ts', 'src/a.ts', 'src/gen/a.ts']

  test.for<[SelectionOptions, string[]]>([
    [{ include: ['src/**/*.ts'], exclude: ['**/*.test.ts', 'src/gen'] }, ['src/a.ts']],
    [{ include: ['./src/', '!**/*.test.ts'] }, ['src/a.ts', 'src/gen/a.ts']],
    [{ include: ['app/(shop)/**'] }, ['app/(shop)/a.ts']],
    [{ include: ['app/[id]'] }, ['app/[id]/a.ts']],
    [{ include: ['src/*.@(ts|js)'] }, ['src/a.test.ts', 'src/a.ts']],
    [{ exclude: ['{app,src}/**', '!src/gen/a.ts'] }, ['src/gen/a.ts']],
    [{ include: ['.'] }, all],
    [{ include: [], exclude: [] }, all],
  ])('%j', ([options, expected]) => {
    expect(found(createFolder(empty(...all), '@my [app] (2)'), options)).toEqual(expected)
  })

  test('takes an absolute path, such as a bundler’s output folder', () => {
    const root = createFolder(empty('out/a.js', 'a.js'), '@my [app] (2)')
    expect(found(root, { exclude: [join(root, 'out'), join(root, '../other')] })).toEqual(['a.js'])
  })

  test('keeps the manifests of included files', () => {
    const root = createFolder({ 'package.json': '{}', 'src/a.ts': '' })
    const { manifests } = sourcesAt(root, { include: ['src'] }).refresh().layout
    expect([...manifests]).toEqual([['package.json', '{}']])
  })
})

describe('reading', () => {
  test('decodes byte-order marks, and gives a reason for what is no source text', () => {
    const { first } = open({
      'bom.ts': '\uFEFFa',
      'huge.js': 'a'.repeat(5 << 20),
      'nul.ts': '"\0"',
      'utf16.ts': Buffer.from('\uFEFFa', 'utf16le'),
      'video.ts': Buffer.from([0x47, 0x40, 0x00, 0x10, 0x00, 0x00, 0xb0]),
    })
    expect(Object.fromEntries(first.files)).toMatchObject({
      'bom.ts': { text: 'a' },
      'huge.js': { text: '', error: 'The file is larger than 4 MiB.', mayBeAnnotated: false },
      'nul.ts': { text: '"\0"' },
      'utf16.ts': { text: 'a', isUtf16: true },
      'video.ts': { text: '', error: expect.stringContaining('is binary'), mayBeAnnotated: false },
    })
  })

  // Windows has no such modes.
  test.skipIf(!process.seteuid)('lists what it may not read', () => {
    const root = createFolder({ 'a.ts': 'a', 'closed/b.ts': 'b' })
    chmodSync(dirname(root), 0o755)
    for (const path of ['a.ts', 'closed']) chmodSync(join(root, path), 0)
    onTestFinished(() => chmodSync(join(root, 'closed'), 0o755))

    // Nothing is closed to the superuser, so that one reads as another user.
    const user = process.geteuid!()
    process.seteuid!(user || 65_534)
    let sources
    try {
      sources = sourcesAt(root).refresh()
    } finally {
      process.seteuid!(user)
    }

    expect(sources.files.get('a.ts')).toEqual({
      text: '',
      error: 'The file cannot be read: permission denied.',
      mayBeAnnotated: true,
    })
    expect([...sources.layout.tree.unreadableFolders]).toEqual([
      ['closed', 'The folder cannot be read: permission denied.'],
    ])
  })

  test.for([
    ['a.ts', '/** @sage crate */', true],
    ['a.rs', '#[sage::item(crate)]', true],
    ['a.py', '# {anchor}`a.b`', true],
    ['a.ts', "import sage from 'unplugin-sage/vite'", false],
    ['a.md', '@sage', false],
  ] as const)('tells whether %s with %s may be annotated', ([file, text, expected]) => {
    expect([...open({ [file]: text }).first.files.values()].some(mayHoldAnnotations)).toBe(expected)
  })
})

describe('seeing changes', () => {
  test('gives the same snapshot while nothing changes', () => {
    const { root, files, first } = open({ 'a.ts': 'a', '.gitignore': 'dist', 'dist/a.js': '' })
    writeFiles(root, { 'a.ts': 'a', 'dist/b.js': '', 'node_modules/.cache/c': '' })
    expect(files.update(['a.ts', 'dist/b.js', 'never.ts'])).toBe(first)
    expect(files.refresh()).toBe(first)
  })

  test('sees each of many quick edits of one size', () => {
    const { root, files } = open({ 'a.ts': '' })
    for (let round = 100; round < 400; round++) {
      writeFiles(root, { 'a.ts': `${round}` })
      expect(files.refresh().files.get('a.ts')!.text).toBe(`${round}`)
    }
  })

  test('sees an edit of an old file that keeps its size and modification time', async () => {
    const { root, files } = open({ 'a.ts': 'a' })
    utimesSync(join(root, 'a.ts'), 1000, 1000)
    await new Promise((resolve) => setTimeout(resolve, 50))
    vi.setSystemTime(Date.now() + 60_000)
    onTestFinished(() => void vi.useRealTimers())
    files.refresh()

    writeFiles(root, { 'a.ts': 'b' })
    utimesSync(join(root, 'a.ts'), 1000, 1000)
    expect(files.refresh().files.get('a.ts')!.text).toBe('b')
  })

  test('takes folders that were created, renamed or deleted', () => {
    const { root, files } = open({})
    writeFiles(root, empty('one/deep/a.ts'))
    expect(names(files.update([join(root, 'one')]))).toEqual(['one/deep/a.ts'])
    renameSync(join(root, 'one'), join(root, 'two'))
    expect(files.update(['one', 'two']).layout.tree.folders).toEqual(['', 'two', 'two/deep'])
    rmSync(join(root, 'two'), { recursive: true })
    expect(names(files.update(['two']))).toEqual([])
  })

  test('takes a file that became a folder', () => {
    const { root, files } = open(empty('chart.js'))
    rmSync(join(root, 'chart.js'))
    writeFiles(root, empty('chart.js/index.js'))
    expect(names(files.update(['chart.js']))).toEqual(['chart.js/index.js'])
  })

  test('takes paths through a link to the root', () => {
    const root = createFolder({ 'a.ts': 'a' })
    const link = join(dirname(root), 'link')
    symlinkSync(root, link)
    const files = sourcesAt(root)
    files.refresh()
    writeFiles(root, { 'a.ts': 'b' })
    expect(files.update([join(link, 'a.ts')]).files.get('a.ts')!.text).toBe('b')
  })

  test('applies a changed ignore file', () => {
    const { root, files } = open({ '.gitignore': 'a', ...empty('a/a.ts', 'b/b.ts') })
    writeFiles(root, { '.gitignore': 'b' })
    expect(names(files.update(['.gitignore']))).toEqual(['a/a.ts'])
  })

  test.for([
    ['./config/base', 'config/base.json'],
    ['./.generated/tsconfig.json', '.generated/tsconfig.json'],
    ['../base.json', '../base.json'],
    ['@team/config', 'node_modules/@team/config/tsconfig.json'],
  ])('follows a tsconfig that extends %s', ([specifier, file]) => {
    const { root, files, first } = open({
      '.gitignore': '.generated',
      '.generated/other': '',
      'node_modules/other': '',
      'tsconfig.json': `{ "extends": ["${specifier}"] }`,
    })
    writeFiles(root, { [file]: '{}' })
    const created = files.update([file])
    writeFiles(root, { [file]: '{ }' })

    expect(created.layout.configs.get(join(root, file))).toMatchObject({ text: '{}' })
    expect(created.layout).not.toBe(first.layout)
    expect(files.refresh().layout).not.toBe(created.layout)
  })

  test('ends on configs that extend each other through links', () => {
    const root = createFolder({
      'tsconfig.json': '{ "extends": ["./a/tsconfig", "./b/tsconfig"] }',
    })
    symlinkSync(root, join(root, 'a'))
    symlinkSync(root, join(root, 'b'))
    mkdirSync(join(root, 'src'))
    expect(sourcesAt(root).refresh().layout.tree.folders).toEqual(['', 'src'])
  })
})
