import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readCases } from '../../../../../test/conformance/run-cases.mjs'
import {
  createFolder,
  type Files,
  repository,
  writeFiles,
} from '../../../../../test/support/project.ts'
import { disk } from '../../../src/host/index.ts'
import { Project } from '../../../src/project/index.ts'
import { Indexer } from '../../../src/project/indexer/indexer.ts'
import type { CodeGraph, Depth } from '../../../src/source/index.ts'

/** All that the depth `imports` promises. */
function importsOf({ files }: CodeGraph) {
  return [...files.values()].map(({ facts, links }) => {
    const { file, error, imports, forwards, ownNames } = facts
    const allowed = facts.annotations.flatMap(({ kind, text, line }) =>
      kind === 'allow' ? [[line, text]] : [],
    )
    const targets = links.imports.map((link) => ({ ...link, symbols: [] }))
    return { file, error, imports, forwards, ownNames, allowed, targets }
  })
}

function indexAt(root: string, depth: Depth) {
  const indexer = new Indexer({ root, files: disk, cache: false })
  return indexer.index(indexer.readSources({}), undefined, depth)
}

async function expectSameImports(root: string) {
  const shallow = await indexAt(root, 'imports')
  expect(importsOf(shallow)).toEqual(importsOf(await indexAt(root, 'calls')))
  return shallow
}

const HEADS = ["import { B } from './b'", "import * as B from './b'", "// é😀\nimport B from 'p'"]
const USES = [
  'class C extends B {}',
  'class C extends D<B> implements B.E {}',
  'let c: B = 1, d: { B: B.D }',
  'const c = (B)',
  'function f(this: B, ...rest: B[]) {}',
  'function f(...B) { return B }',
  'function f(c = B) { let B }',
  'function f(c = "éééééééééééé") { B.d() }',
  'const f = (c = "éééééééééééé") => B.d',
  'const f = ({ c, ...B }) => B',
  'try {} catch (B) { B }',
  'for (const B of c) B',
  'B: for (;;) { break B }',
  'f({ B() {}, c: d.B }, /B/, `B`, <c B="B" />)',
  'f(<B.C />, <B></B>)',
  'enum E { B = 1, C = B }',
  'namespace N { export import C = B.C }',
  '@D export class C { constructor(@E() private b: B) {} }',
  'class C { @D() b: B | null; #B = 1; static { B } }',
  'export const { c, ...d } = B',
  'export default B satisfies C',
  'export = B',
  "const { c, ...d } = require('./b'), { e }: F = (await import('./b')) as G",
  "let c: typeof import('./b'), d: import('./b').C.D",
  "function f(require) { require('p') }\nrequire(`q`)",
  "const require = createRequire(c)\nrequire('p')",
  "exports.c = B\nmodule.exports = { B, ...require('p') }",
  "declare module 'm' { import c from 'p'; export * from 'q' }",
  "// @sage allow rule: a reason\nimport('./b')",
  "import.meta.glob<B>(['./b.*', '!**/c'], { eager: true, import: 'é' }); require.context('.', false, /^..b/)",
  "import(`./b${c}`); require('./b' + c); import(c ? './b' : B); new Worker(new URL('b', import.meta.url))",
  'const = B',
]

test('both depths give the same imports for every way to use a name', async () => {
  const files: Files = {
    'b.ts': '',
    'tsconfig.json': '{ "compilerOptions": { "emitDecoratorMetadata": true } }',
    'doc.js': "// é\n/** @param {import('./b').B} b */\nfunction f(b) {}\nreturn",
    'a.vue': "<!-- @sage allow rule: why -->\n<script setup>import B from './b'</script>",
  }
  for (const [at, code] of HEADS.flatMap((head) =>
    USES.map((use) => `${head}\n${use}`),
  ).entries()) {
    files[`${at}.tsx`] = code
  }

  const { files: indexed } = await expectSameImports(createFolder(files))
  const facts = [...indexed.values()].map((file) => file.facts)
  expect(facts.filter(({ error }) => error)).toHaveLength(HEADS.length)
  expect(facts.flatMap(({ annotations }) => annotations)).toHaveLength(HEADS.length + 1)
  expect(facts.flatMap(({ symbols, calls }) => [...symbols, ...calls])).toEqual([])
})

test('both depths give the same imports for the cases of TypeScript, and for real code', async () => {
  const folder = join(repository, 'packages/core/test/source/typescript')
  const cases = readdirSync(folder)
    .filter((name) => name.endsWith('.cases'))
    .flatMap((name) => readCases(join(folder, name)))
  const files = cases.flatMap(({ files }, at) =>
    Object.entries(files).map(([file, text]) => [`${at}/${file}`, text]),
  )

  await expectSameImports(createFolder(Object.fromEntries(files)))
  await expectSameImports(join(repository, 'packages/core/src/project'))
})

test('code that would overflow the parser is a fault of its file', async () => {
  const root = createFolder({ 'a.ts': `f(${'['.repeat(200_000)}${']'.repeat(200_000)})` })
  const { files } = await indexAt(root, 'imports')
  expect(files.get('a.ts')!.facts.error?.message).toContain('nested too deeply')
})

test('a project changes its depth as annotations come and go, and follows edits at each', async () => {
  const root = createFolder({
    'architecture/app/crate.sage': 'crate app { """An app.""" }',
    'architecture/lib/crate.sage': 'crate lib { """A library.""" }',
    'sage.config.json': '{ "rules": { "imports.declared": "error" } }',
    'a.ts': "import { b } from './b'\nexport function a() { b() }",
    'b.ts': 'export function b() {}',
  })
  const project = new Project({ cwd: root })
  async function edit(files: Files) {
    writeFiles(root, files)
    const graph = (await project.update(Object.keys(files))).graph!
    expect(importsOf(graph)).toEqual(importsOf(await indexAt(root, 'calls')))
    return graph.files.get('a.ts')!.facts.symbols.length
  }

  expect(await edit({})).toBe(0)
  expect(await edit({ 'a.ts': "import { c } from './c'\nexport function a() {}" })).toBe(0)
  expect(await edit({ 'c.ts': 'export const c = 1' })).toBe(0)
  expect(await edit({ 'b.ts': '// @sage marker crate' })).toBe(1)
  expect(await edit({ 'b.ts': '' })).toBe(0)
  expect(
    await edit({ 'tsconfig.json': '{ "compilerOptions": { "verbatimModuleSyntax": true } }' }),
  ).toBe(0)
})
