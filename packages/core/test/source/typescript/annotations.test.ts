import { expect, test } from 'vitest'
import { NO_SYMBOL } from '../../../src/source/index.ts'
import { readFile } from '../../../src/source/typescript/index.ts'

const factsOf = (text: string, file = 'a.ts') => readFile(file, text).facts

/** Each annotation as `kind text -> the symbol that it stands before`. */
function annotationsIn(text: string, file?: string) {
  const { annotations, symbols } = factsOf(text, file)
  return annotations.map(
    ({ kind, text, symbol }) =>
      `${kind} ${text} -> ${symbol === NO_SYMBOL ? 'nothing' : symbols[symbol].name}`,
  )
}

test.for([
  ['@@ export async function it() {}'],
  ['@@ export default function it() {}'],
  ['@@ export const it = () => {}'],
  ['const other = 1, @@ it = 2'],
  ['@@ @sealed export class it {}'],
  ['@@ export @sealed class it {}'],
  ['class A { @@ @logged static it() {} }'],
  ['class A { @logged @@ it() {} }'],
  ['class A { @logged @@ public async it() {} }'],
  ['class A { @@ get it() { return 1 } }'],
  ['abstract class A { @@ abstract it(): void }'],
  ['interface A { @@ it(): void }'],
  ['type A = { @@ it: () => void }'],
  ['function f(a: { @@ it(): void }) {}'],
  ['@@ namespace it {}'],
  ['@@ enum it {}'],
  ['run({ @@ it() {} })'],
  ['run(@@ function it() {})'],
  ['function f() { @@ const it = make() }'],
  ['function f() { @@ const it = rows.map(() => 1) }'],
  ['@@ exports.it = function () {}'],
  ['@@ A.prototype.it = function () {}'],
  ['@@ function it(): void\nfunction it() {}'],
  ['@@ function it(): void\n@@ function it() {}'],
  ['@@\n// lint-disable-next-line\nfunction it() {}'],
])('attaches in %j', ([text]) => {
  expect(annotationsIn(text.replaceAll('@@', '/** @sage crate::m::A */'))).toEqual([
    'item crate::m::A -> it',
  ])
})

test('only the doc comment directly before a declaration attaches', () => {
  const text = `/** @sage crate */
    /** @sage crate::m::A */
    class A {}
    // @sage crate::m::B
    class B {}
    /** @sage crate::m::C */
    run()
    /* @sage marker crate::m::D */`
  expect(annotationsIn(text)).toEqual([
    'item crate -> nothing',
    'item crate::m::A -> A',
    'item crate::m::B -> nothing',
    'item crate::m::C -> nothing',
    'marker crate::m::D -> nothing',
  ])
})

test('a malformed annotation keeps its text, and a repeated one is kept too', () => {
  const text = '/**\n * @sage\n * @sage View.draw now\n * @sage View.draw now\n */\nfunction f() {}'
  expect(annotationsIn(text)).toEqual([
    'item  -> f',
    'item View.draw now -> f',
    'item View.draw now -> f',
  ])
})

test('strings, markup and sentences hold no annotation', () => {
  const script = `/** Mail me@sage.dev about the @sage tag in @sage/core. */
    const a = '/** @sage crate */', b = \`// @sage crate\``
  expect(annotationsIn(script)).toEqual([])
  expect(annotationsIn('<p>/** @sage crate */</p><script></script>', 'A.svelte')).toEqual([])
})

test('the doc leaves the annotation out', () => {
  const { symbols, annotations } = factsOf('/** Draws.\n * @sage crate::m::A */\nclass A {}')
  expect(symbols[0].doc).toBe('Draws.')
  expect(annotations).toMatchObject([{ line: 2, column: 4, endColumn: 21 }])
})

test.for([
  ["@@it('adds', () => {\n})", { name: 'adds', startLine: 2, endLine: 3, skipped: false }],
  ["@@test.each([1])('adds %i', () => {})", { name: 'adds %i', skipped: false }],
  ['@@describe(Cart, () => {})', { name: 'Cart', skipped: false }],
  ["@@it.skip('adds', () => {})", { skipped: true }],
  ["@@xit('adds', () => {})", { skipped: true }],
  ["@@it('adds')", { skipped: true }],
  ["@@test('adds', { skip: true }, () => {})", { skipped: true }],
  ["describe.skip('all', () => {\n@@it('adds', () => {}) })", { name: 'adds', skipped: true }],
] as const)('a test entry in %j', ([text, expected]) => {
  const { annotations } = factsOf(text.replace('@@', '// @sage test cart.adds\n'))
  expect(annotations).toMatchObject([{ kind: 'test', text: 'cart.adds', test: expected }])
})

test('several entries share a test, and one before other code has none', () => {
  const text = "// @sage test a.b\n// @sage test a.c\nit('x', () => {})\n// @sage test a.d\nrun()"
  expect(factsOf(text).annotations.map(({ test }) => test?.name)).toEqual(['x', 'x', undefined])
})

test('rule comments are line comments', () => {
  const text = "// {anchor}`a.b` <<\nrun('// {anchor}`no`') /* {anchor}`no` */\n// >>"
  expect(factsOf(text).ruleComments).toMatchObject([
    { line: 1, text: '{anchor}`a.b` <<' },
    { line: 3, text: '>>' },
  ])
})
