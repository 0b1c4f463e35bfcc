import { expect, test } from 'vitest'
import { factsOf } from './support.ts'

test('an annotation belongs to the declaration after it', () => {
  const { annotations, symbols } = factsOf(`\uFEFF# @sage crate::m::A
@wrap
# @sage crate::m::Second
class A:
    # @sage crate::m::A::run
    # Some prose.

    @staticmethod
    async def run():
        pass
        # @sage crate::m::A::dangling
    def other(self): pass  # @sage crate::m::A::trailing
    def last(self): pass

# @sage crate::m::after_a_block
def top(): pass
# @sage two words
value = 1
# @sage marker crate::m
import os
# Ask @sage crate::m::No, or me@sage.dev.
# @sage/pkg
text = "# @sage crate::m::No"
# @sage
`)

  expect(annotations.map(({ kind, text, symbol }) => [kind, text, symbols[symbol]?.name])).toEqual([
    ['item', 'crate::m::A', 'A'],
    ['item', 'crate::m::Second', 'A'],
    ['item', 'crate::m::A::run', 'run'],
    ['item', 'crate::m::A::dangling', undefined],
    ['item', 'crate::m::A::trailing', undefined],
    ['item', 'crate::m::after_a_block', 'top'],
    ['item', 'two words', 'value'],
    ['marker', 'crate::m', undefined],
    ['item', '', undefined],
  ])
})

test('a test entry names its test, and whether that is skipped', () => {
  const { annotations } = factsOf(`
# @sage test a
def test_runs():
    pass
# @sage test a
@pytest.mark.skip(reason="later")
def test_marked(): pass
# @sage test a
@pytest.mark.skipif(sys.platform == "win32")
def test_sometimes(): pass
# @sage test a
def test_leaves():
    pytest.skip()
@unittest.skip("later")
class Old(TestCase):
    # @sage test a
    def test_inside(self): pass
# @sage test a
class TestGroup:
    def test_one(self): pass
# @sage test a
def helper(): pass
`)

  expect(annotations[0].test).toEqual({
    name: 'test_runs',
    startLine: 3,
    endLine: 4,
    skipped: false,
  })
  expect(annotations.slice(1).map((it) => it.test && [it.test.name, it.test.skipped])).toEqual([
    ['test_marked', true],
    ['test_sometimes', false],
    ['test_leaves', true],
    ['test_inside', true],
    ['TestGroup', false],
    undefined,
  ])
})

test('a whole file can be skipped', () => {
  const { annotations } = factsOf(
    '# @sage test a\ndef test_a(): pass\npytestmark = [pytest.mark.skip]',
  )

  expect(annotations[0].test?.skipped).toBe(true)
})

test('rule comments are kept, and strings hold none', () => {
  const { ruleComments } = factsOf('# {anchor}`a.b` <<\r\nx = "# {anchor}`c`"  # >>\r\n')

  expect(ruleComments).toEqual([
    { text: '{anchor}`a.b` <<', line: 1, column: 3, endColumn: 19 },
    { text: '>>', line: 2, column: 24, endColumn: 26 },
  ])
})

test('long runs of comments move nothing', () => {
  const run = '    # old = code()\r\n\r\n'.repeat(5000)
  const text = `class A:\n    """\n    # one\n    # two"""\n${run}    # @sage crate::m\n    def run(self): go()\n`
  const { annotations, symbols, calls } = factsOf(text)

  expect(symbols[0].doc).toBe('# one\n# two')
  expect(annotations).toMatchObject([{ line: 10_005, column: 7, symbol: 1 }])
  expect(calls).toMatchObject([{ name: 'go', line: 10_006 }])
  expect(factsOf(`${text}x = = 1`).error).toMatchObject({ line: 10_007, column: 5 })
})
