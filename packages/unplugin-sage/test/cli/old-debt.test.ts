/** A fault in the baseline never hides a new one. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'

const MODEL = 'architecture/app/crate.sage'
const FORBID = 'forbid transitive crate::M::mutate;'
const MEASURES = 'invokes crate::M::measure();'

/** Each operation is its envelope and its body. */
function app(operations: Record<string, [string, string]>, helpers = '') {
  const all = Object.entries({ mutate: ['', ''], ...operations })
  const methods = all.map(
    ([name, [clauses]]) => `fn ${name}() -> () { """""" envelope { ${clauses} } }`,
  )
  const code = all.map(
    ([name, [, body]]) => `/** @sage crate::M::${name} */\nexport function ${name}() { ${body} }`,
  )
  return {
    'package.json': '{ "name": "app" }',
    [MODEL]: `crate app { """""" }\nclass M { """"""\n${methods.join('\n')}\n}\n`,
    'src/a.ts': `/** @sage crate */\n// @sage marker crate::M\n${code.join('\n')}\n${helpers}\n`,
  }
}

async function baselined(files: Record<string, string>) {
  const root = createFolder(files)
  expect((await sage(root, 'check', '--update-baseline', '--strict')).status).toBe(0)
  return root
}

async function checkWith(root: string, files: Record<string, string>) {
  writeFiles(root, files)
  const { stdout } = await sage(root, 'check', '--format', 'json')
  const { diagnostics } = JSON.parse(stdout) as { diagnostics: Record<string, string>[] }
  return diagnostics.map(({ code, help }) =>
    `${code} ${/a new `(.*?)`/.exec(help)?.[1] ?? ''}`.trim(),
  )
}

const rendering = (paint: string, measure = 'mutate()') =>
  app(
    { render: [FORBID, 'paint()'] },
    `function measure() { ${measure} }\nfunction paint() { ${paint} }\nclass Db { put() { mutate() } }`,
  )

test('a new call in a helper that was already reached fails, and is named', async () => {
  const root = await baselined(rendering('measure()'))

  expect(await checkWith(root, rendering('measure(); mutate()'))).toEqual([
    'calls.declared src/a.ts → mutate',
    'calls.forbidden src/a.ts → mutate',
  ])
  expect(await checkWith(root, rendering('mutate()', ''))).toEqual([])
})

test('a mended call in a helper is reported, so that it cannot come back', async () => {
  const root = await baselined(rendering('measure(); mutate()'))

  expect(await checkWith(root, rendering('measure()'))).toEqual([
    'baseline.stale',
    'baseline.stale',
  ])
})

test('a known gap hides no new one in a helper', async () => {
  const guess = '(globalThis as any).db.put();'
  const root = await baselined(rendering('measure()', guess))

  expect(await checkWith(root, rendering(`${guess} measure()`, guess))).toEqual([
    expect.stringContaining('src/a.ts → put'),
  ])
})

test('version 1 goes by the count alone', async () => {
  const faults = ['calls.declared', 'calls.forbidden'].map((code) => ({
    code,
    subject: 'app::M::render',
    target: 'app::M::mutate',
    count: 1,
  }))
  const root = createFolder({ 'sage.baseline.json': JSON.stringify({ version: 1, faults }) })

  expect(await checkWith(root, rendering('measure(); mutate()'))).toEqual([])
})

const twoRenders = (clean: [string, string], old = 'measure()') =>
  app({ measure: ['', 'mutate()'], old: [MEASURES + FORBID, old], clean })

test('a known breach hides neither a second prohibition nor a new way in', async () => {
  const root = await baselined(twoRenders([FORBID, '']))

  expect(await checkWith(root, twoRenders([MEASURES + FORBID, 'measure()']))).toEqual([
    'calls.forbidden app::M::clean forbids app::M::mutate',
  ])
  expect(await checkWith(root, twoRenders([FORBID, ''], 'measure(); measure()'))).toEqual([
    'calls.forbidden app::M::old → app::M::measure',
  ])
  expect(await checkWith(root, twoRenders([MEASURES, 'measure()']))).toEqual([])
})

test('check, can_call and init all refuse a clause that breaks a prohibition by a known fault', async () => {
  const root = await baselined(twoRenders([FORBID, '']))
  expect((await sage(root, 'query', 'can_call', 'clean', 'measure')).stdout).toContain(
    'no clause can permit it',
  )

  const files = twoRenders([FORBID, 'measure()'])
  writeFiles(root, files)
  expect((await sage(root, 'check')).stdout).toContain('no clause can permit it')
  expect((await sage(root, 'init', '--update', '--annotate')).status).toBe(1)
  expect(readFileSync(join(root, MODEL), 'utf8')).toBe(files[MODEL])
})
