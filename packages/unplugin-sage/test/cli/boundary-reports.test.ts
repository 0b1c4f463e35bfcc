import { Project } from '@unplugin-sage/core/project'
import colors from 'picocolors'
import { expect, test } from 'vitest'
import { APART, BOUNDARIES, FEATURES, LEAKY_HELP } from '../../../../test/support/models.ts'
import { createFolder, type Files, sage } from '../../../../test/support/project.ts'
import { type Format, FORMATS, formatReport } from '../../src/report/formats.ts'

async function reportsOf(files: Files) {
  const snapshot = await new Project({ cwd: createFolder({ ...FEATURES, ...files }) }).current()
  const report = { ...snapshot, root: process.cwd() }
  return (format: Format) => formatReport(report, format, colors.createColors(false))
}

const REASON = 'The database stays on the server.'
const withReason = (prose: string) => ({
  ...LEAKY_HELP,
  [BOUNDARIES]: FEATURES[BOUNDARIES].replace(REASON, prose),
})
const ring = (...names: string[]) =>
  Object.fromEntries(
    names.map((name, at) => [`src/${name}.js`, `import './${names[at + 1] ?? names[0]}.js'\n`]),
  )

test('each format has the boundary, its reason and each step at its line', async () => {
  const print = await reportsOf(LEAKY_HELP)
  const chain = ['src/features/cart/cart.js', 'src/help.js']

  expect(print('text')).toMatch(
    /`no_db`.*cart\.js:1:.*help\.js:1:.*boundaries\.sage:10:.*rule: The database/s,
  )
  expect(print('github')).toMatch(
    /^::error file=src\/features\/cart\/cart\.js,line=1,.*`no_db`.*%0Asrc\/help\.js:1:.*%0Arule: The database.*$/,
  )
  expect(JSON.parse(print('json')).diagnostics).toMatchObject([
    {
      boundary: 'no_db',
      reason: REASON,
      file: chain[0],
      related: [{ file: chain[1], line: 1 }, { file: BOUNDARIES }],
    },
  ])

  const [{ results, tool }] = JSON.parse(print('sarif')).runs
  const locations = chain.map((uri) => ({
    location: { physicalLocation: { artifactLocation: { uri }, region: { startLine: 1 } } },
  }))
  expect(tool.driver.rules).toMatchObject([{ id: 'boundaries.broken' }])
  expect(results).toMatchObject([
    {
      message: { text: expect.stringContaining(`\nrule: ${REASON}\n`) },
      properties: { boundary: 'no_db', reason: REASON },
      codeFlows: [{ threadFlows: [{ locations }] }],
    },
  ])
})

test('prose stays text', async () => {
  const prose = '100%\r\n::error::\u001b[2J\u009b\u202e [a](0) {0}'
  const print = await reportsOf(withReason(prose))

  for (const format of FORMATS) {
    for (const control of '\r\u001b\u009b\u202e') expect(print(format)).not.toContain(control)
    expect(print(format)).not.toContain('\n::error')
  }
  expect(print('github')).toContain('rule: 100%25 ::error::')
  expect(JSON.parse(print('json')).diagnostics[0].reason).toBe(prose)
  expect(JSON.parse(print('sarif')).runs[0].results[0].message.text).toContain('\\[a\\](0) {{0}}')
})

test('the text has one block for each cycle, and the other formats each import', async () => {
  const print = await reportsOf({ ...ring('a', 'b', 'c'), ...ring('x', 'y') })
  const [first, ...others] = print('text').split('\n\n')

  expect(first).toMatch(/^error\[boundaries.broken\]: 3 imports are part of a cycle, .* `apart`\n/)
  expect(first).toMatch(
    /src\/b\.js:1:\d+ imports `src\/c\.js`\n.*src\/c\.js:1:\d+ imports `src\/a\.js`/,
  )
  expect(first).toContain(APART)
  expect(others).toEqual([expect.stringContaining('2 imports')])
  expect(JSON.parse(print('json')).diagnostics).toHaveLength(5)
  expect(JSON.parse(print('sarif')).runs[0].results).toHaveLength(5)
  expect(print('github').split('\n')).toHaveLength(5)
})

test('an import that two clauses find is on its cycle once', async () => {
  const twice = FEATURES[BOUNDARIES].replace('acyclic "src";', '$& acyclic all;')
  const print = await reportsOf({ ...ring('a', 'b'), [BOUNDARIES]: twice })

  expect(print('text').match(/^error.*/gm)).toEqual([expect.stringContaining('2 imports')])
})

test('without a crate, `contracts` says so and `diagram` prints the map', async () => {
  const root = createFolder(FEATURES)
  const [contracts, diagram] = await Promise.all([sage(root, 'contracts'), sage(root, 'diagram')])

  expect(JSON.parse(contracts.stdout)).toEqual({})
  expect(contracts).toMatchObject({ status: 0, stderr: expect.stringContaining('no crate') })
  expect(diagram).toMatchObject({ status: 0, stdout: expect.stringContaining('feature (2)') })
})
