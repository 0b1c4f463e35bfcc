import { readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { beforeEach, expect, test, vi } from 'vitest'
import { openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder, type Files, writeFiles } from '../../../../../test/support/project.ts'
import { campaign } from '../../../../../test/support/properties.ts'
import { loadLanguage } from '../../../src/host/parsers/load-language.ts'

vi.mock('../../../src/host/parsers/load-language.ts', { spy: true })
beforeEach(() => void vi.mocked(loadLanguage).mockClear())

const FILES = {
  '.gitignore': 'made',
  'a.ts': "import { b } from '@/b'\nimport './made/x'\nb()",
  'one/b.ts': 'export function b() {}',
  'two/b.ts': 'export function b() {}',
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./one/*"] } } }',
  'c.py': 'def c(): c()',
  'Cargo.toml': '[package]\nname = "d"',
  'src/lib.rs': 'fn d() { d() }',
}

const build = (root: string, cache = true) => openIndex(root, { cache }).refresh()

test('gives an unchanged project the same graph, and loads no parser', async () => {
  const root = createFolder(FILES)
  const first = await build(root)
  expect(loadLanguage).toHaveBeenCalledTimes(3)

  expect(await build(root)).toEqual(first)
  expect(loadLanguage).toHaveBeenCalledTimes(3)
})

test.for<[string, Files]>([
  ['a source file', { 'one/b.ts': 'export function a() {}\nexport function b() {}' }],
  ['a tsconfig', { 'tsconfig.json': FILES['tsconfig.json'].replace('one', 'two') }],
  ['an ignored file', { 'made/x.ts': '' }],
  ['a manifest', { 'Cargo.toml': '[package]\nname = "d"\n[lib]\npath = "other.rs"' }],
])('links again after a change of %s', async ([, changes]) => {
  const root = createFolder(FILES)
  const first = await build(root)
  writeFiles(root, changes)

  const fresh = await build(root, false)
  expect(fresh.files).not.toEqual(first.files)
  expect(await build(root)).toEqual(fresh)
})

test('an index that began from the cache takes in later changes', async () => {
  const root = createFolder(FILES)
  await build(root)
  const index = openIndex(root)
  const cached = await index.refresh()
  expect(await index.refresh()).toBe(cached)

  writeFiles(root, { 'one/b.ts': '\nexport const b = 1' })
  expect(await index.update(['one/b.ts'])).toEqual(await build(root, false))
})

test('a cache with any byte changed or cut off is not believed', async () => {
  const root = createFolder(FILES)
  const first = await build(root)
  const folder = join(root, 'node_modules/.cache/unplugin-sage')
  const names = readdirSync(folder).filter((name) => name !== '.gitignore')
  expect(names).toHaveLength(6)

  const damage = fc.tuple(fc.constantFrom(...names), fc.noBias(fc.nat()), fc.boolean())
  const property = fc.asyncProperty(damage, async ([name, number, isCut]) => {
    const bytes = readFileSync(join(folder, name))
    const at = number % bytes.length
    bytes[at] ^= 1
    writeFiles(folder, { [name]: isCut ? bytes.subarray(0, at) : bytes })
    expect(await build(root)).toEqual(first)
  })
  await fc.assert(property, campaign(30))
})

test('the cache is not written through a link', async () => {
  const root = createFolder({
    ...FILES,
    'mine.txt': 'mine',
    'node_modules/.cache/unplugin-sage/a': '',
  })
  symlinkSync(join(root, 'mine.txt'), join(root, 'node_modules/.cache/unplugin-sage/rust.facts'))
  await build(root)
  expect(readFileSync(join(root, 'mine.txt'), 'utf8')).toBe('mine')
})

test('needs neither half of the cache', async () => {
  const root = createFolder(FILES)
  const first = await build(root)
  rmSync(join(root, 'node_modules/.cache/unplugin-sage/typescript.facts'))
  writeFiles(root, { 'node_modules/.cache/unplugin-sage/python.links': 'damaged' })

  expect(await build(root)).toEqual(first)
})
