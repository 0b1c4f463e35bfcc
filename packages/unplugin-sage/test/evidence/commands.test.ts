import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BOOK, INTRO } from '../../../../test/support/book.ts'
import { MODEL, TEST, TRACED } from '../../../../test/support/evidence.ts'
import { createFolder, run, sage, sageBin } from '../../../../test/support/project.ts'

test('`check` lists the rules in JSON, and keeps gaps visible in its summary', async () => {
  const root = createFolder(BOOK)
  expect(JSON.parse((await sage(root, 'check', '--format', 'json')).stdout)).toMatchObject({
    results: { evidence: 'passed' },
    rules: ['crates.tax.crate.once', 'money_rules.cents', 'offline'],
  })
  expect((await sage(root, 'check')).stdout).toContain('3 written rules, 1 complete, 1 TODO, 1 N/A')
})

test('the Markdown parser loads only when a file mentions a rule', async () => {
  async function loadsParser(files: Record<string, string>) {
    const args = [sageBin, 'check']
    const { stderr } = await run(process.execPath, args, createFolder(files), { NODE_DEBUG: 'esm' })
    return /dist\/markdown-[\w-]+\.js/.test(stderr)
  }
  expect(await loadsParser({ ...MODEL, 'architecture/notes.md': '# Notes' })).toBe(false)
  expect(await loadsParser(TRACED)).toBe(true)
})

test('`review` saves what it prints, and records the words as they were typed', async () => {
  const root = createFolder({ ...TRACED, 'sage.config.json': '{"reviews":true}', 'r.md': 'Weak.' })
  const saved = (file: string) =>
    readFileSync(join(root, 'validations/cart.total/001', file), 'utf8')

  const { stdout } = await sage(join(root, 'src'), 'review', 'start', 'cart.total')
  expect(stdout).toBe(saved('packet.md'))
  expect(stdout).toMatch(/sum of the prices.*sum \+ price.*adds up/s)

  const flags = ['--reviewer', '007', '--edit', 'Test 0', '--edit=1e3']
  expect((await sage(root, 'review', 'record', 'cart.total', 'r.md', ...flags)).status).toBe(0)
  expect(JSON.parse(saved('report.json'))).toMatchObject({
    version: 1,
    reviewer: '007',
    text: 'Weak.',
    edits: ['Test 0', '1e3'],
  })
  expect(await sage(root, 'check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('asks for 2 edits: Test 0; 1e3'),
  })
})

test.for([
  [['start', 'total'], 'did you mean `cart.total`?'],
  [['start', 'cart.total'], `${TEST} does not parse`],
  [['approve', 'cart.total'], 'there is no step `approve`'],
  [['record', 'cart.total'], 'needs the file'],
  [['record', 'cart.total', 'gone.md'], 'there is no such file'],
  [['record', 'cart.total', 'empty.md'], 'is empty'],
  [['record', 'cart.total', TEST, '--edit', ' '], '`--edit` needs a value'],
] as const)('`review %j` says why it cannot run, and writes nothing', async ([args, message]) => {
  const root = createFolder({ ...TRACED, [TEST]: `${TRACED[TEST]}(`, 'empty.md': '\n' })
  const { status, stderr } = await sage(root, 'review', ...args)

  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) })
  expect(existsSync(join(root, 'validations'))).toBe(false)
})

const mdbook = (input: string, ...args: string[]) =>
  spawnSync(process.execPath, [sageBin, 'mdbook', ...args], { input, encoding: 'utf8' })

test.for(['items', 'sections'])('`mdbook` links a book whose chapters are `%s`', (key) => {
  const context = { root: createFolder(BOOK), config: { book: { src: 'book' } } }
  const content = BOOK[INTRO]
  const Chapter = { content, path: 'a/intro.md', source_path: 'intro.md', sub_items: [] }
  const book = { [key]: ['Separator', { PartTitle: 'Part' }, { Chapter }], unknown: null }
  const result = JSON.parse(mdbook(JSON.stringify([context, book])).stdout)

  expect(result).toMatchObject({
    [key]: ['Separator', { PartTitle: 'Part' }, {}, { Chapter: { path: 'sage-explorer.md' } }],
    unknown: null,
  })
  expect(result[key][2].Chapter.content).toContain(
    'href="../sage-explorer.html#/-/rules?name=crates.tax.crate.once"',
  )
})

test('`mdbook --no-source` leaves the code out of the explorer, and says so', () => {
  const context = { root: createFolder(BOOK), config: { book: { src: 'book' } } }
  const input = JSON.stringify([context, { items: [] }])
  const [whole, bare] = [mdbook(input), mdbook(input, '--no-source')]

  expect(bare.stdout.length).toBeLessThan(whole.stdout.length)
  expect(whole.stderr).toContain('`--no-source` leaves the code out')
  expect(bare.stderr).toContain('only paths and line numbers')
  expect(mdbook('', '--no-source', 'supports', 'html').status).toBe(0)
})

test('`mdbook` supports only HTML, and refuses what is no book', () => {
  expect(['html', 'epub'].map((name) => mdbook('', 'supports', name).status)).toEqual([0, 1])
  expect(mdbook('[1]')).toMatchObject({ status: 2, stderr: expect.stringContaining('book.toml') })
})
