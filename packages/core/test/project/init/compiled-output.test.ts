import { join } from 'node:path'
import { build } from 'esbuild'
import { rolldown } from 'rolldown'
import { rollup } from 'rollup'
import { minify } from 'terser'
import { expect, test } from 'vitest'
import { createFolder, repository, run } from '../../../../../test/support/project.ts'
import { initPassing, read, SHOP } from './support.ts'

const OUTPUT = 'dist/typed.d.ts'
const FILES = {
  ...SHOP,
  'src/view.jsx': '/** @jsxImportSource preact */\nexport function View() { return <p /> }',
  'src/legal.js': `/** @license MIT */
    export function a() {}
    /** @preserve this */
    export function b() {}
    /**! and this */
    export function c() {}`,
  'src/pure.js': `/** @__NO_SIDE_EFFECTS__ */
    export function d() { console.log('dropped') }
    /* #__NO_SIDE_EFFECTS__ */ export function e() { console.log('dropped') }`,
  'src/main.js': "import { d, e } from './pure.js'\nexport * from './legal.js'\nd(); e()",
  'src/typed.js': `// @ts-check
    /** @param {string} text */
    export function f(text) {}
    /** @ts-expect-error */
    export function g() { f(1) }
    let a // @ts-expect-error
    export function h() { f(2) }
    /** @type {(count: number) => void} */
    export const i = (count) => {}`,
}

/** What each tool makes of the code, with only the comments that it treats as special. */
async function compile(root: string) {
  const input = join(root, 'src/main.js')
  const { outputFiles } = await build({
    entryPoints: [input, join(root, 'src/view.jsx')],
    outdir: 'dist',
    format: 'esm',
    jsx: 'automatic',
    packages: 'external',
    bundle: true,
    minifyWhitespace: true,
    minifySyntax: true,
    write: false,
  })
  const bundles = [
    await (await rollup({ input })).generate({}),
    await (await rolldown({ input })).generate({}),
  ]
  const flags = '--allowJs --declaration --emitDeclarationOnly --removeComments --outDir dist'
  const tsc = join(repository, 'node_modules/.bin/tsc')
  return {
    esbuild: outputFiles.map(({ text }) => text).join(''),
    terser: await Promise.all(bundles.map(({ output }) => minify(output[0].code))),
    errors: (await run(tsc, [...flags.split(' '), 'src/typed.js'], root)).stdout,
    types: read(root, OUTPUT),
  }
}

test('compilers give the same output for annotated code', async () => {
  const root = createFolder(FILES)
  const before = await compile(root)
  expect(before.esbuild).toMatch(/@license MIT[^]*preact\/jsx-runtime/)
  expect(JSON.stringify(before.terser[0])).not.toContain('dropped')
  expect(before).toMatchObject({ errors: '', types: expect.stringContaining('count: number') })

  const { ids } = await initPassing(root)
  expect(ids).toHaveLength(10)
  expect(await compile(root)).toEqual(before)
})
