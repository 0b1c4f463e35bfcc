import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CART, FORBIDDEN_PATH, LEAKY_CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, run, sage, sageBin } from '../../../../test/support/project.ts'

const BROKEN = { ...SHOP, [CART]: LEAKY_CART }

test('a valid model passes, with a summary', async () => {
  const { status, stdout } = await sage(createFolder(SHOP), 'check')

  expect(status).toBe(0)
  expect(stdout).toMatch(/model +passed +1 crate, 3 operations, 1 prohibition/)
})

test('text shows the frame and the verdict', async () => {
  const { status, stdout } = await sage(createFolder(BROKEN), 'check')

  expect(status).toBe(1)
  expect(stdout).toContain('--> architecture/shop/ui.sage:5:23')
  expect(stdout).toContain('Failed with 1 error.')
})

test('JSON gives places relative to the working folder', async () => {
  const cwd = join(createFolder({ ...BROKEN, 'src/a.js': '' }), 'src')
  const { status, stdout } = await sage(cwd, 'check', '--format', 'json')

  expect(status).toBe(1)
  expect(JSON.parse(stdout)).toMatchObject({
    results: { model: 'failed', correspondence: 'skipped', calls: 'skipped', evidence: 'skipped' },
    diagnostics: [
      {
        code: 'model.forbidden_paths',
        severity: 'error',
        file: '../architecture/shop/ui.sage',
        line: 5,
        column: 23,
        endLine: 5,
        endColumn: 42,
        path: FORBIDDEN_PATH,
        related: [
          { file: '../architecture/shop/ui.sage', line: 4 },
          { file: `../${CART}`, line: 4 },
        ],
      },
    ],
  })
})

test('SARIF and GitHub commands carry the place and the path, with odd names escaped', async () => {
  const files = Object.entries(BROKEN).map(([file, text]) => [`a, b/${file}`, text])
  const root = createFolder(Object.fromEntries(files))
  const print = async (format: string) =>
    (await sage(root, 'check', 'a, b/architecture', '--format', format)).stdout

  const [{ results, tool }] = JSON.parse(await print('sarif')).runs
  expect(tool.driver.rules).toMatchObject([{ id: 'model.forbidden_paths' }])
  expect(results[0].codeFlows[0].threadFlows[0].locations).toHaveLength(2)
  expect(results[0].locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'a%2C%20b/architecture/shop/ui.sage' },
    region: { startLine: 5, startColumn: 23 },
  })
  expect(await print('github')).toMatch(
    /^::error file=a%2C b\/architecture\/shop\/ui.sage,line=5,col=23,.*::.*%0Apath: .*\n$/,
  )
})

test.for([
  [['check'], 'found no model'],
  [['check', 'gone'], 'gone does not exist'],
  [['check', '2024'], '2024 does not exist'],
  [['check', 'file.sage'], 'not a folder'],
  [['check', '--format', 'xml'], 'use text, json, sarif or github'],
  [['check', '--fix'], '--fix'],
  [['check', 'a', 'b'], 'b'],
  [['chek'], 'did you mean `check`?'],
] as const)('`sage %s` cannot run, and says why', async ([args, reason]) => {
  const { status, stdout, stderr } = await sage(createFolder({ 'file.sage': '' }), ...args)

  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(reason)
  expect(stderr).not.toMatch(/\n\s+at |bug/)
})

test.for([[['gone']], [['--fix']]])(
  'JSON is one object also when it cannot run: %s',
  async ([args]) => {
    const { status, stdout } = await sage(createFolder(), 'check', '--format', 'json', ...args)

    expect(status).toBe(2)
    expect(JSON.parse(stdout).diagnostics).toMatchObject([{ severity: 'error' }])
  },
)

test('`contracts` prints them by id, and nothing for an invalid model', async () => {
  const { stdout } = await sage(createFolder(SHOP), 'contracts')
  expect(Object.keys(JSON.parse(stdout))).toEqual(FORBIDDEN_PATH.toSorted())

  expect(await sage(createFolder(BROKEN), 'contracts')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('model.forbidden_paths'),
  })
})

test('`DEBUG=sage:*` shows where the time goes, and leaves the report as it is', async () => {
  const root = createFolder({ ...SHOP, 'a.ts': '/** @sage crate */' })
  const timed = await run(process.execPath, [sageBin, 'check'], root, { DEBUG: 'sage:*' })
  const plain = await sage(root, 'check')

  for (const phase of [
    'parse the model',
    'parse typescript',
    'link typescript',
    'check calls.declared',
    'update',
  ]) {
    expect(timed.stderr).toMatch(new RegExp(`sage:time +[\\d.]+ ms  ${phase}`))
  }
  expect([timed.stdout, plain.stderr]).toEqual([plain.stdout, ''])
})
