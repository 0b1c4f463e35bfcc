import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createFolder, writeFiles } from '../../../../../test/support/project.ts'
import { disk } from '../../../src/host/index.ts'
import { Indexer } from '../../../src/project/indexer/indexer.ts'
import type { Depth } from '../../../src/source/index.ts'

const FILES = {
  'package.json': '{}',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  '.gitignore': 'made',
  'src/made/a.ts': '',
  'src/db/a.ts': '',
  'src/db/a.d.ts': '',
  'src/db/b.tsx': '',
  'src/db/c.json': '{}',
  'src/db/deep/index.ts': '',
  'src/(shop)/[id]/a.ts': '',
}

const EXPECTED: Record<string, string> = {
  "import.meta.glob('./db/*.ts')": 'lazy db/a.ts',
  "import.meta.glob<A>('./db/*.{tsx,json}', { eager: true })": 'db/b.tsx db/c.json',
  ";(import.meta as any).glob('./db/*.ts', { eager: false })": 'lazy db/a.ts',
  "import.meta.glob(['./db/**/*.ts', './db/b.tsx', '!**/a.ts'])": 'lazy db/b.tsx db/deep/index.ts',
  "import.meta.glob('/src/db/*.ts')": 'lazy db/a.ts',
  "import.meta.glob('@/db/*.ts')": 'lazy db/a.ts',
  "import.meta.glob('@/*/b.tsx')": 'lazy db/b.tsx',
  "import.meta.glob('~/*.ts')": 'lazy db/a.ts',
  "import.meta.glob('./*.ts', { base: './db' })": 'lazy db/a.ts',
  "import.meta.glob('./db/*.vue')": 'lazy external',
  "import.meta.glob('./made/*.ts')": 'lazy unresolved',
  "require.context('./db', false, /\\.tsx?$/)": 'db/a.ts db/b.tsx',
  "require.context('./db/', true, /^\\.\\/DEEP/i, 'lazy')": 'lazy db/deep/index.ts',
  'import(`./db/${a}.js`)': 'lazy db/a.ts db/b.tsx',
  'import(`./db/d${a}`)': 'lazy db/deep/index.ts',
  'import(`./(shop)/[id]/${a}.ts?raw`)': 'lazy (shop)/[id]/a.ts',
  "require('./db/' + a + '.json')": 'db/c.json',
  "import(a ? './db/a' : './db/b')": 'lazy db/a.ts, lazy db/b.tsx',
  'import(`dayjs/locale/${a}.js`)': 'lazy external dayjs locale',
  'import(`https://example.com/${a}.js`)': 'lazy external',
  'import(`@/gone/${a}.js`)': 'lazy unresolved',
  'import(a)': 'lazy unresolved',
  'require(`${a}/b.js`)': 'unresolved',
  'require(`${a}/package.json`)': '',
  "new Worker(new URL('./db/a.ts', import.meta.url))": 'lazy db/a.ts',
  "new window.SharedWorker(new URL('db/a.js', import.meta.url), {})": 'lazy db/a.ts',
  "read(new URL('./db/a.ts', import.meta.url))": '',
  "// import.meta.glob('./db/*.ts')": '',
}

function open(root: string, depth: Depth) {
  const aliases = [{ find: '~', replacement: join(root, 'src/db') }]
  const indexer = new Indexer({ root, files: disk, aliases })
  return async () => {
    indexer.noteChanges()
    const graph = await indexer.index(indexer.readSources({}), undefined, depth)
    return (file: string) => {
      const { facts, links } = graph.files.get(file)!
      expect(facts.error).toBeUndefined()
      const lines = links.imports.map(({ status, targets, origin }, at) => [
        ...(facts.imports[at].dynamic ? ['lazy'] : []),
        ...(status === 'resolved' ? targets.map((path) => path.slice('src/'.length)) : [status]),
        ...(origin?.path ?? []),
      ])
      return lines.map((words) => words.join(' ')).join(', ')
    }
  }
}

describe.for(['imports', 'calls'] as const)('at the depth %s', (depth) => {
  test('each form of import leads to what it matches', async () => {
    const codes = Object.keys(EXPECTED)
    const importers = Object.fromEntries(codes.map((code, at) => [`src/${at}.ts`, code]))
    const importsOf = await open(createFolder({ ...FILES, ...importers }), depth)()

    const found = codes.map((code, at) => [code, importsOf(`src/${at}.ts`)])
    expect(Object.fromEntries(found)).toEqual(EXPECTED)
  })

  test('a glob follows the files that come and go, and its own edits', async () => {
    const root = createFolder({
      'src/a.ts': "require.context('./db', true, /b|c/)",
      'src/db/b.ts': '',
    })
    const index = open(root, depth)
    expect((await index())('src/a.ts')).toBe('db/b.ts')

    writeFiles(root, { 'src/db/c.json': '{}' })
    expect((await open(root, depth)())('src/a.ts')).toBe('db/b.ts db/c.json')
    expect((await index())('src/a.ts')).toBe('db/b.ts db/c.json')

    writeFiles(root, { 'src/a.ts': "require.context('./db', true, /ts$/)" })
    expect((await index())('src/a.ts')).toBe('db/b.ts')

    rmSync(join(root, 'src/db/b.ts'))
    expect((await index())('src/a.ts')).toBe('external')
  })
})
