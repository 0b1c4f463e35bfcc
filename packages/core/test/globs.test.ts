import fc from 'fast-check'
import picomatch from 'picomatch'
import { expect, test } from 'vitest'
import { campaign } from '../../../test/support/properties.ts'
import { graphOf } from '../../../test/support/graph-cases.ts'
import { unionOf } from '../src/draft/boundaries/globs.ts'
import { atomsOf, parseFile, type PartNode, type PatternNode } from '../src/syntax/index.ts'
import { matchPath } from '../src/util/globs.ts'
import { linearTest } from '../src/util/linear-regexp.ts'

const textOf = (pieces: string, maxLength: number) =>
  fc
    .array(fc.constantFrom(...pieces.split(' ')), { minLength: 1, maxLength })
    .map((all) => all.join(''))

test("the linear search gives the engine's answers", () => {
  const globs = textOf(
    'a b . / * * ** **/ ? {a,b} {,a} { } , [ab] [!a] [ ] +(a|b) !(a) *(a) ?(b) @( !( ( ) | + \\ (?<!a) (?=a)',
    6,
  )
  let matches = 0
  fc.assert(
    fc.property(
      globs,
      fc.array(textOf('a a b . /', 5), { minLength: 20, maxLength: 20 }),
      (glob, paths) => {
        const pattern = picomatch.makeRe(glob, { dot: true, nonegate: true })
        const answers = paths.map((path) => pattern.exec(path)?.index === 0)
        matches += answers.filter(Boolean).length
        expect(paths.map(linearTest(pattern))).toEqual(answers)
      },
    ),
    campaign(2000),
  )
  expect(matches).toBeGreaterThan(500)
})

const NAME = 'a'.repeat(60)

// Each would take the engine years.
test.for([
  ['*a'.repeat(30), NAME],
  ['**/a/'.repeat(20), 'a/'.repeat(60)],
  ['+(*)', NAME],
  ['@(a|a)+', NAME],
  ['(a+|b)+', NAME],
  ['!(b)'.repeat(30), NAME],
  ['{a,a}'.repeat(60), NAME],
  ['{a,aa,}'.repeat(40), NAME],
])('a glob with countless ways to fail does so: %s', ([glob, path]) => {
  const isMatch = matchPath(`${glob}c`)
  expect([isMatch(`${path}c`), isMatch(`${path}d`)]).toEqual([true, false])
})

test('a drafted list of thousands of files stays within the limit on a pattern', () => {
  const files = Array.from({ length: 2000 }, (_, at) => `src/file${at}.ts`)
  const { rules, diagnostics } = parseFile('', `part a = ${unionOf(files)};`)
  expect(diagnostics).toEqual([])
  const tests = atomsOf((rules![0] as PartNode).set).map((one) =>
    matchPath((one as PatternNode).pattern),
  )
  expect(files.filter((file) => !tests.some((isMatch) => isMatch(file)))).toEqual([])
})

test('the globs of source files and of workspaces are as quick to fail', async () => {
  const glob = `${'*a'.repeat(30)}c`
  const manifest = (name: string, more = {}) => JSON.stringify({ name, ...more })
  const { files } = await graphOf({
    'package.json': manifest('app', { workspaces: [glob], dependencies: { c: '1', d: '1' } }),
    'main.ts': `import.meta.glob('./${glob}/*.ts')\nimport 'c'\nimport 'd'`,
    [`${NAME}c/package.json`]: manifest('c', { main: 'index.ts' }),
    [`${NAME}c/index.ts`]: '',
    [`${NAME}d/package.json`]: manifest('d', { main: 'index.ts' }),
    [`${NAME}d/index.ts`]: '',
  })
  const targets = files.get('main.ts').links.imports.flatMap((link) => link.targets)
  expect(targets).toEqual([`${NAME}c/index.ts`, `${NAME}c/index.ts`])
})
