import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { openIndex } from '../../../../../test/support/graph-cases.ts'
import { createFolder } from '../../../../../test/support/project.ts'
import { FactsCache } from '../../../src/project/indexer/facts-cache.ts'
import { emptyFacts } from '../../../src/source/shared/index.ts'

const FILES = { 'a.ts': 'one\n"é"', 'b.ts': 'two' }
const cacheFile = (root: string) => join(root, 'node_modules/.cache/unplugin-sage/typescript.facts')

/** Runs one build, and returns the files that it had to parse. */
async function build(root: string, files: Record<string, string> = FILES, Cache = FactsCache) {
  const cache = new Cache(root, 'typescript')
  const parsed: string[] = []
  for (const [file, text] of Object.entries(files)) {
    const facts = emptyFacts(file, 'typescript', text)
    const extract = () => {
      parsed.push(file)
      return facts
    }
    expect(cache.factsOf(file, text, extract)).toEqual(facts)
  }
  await cache.save()
  return parsed
}

test('serves a file while its path and text are the same', async () => {
  const root = createFolder()
  expect(await build(root)).toEqual(['a.ts', 'b.ts'])
  expect(await build(root)).toEqual([])
  expect(await build(root, { ...FILES, 'b.ts': 'owt', 'c.ts': 'two' })).toEqual(['b.ts', 'c.ts'])
})

test('drops the facts that are no longer used', async () => {
  const root = createFolder()
  await build(root)
  await build(root, { 'a.ts': 'other' })
  expect(await build(root)).toEqual(['a.ts', 'b.ts'])
})

test.for<[string, (text: string) => string]>([
  ['emptied', () => ''],
  ['replaced', () => '{"version":0}'],
  ['cut short', (text) => text.slice(0, -9)],
  ['lengthened', (text) => `${text}more`],
  ['changed but still valid JSON', (text) => text.replace('"two"', '"ten"')],
])('rebuilds a cache that was %s', async ([, damage]) => {
  const root = createFolder()
  await build(root)
  writeFileSync(cacheFile(root), damage(readFileSync(cacheFile(root), 'utf8')))

  expect(await build(root)).toEqual(['a.ts', 'b.ts'])
  expect(await build(root)).toEqual([])
})

test('does not believe another build of the indexer', async () => {
  const root = createFolder()
  await build(root)
  vi.resetModules()
  const other = await import('../../../src/project/indexer/facts-cache.ts')

  expect(await build(root, FILES, other.FactsCache)).toEqual(['a.ts', 'b.ts'])
})

test('works on where the cache cannot be written', async () => {
  const root = createFolder({ node_modules: 'a file' })
  expect(await build(root)).toEqual(['a.ts', 'b.ts'])

  rmSync(join(root, 'node_modules'))
  mkdirSync(cacheFile(root), { recursive: true })
  expect(await build(root)).toEqual(['a.ts', 'b.ts'])
})

test.for([true, false])('an index with `cache: %s` writes one accordingly', async (cache) => {
  const root = createFolder({ 'a.ts': 'function a() {}' })
  await openIndex(root, { cache }).refresh()

  expect(existsSync(cacheFile(root))).toBe(cache)
  expect(existsSync(join(cacheFile(root), '../.gitignore'))).toBe(cache)
})
