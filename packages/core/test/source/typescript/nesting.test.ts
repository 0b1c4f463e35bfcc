import { expect, test } from 'vitest'
import { mayBeDeep } from '../../../src/source/typescript/nesting.ts'

test('a file that is only long is not taken for a deep one', () => {
  expect(mayBeDeep('function f() { if (a) void b; };\n'.repeat(1000))).toBe(false)
  expect(mayBeDeep(`const path = "${'M1.5-2.5'.repeat(5000)}"`)).toBe(false)
})

test('keywords nest across semicolons, and inside brackets', () => {
  expect(mayBeDeep(`${'if (a) b; else '.repeat(2000)};`)).toBe(true)
  expect(mayBeDeep(`${'void '.repeat(2000)}a`)).toBe(true)
  expect(mayBeDeep(`${`${'void '.repeat(100)}(`.repeat(20)}a${')'.repeat(20)}`)).toBe(true)
})
