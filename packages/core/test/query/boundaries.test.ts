import { expect, test } from 'vitest'
import { writeFiles } from '../../../../test/support/project.ts'
import { lines, projectTools, toolsFor } from './support.ts'

const CODE = {
  'src/features/cart/cart.ts': `import { get } from '../../client'
import { remember } from '../../kit/memory'
export function total() { get(); remember() }`,
  'src/features/user/user.ts': `// @sage allow apart: until the next release
import { total } from '../cart/cart'
import { ky } from '../../kit'
export function greet(sink) { total(); sink.flush(); ky('') }`,
  'src/client.ts': `import axios from 'axios'
const api = axios.create()
export function get() { return api.get(process.env.URL) }`,
  'src/kit/index.ts': "export { default as ky } from 'ky'",
  'src/kit/memory.ts': `export function remember() { write() }
function write() { localStorage.clear() }
export class Log { flush() { console.log(); fetch('') } }`,
  'src/logo.svg': '',
}

const RULES = {
  'architecture/rules.sage': `part feature = each "src/features/*" """A thing to do.""";
part client = "src/client.ts";
boundary apart { """Features meet in the app.""" independent feature; }
boundary pure {
  """They run on the server. It has no storage."""
  feature never reaches effect storage;
  only client imports package "axios";
}`,
}

test('`get_boundaries` tells how each clause bears on a file, with its breaches and exceptions', async () => {
  const { text } = projectTools({ ...CODE, ...RULES })

  expect(`${await text('get_boundaries', { file: 'user.ts' })}\n`).toBe(
    lines(
      'src/features/user/user.ts',
      '',
      'parts:',
      '  feature = each "src/features/*" [member src/features/user]: A thing to do.',
      '',
      'boundary apart: Features meet in the app.',
      '  independent feature (architecture/rules.sage:3) [binds it; protects it]',
      '  exception src/features/user/user.ts:1: until the next release',
      '',
      'boundary pure: They run on the server. It has no storage.',
      '  feature never reaches effect storage (architecture/rules.sage:6) [binds it]',
      '  only client imports package "axios" (architecture/rules.sage:7) [binds it]',
    ),
  )
  expect(await text('get_boundaries', { file: 'memory.ts' })).toContain(
    '[binds code that leads here; 1 finding]\n    error src/features/cart/cart.ts:3: `total` reaches',
  )
  expect(await text('get_boundaries', { file: 'client.ts' })).toContain(
    'rules.sage:7) [permits it]',
  )
  expect(await text('get_boundaries', { file: 'src/logo.svg' })).toContain(
    'No boundary governs it.',
  )
  expect(await text('get_boundaries')).toMatch(/client = .*boundary apart.*\[1 finding\]/s)
})

test('it answers for a file that does not exist yet, unless the index would leave it out', async () => {
  const { text } = projectTools({
    ...CODE,
    ...RULES,
    'sage.config.json': '{ "exclude": ["**/gen"] }',
  })
  const ask = (file: string) => text('get_boundaries', { file: `src/features/pay/${file}` })

  expect(await ask('pay.ts')).toMatch(
    /not exist yet.*member src\/features\/pay.*storage \S+ \[binds it\]/s,
  )
  expect(await ask('pay.test.ts')).not.toContain('[binds it')
  expect(await ask('gen/pay.ts')).not.toContain('[binds it')
})

test('`check` and `explain_violation` give the result and the prose of a boundary', async () => {
  const { text, data, refusal } = projectTools({ ...CODE, ...RULES })

  expect(await text('check')).toMatch(/boundaries failed.*reason: They run on the server/s)
  expect(await data('explain_violation')).toMatchObject({
    rule: 'They run on the server. It has no storage.',
  })
  expect(await refusal('get_contract', { operation: 'total' })).toContain('ask `get_boundaries`')
})

test('`explore` names the boundaries of the code that it shows, within its budget', async () => {
  const { root, text } = projectTools({ ...CODE, ...RULES })

  expect(await text('explore', { query: '`total`' })).toContain(
    '## Boundaries\napart: Features meet in the app.\n  independent feature\npure: They run on the server.\n',
  )
  for (const budget of [1000, 1100, 2500]) {
    const answer = await text('explore', { query: 'total greet get remember flush', budget })
    expect(answer.length).toBeLessThan(budget)
  }
  writeFiles(root, { 'architecture/rules.sage': 'boundary b { """Why.""" acyclic "src/kit"; }' })
  expect(await text('explore', { query: '`greet`' })).not.toContain('Boundaries')
})

test('`find_external_uses` needs no model, and follows values and barrels', async () => {
  const { text, refusal } = await toolsFor(CODE)

  expect(`${text('find_external_uses', { name: 'axios' })}\n`).toBe(
    lines(
      'uses of the package axios, in 1 file: 3 resolved, 0 via ambiguous',
      '  src/client.ts',
      "    1 import: import axios from 'axios'",
      '    2 in api [axios.create]: const api = axios.create()',
      '    3 in get [axios.create.get]: export function get() { return api.get(process.env.URL) }',
    ),
  )
  expect(text('find_external_uses', { name: 'ky' })).toContain(
    '3 import [through src/kit/index.ts]',
  )
  expect(text('find_external_uses', { name: 'process.env' })).toContain(
    '3 in get [read process.env.URL]',
  )
  expect(text('find_external_uses', { name: 'network', path: 'src/kit' })).toContain(
    'in 2 files: 2 resolved',
  )
  expect(text('find_external_uses', { name: 'lodash' })).toMatch(/: none$/)
  expect(refusal('find_external_uses', { name: 'axois' })).toContain('did you mean `axios`?')
  expect(refusal('find_external_uses', { name: 'netwrok', kind: 'effect' })).toContain('`network`?')
})

test('`trace_effects` needs no model, and prefers a proven chain to a shorter guess', async () => {
  const { text } = await toolsFor({
    ...CODE,
    'src/job.ts':
      "import { total } from './features/cart/cart'\nexport function job(sink) { sink.flush(); total() }",
  })

  expect(`${text('trace_effects', { symbol: 'job' })}\n`).toBe(
    lines(
      'job (function) src/job.ts:2',
      '  network',
      '    src/job.ts:2: job calls total',
      '    src/features/cart/cart.ts:3: total calls get',
      '    src/client.ts:3: get calls axios.create.get',
      '  storage',
      '    src/job.ts:2: job calls total',
      '    src/features/cart/cart.ts:3: total calls remember',
      '    src/kit/memory.ts:1: remember calls write',
      '    src/kit/memory.ts:2: write calls localStorage.clear',
      '  environment',
      '    src/job.ts:2: job calls total',
      '    src/features/cart/cart.ts:3: total calls get',
      '    src/client.ts:3: get uses process.env.URL',
      '  console [ambiguous]',
      '    src/job.ts:2: job perhaps calls Log::flush',
      '    src/kit/memory.ts:3: Log::flush calls console.log',
    ),
  )
  expect(text('trace_effects', { symbol: 'memory.ts', effect: 'storage' })).toMatch(
    /storage\n.*write calls localStorage.clear$/,
  )
  expect(text('trace_effects', { symbol: 'Log' })).toContain('Log::flush calls fetch')
})
