import { expect, test } from 'vitest'
import { hostOf, withEntries } from '../../src/plugin/host.ts'

const outputsOf = (outputs: string[], entries: unknown) =>
  withEntries(hostOf('/shop', outputs), entries).outputs

test.for([
  ['a path', 'src/main.js'],
  ['a list', ['./src/main.js']],
  ['a table', { main: '/shop/src/main.js' }],
  ["esbuild's pairs", [{ in: 'src/main.js', out: 'main' }]],
  ["webpack's descriptions", { main: { import: ['./src/main.js'] } }],
] as const)('a folder with an entry point, given as %s, is no output', ([, entries]) => {
  expect(outputsOf(['src', 'out'], entries)).toEqual(['/shop/out'])
})

test('a build that writes into `dist` takes all of it for output, unless it reads from there', () => {
  expect(outputsOf(['dist/a.cjs'], undefined)).toEqual(['/shop/dist/a.cjs', '/shop/dist'])
  expect(outputsOf(['dist/a.cjs'], 'dist/main.js')).toEqual(['/shop/dist/a.cjs'])
})
