import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { graphOf, listed, openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import { disk } from '../../../src/host/index.ts'
import type { IndexProgress } from '../../../src/project/index.ts'
import { Indexer } from '../../../src/project/indexer/indexer.ts'
import type { CodeGraph } from '../../../src/source/index.ts'

const TWO_FILES = { 'a.ts': "import { b } from './b'\nb()", 'b.ts': 'export function b() {}' }

const callTargets = (graph: CodeGraph) =>
  listed(graph).calls.map(({ status, targets }) =>
    [status, ...targets.map(({ file, line }) => `${file}:${line}`)].join(' '),
  )

async function open(files: Files) {
  const root = createFolder(files)
  const index = openIndex(root)
  return { root, index, first: await index.refresh() }
}

test.for<[string, string, Record<string, string>]>([
  ['b.ts', '//', TWO_FILES],
  ['b.py', '#', { 'a.py': 'from b import b\nb()', 'b.py': 'def b(): pass' }],
  [
    'src/b.rs',
    '//',
    {
      'Cargo.toml': '[package]\nname = "app"',
      'src/lib.rs': 'mod b;\nfn a() { b::b() }',
      'src/b.rs': 'pub fn b() {}',
    },
  ],
])(
  'keeps the edges into %s after an edit that only adds a comment',
  async ([file, mark, files]) => {
    const { root, index, first } = await open(files)
    writeFiles(root, { [file]: `${mark} a comment\n${files[file]}` })

    expect(callTargets(await index.update([file]))).toEqual([`resolved ${file}:2`])
    expect(callTargets(first)).toEqual([`resolved ${file}:1`])
  },
)

test('parses only the file that changed', async () => {
  const { root, index, first } = await open(TWO_FILES)
  writeFiles(root, { 'b.ts': '', 'c.ts': '' })
  const second = await index.refresh()

  expect(second.files.get('a.ts')!.facts).toBe(first.files.get('a.ts')!.facts)
  expect(second.files.get('b.ts')!.facts.symbols).toEqual([])
})

test('gives the same graph after changes that do not touch it', async () => {
  const { root, index, first } = await open(TWO_FILES)
  writeFiles(root, { 'notes.md': '', 'tsconfig.json': '{}', 'b.ts': TWO_FILES['b.ts'] })

  expect(await index.update(['notes.md', 'tsconfig.json', 'b.ts'])).toBe(first)
})

test('follows a change to an extended tsconfig', async () => {
  const paths = (folder: string) =>
    `{ "compilerOptions": { "paths": { "@/*": ["./${folder}/*"] } } }`
  const { root, index, first } = await open({
    'tsconfig.json': '{ "extends": "./base.json" }',
    'base.json': paths('one'),
    'a.ts': "import { b } from '@/b'\nb()",
    'one/b.ts': TWO_FILES['b.ts'],
    'two/b.ts': TWO_FILES['b.ts'],
  })
  writeFiles(root, { 'base.json': paths('two') })

  expect(callTargets(first)).toEqual(['resolved one/b.ts:1'])
  expect(callTargets(await index.update(['base.json']))).toEqual(['resolved two/b.ts:1'])
})

test('sees an imported module come and go in an ignored folder', async () => {
  const { root, index, first } = await open({
    '.gitignore': 'generated',
    'generated/other.ts': '',
    'a.ts': "import './generated/client'",
  })
  const statusIn = (graph: CodeGraph) => listed(graph).imports[0].status
  expect(statusIn(first)).toBe('unresolved')

  writeFiles(root, { 'generated/client.ts': '' })
  expect(statusIn(await index.update(['generated/client.ts']))).toBe('resolved')
  rmSync(join(root, 'generated/client.ts'))
  expect(statusIn(await index.refresh())).toBe('unresolved')
})

test('runs overlapping calls in turn, and loses no change', async () => {
  const root = createFolder(TWO_FILES)
  let onProgress = () => {}
  const index = openIndex(root, { onProgress: () => onProgress() })
  const first = index.refresh()
  // The first call has read the files once it reports progress.
  const later = new Promise<Promise<CodeGraph>[]>((resolve) => {
    onProgress = () => {
      onProgress = () => {}
      writeFiles(root, { 'c.ts': '' })
      const second = index.update(['c.ts'])
      rmSync(join(root, 'b.ts'))
      resolve([second, index.update(['b.ts']), index.refresh()])
    }
  })
  const following = await later
  const graphs = await Promise.all([first, ...following])

  expect([...graphs[0].files.keys()]).toEqual(['a.ts', 'b.ts'])
  expect([...graphs[2].files.keys()]).toEqual(['a.ts', 'c.ts'])
  expect(graphs[3]).toBe(graphs[2])
})

test('takes in a change that was read while no graph was needed', async () => {
  const root = createFolder(TWO_FILES)
  const indexer = new Indexer({ root, files: disk })
  await indexer.index(indexer.readSources({}))
  writeFiles(root, { 'b.ts': `\n${TWO_FILES['b.ts']}` })
  indexer.noteChanges(['b.ts'])
  indexer.readSources({})

  expect(callTargets(await indexer.index(indexer.readSources({})))).toEqual(['resolved b.ts:2'])
})

test('goes on after a call that failed', async () => {
  let fails = true
  const onProgress = () => {
    if (fails) throw new Error('The listener failed.')
  }
  const index = openIndex(createFolder(TWO_FILES), { onProgress })
  await expect(index.refresh()).rejects.toThrow('The listener failed.')
  fails = false

  expect(callTargets(await index.refresh())).toEqual(['resolved b.ts:1'])
})

test('lists files that do not parse or are no text, and indexes the rest', async () => {
  const graph = await graphOf({
    ...TWO_FILES,
    'bad.py': '\ndef (',
    'bad.rs': '\nfn (',
    'bad.ts': '\nfunction (',
    'video.ts': Buffer.from([0x47, 0x00, 0xff]),
  })

  expect(listed(graph).unparsed.map(({ file, line }) => `${file}:${line}`)).toEqual([
    'bad.py:2',
    'bad.rs:2',
    'bad.ts:2',
    'video.ts:1',
  ])
  expect(callTargets(graph)).toEqual(['resolved b.ts:1'])
})

test('reports progress up to the last file', async () => {
  const reports: IndexProgress[] = []
  await graphOf({ ...TWO_FILES, 'c.py': '' }, { onProgress: (report) => reports.push(report) })

  expect(reports.at(-1)).toEqual({ done: 3, total: 3 })
})

test('lists at most 100 candidates of an edge, and counts the rest', async () => {
  const classes = Array.from({ length: 130 }, (_, id) => `class C${id} { load() {} }\n`).join('')
  const [call] = listed(await graphOf({ 'a.ts': `${classes};(x: any) => x.load()` })).calls

  expect([call.status, call.targets.length, call.omittedTargets]).toEqual(['ambiguous', 100, 30])
})
