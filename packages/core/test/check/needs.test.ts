/** A check runs when what it needs is there, and nothing is indexed that no check needs. */
import { expect, test } from 'vitest'
import { crateOf } from '../../../../test/support/models.ts'
import { createFolder, type Files } from '../../../../test/support/project.ts'
import { Project, type Settings } from '../../src/project/index.ts'

const crates = { ui: 'src/ui', db: 'src/db' }
const ON: Settings = { crates, rules: { 'imports.declared': 'error' } }
const FILES = {
  ...crateOf('ui', {}),
  ...crateOf('db', {}),
  'src/ui/view.ts': 'export const view = 1',
  'src/db/db.ts': 'export const db = 1',
}

const check = (files: Files, settings: Settings) =>
  new Project({ cwd: createFolder({ ...FILES, ...files }), settings }).current()

test.for<[string, Files, string, string[]]>([
  ['no import', {}, 'passed', []],
  ['an import', { 'src/ui/view.ts': "import '../db/db'" }, 'failed', ['error imports.declared']],
  ['a file that does not parse', { 'src/ui/view.ts': '(' }, 'incomplete', ['gap source.unparsed']],
  ['a broken tsconfig', { 'tsconfig.json': '{ (' }, 'incomplete', ['gap source.unparsed']],
  ['a test that does not parse', { 'src/ui/view.test.ts': '(' }, 'passed', []],
])('`imports.declared` needs no annotation to judge %s', async ([, files, result, faults]) => {
  const { results, diagnostics } = await check(files, ON)

  expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual(faults)
  expect([results.calls, results.correspondence]).toEqual([result, 'skipped'])
})

test('a file that several checks cannot read is one gap, and leaves each result incomplete', async () => {
  const { results, diagnostics } = await check({ 'src/ui/view.ts': '/** @sage crate */ (' }, ON)

  expect(diagnostics).toMatchObject([{ code: 'source.unparsed' }])
  expect([results.calls, results.correspondence]).toEqual(['incomplete', 'incomplete'])
})

test('with that rule off, code without annotations is not indexed', async () => {
  const { graph, results } = await check({ 'src/ui/view.ts': "import '../db/db'" }, { crates })

  expect([graph, results.calls]).toEqual([undefined, 'skipped'])
})

test.for<[string, Files, Settings['rules'], string[]]>([
  ['its crate has no annotation', {}, {}, []],
  ['its crate is checked', { 'src/ui/view.ts': '// @sage marker crate' }, {}, ['imports.source']],
  ['`imports.declared` is on', {}, ON.rules, ['imports.declared']],
  ['both', { 'src/ui/view.ts': '// @sage marker crate' }, ON.rules, ['imports.declared']],
])('a `crates` entry that matches nothing, where %s', async ([, files, rules, gaps]) => {
  const { diagnostics } = await check(files, {
    crates: { ...crates, ui: ['src/ui', 'src/iu'] },
    rules,
  })

  expect(diagnostics).toMatchObject(gaps.map((code) => ({ code, severity: 'gap' })))
})
