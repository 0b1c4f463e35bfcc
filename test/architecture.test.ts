/** The project is held to its own model, in `architecture/`, by its own checker. */
import { cpSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, test } from 'vitest'
import { findCycles } from '../packages/core/src/graph/index.ts'
import { Project } from '../packages/core/src/project/index.ts'
import { createFolder, repository, writeFiles } from './support/project.ts'

const CORE = [
  'util',
  'diagnostics',
  'syntax',
  'model',
  'source',
  'graph',
  'observe',
  'evidence',
  'check',
  'draft',
  'query',
  'host',
  'project',
]
const LAYERS = [
  ...CORE.map((layer) => `packages/core/src/${layer}/`),
  'packages/vite-devtools/src/',
  'packages/unplugin-sage/src/',
]

/** The model cannot speak of third-party code, so the libraries that touch no file are listed. */
const PURE_LIBRARIES =
  /^(?:fastest-levenshtein|markdown-it|obug|oxc-parser|pathe|picomatch|smol-toml|valibot|@valibot\/to-json-schema|web-tree-sitter|jsonc-parser|node:(?:crypto|timers\/promises|v8))$/

const layerOf = (file: string) => LAYERS.findIndex((folder) => file.startsWith(folder))

async function importsOf(project: Project) {
  const { files } = (await project.current()).graph!
  return [...files].flatMap(([file, { facts, links }]) =>
    layerOf(file) < 0
      ? []
      : facts.imports.map(({ name }, at) => ({ file, name, ...links.imports[at] })),
  )
}

const project = new Project({ cwd: repository })

test('the code keeps the model, and every written rule has its code and its test', async () => {
  const { diagnostics, results } = await project.current()

  expect(diagnostics).toEqual([])
  expect(Object.values(results)).toEqual(['passed', 'passed', 'passed', 'passed'])
})

test('every source file is in a layer, and layers import only downward', async () => {
  const files = [...(await project.current()).graph!.files.keys()].filter((file) =>
    /^packages\/[^/]+\/src\//.test(file),
  )
  const upward = (await importsOf(project)).filter(({ file, targets }) =>
    targets.some((target) => layerOf(target) > layerOf(file)),
  )

  expect(files.length).toBeGreaterThan(100)
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([])
  expect(upward).toEqual([])
})

test('in the core, only `host` imports anything that does I/O', async () => {
  const outside = (await importsOf(project)).filter(
    ({ file, name }) => /^packages\/core\/src\/(?!host\/)/.test(file) && !name.startsWith('.'),
  )

  expect(outside.length).toBeGreaterThan(0)
  expect(outside.filter(({ name }) => !PURE_LIBRARIES.test(name))).toEqual([])
})

test('no files import each other, not even for types', async () => {
  const imports = new Map(
    [...(await project.current()).graph!.files.keys()].map((file) => [file, [] as string[]]),
  )
  for (const { file, targets } of await importsOf(project)) {
    imports.get(file)!.push(...targets.filter((target) => imports.has(target)))
  }

  expect([...imports.values()].flat().length).toBeGreaterThan(1000)
  expect(findCycles(imports).map(({ path }) => path)).toEqual([])
})

test('a resolver that wrote a file would fail the check', async () => {
  const root = createFolder()
  const filter = (path: string) => basename(path) !== 'node_modules'
  for (const path of [
    'architecture',
    'sage.config.json',
    'packages/core/package.json',
    'packages/core/src',
  ]) {
    cpSync(join(repository, path), join(root, path), { recursive: true, filter })
  }
  const file = 'packages/core/src/model/crates.ts'
  const text = readFileSync(join(root, file), 'utf8').replace(
    '  const byName =',
    "  void replaceFile('log', '')\n$&",
  )
  writeFiles(root, { [file]: `import { replaceFile } from '../host/index.ts'\n${text}` })

  expect((await new Project({ cwd: root }).current()).failures).toContainEqual(
    expect.objectContaining({
      code: 'calls.forbidden',
      path: ['core::model::Resolver::resolve', 'core::host::Files::write'],
    }),
  )
})
