import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CODE, COUNT, RULES, TEST, TOTAL, TRACED } from '../../../../test/support/evidence.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'
import { Project, recordReview, startReview } from '../../src/project/index.ts'

const REPORT = { reviewer: 'reviewer', date: '2026-01-01T00:00:00.000Z', text: 'Fine.', edits: [] }
const ROUND = 'validations/cart.total/001'

function open(files: Files = {}) {
  const root = createFolder({ ...TRACED, 'sage.config.json': '{ "reviews": true }', ...files })
  const project = new Project({ cwd: root })
  const rule = async () => (await project.update()).evidence!.rules[0]
  return {
    root,
    rule,
    start: async () => startReview(root, await rule()),
    record: async (edits: string[] = []) => recordReview(root, await rule(), { ...REPORT, edits }),
    codes: async () => (await project.update()).failures.map(({ code }) => code),
  }
}

async function approvedThen(changes: Files, files?: Files) {
  const { root, start, record, codes } = open(files)
  await start()
  await record()
  writeFiles(root, changes)
  return codes()
}

test('a review goes from missing to approved, and keeps its earlier reports', async () => {
  const { root, start, record, codes } = open()
  expect(await codes()).toEqual(['evidence.review_missing'])
  await expect(record()).rejects.toThrow('no review of `cart.total` was started')

  await start()
  expect((await start()).folder).toBe(ROUND)
  expect(await codes()).toEqual(['evidence.review_unfinished'])

  await record(['Test an empty cart'])
  expect(await codes()).toEqual(['evidence.review_edits'])
  await expect(record()).rejects.toThrow('has its report already')

  await start()
  expect(await record()).toBe('validations/cart.total/002/report.json')
  expect(await codes()).toEqual([])
  expect(readFileSync(join(root, ROUND, 'report.json'), 'utf8')).toContain('Test an empty cart')
})

test('a report is refused if the text changed since the start', async () => {
  const { root, start, record } = open()
  await start()
  writeFiles(root, { [RULES]: '{anchor}`total` Something else.' })
  await expect(record()).rejects.toThrow('is stale: the text of the rule has changed')
})

test('of two reports at once, one is saved and the other refused', async () => {
  const { root, start, rule } = open()
  await start()
  const started = await rule()
  const outcomes = await Promise.allSettled([1, 2].map(() => recordReview(root, started, REPORT)))
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
})

test.for<[string, Files]>([
  ['the rule', { [RULES]: TRACED[RULES].replace('sum', 'product') }],
  ['the code', { [CODE]: TRACED[CODE].replace('sum + price', 'sum - price') }],
  ['a marked line past the function', { [CODE]: TRACED[CODE].replace('count', 'size') }],
  ['the test', { [TEST]: TRACED[TEST].replace('3', '4') }],
  ['the entries', { 'src/more.ts': TOTAL }],
  ["an entry's file", { [CODE]: COUNT, 'src/moved.ts': TRACED[CODE] }],
])('editing %s makes the review stale', async ([, changes]) => {
  expect(await approvedThen(changes)).toEqual(['evidence.review_stale'])
})

test.for<[string, Files]>([
  ['moving the function past its neighbour', { [CODE]: `${COUNT}\n${TOTAL}` }],
  ['moving it above new code', { [CODE]: `\n\n${TOTAL}const a = 1\n${COUNT}` }],
  ['indenting it', { [CODE]: `namespace N {\n${TOTAL.replace(/^/gm, '  ')}}\n${COUNT}` }],
  ['moving the rule', { [RULES]: `New words.\n\n${TRACED[RULES]}\n# More\n` }],
  ['moving the test', { [TEST]: `test('other', () => {})\n${TRACED[TEST]}` }],
  ['editing unmarked code', { [CODE]: TRACED[CODE].replace('prices.length', '0') }],
  [
    'other line ends',
    Object.fromEntries(
      Object.entries(TRACED).map(([k, text]) => [k, text.replaceAll('\n', '\r\n')]),
    ),
  ],
])('%s keeps the review', async ([, changes]) => {
  expect(await approvedThen(changes)).toEqual([])
})

test('moving a function within the function around it keeps the review', async () => {
  const factory = (body: string) => ({
    [CODE]: `function createCart() {\n${body.replaceAll('export ', '')}return { total, count }\n}`,
  })
  expect(await approvedThen(factory(COUNT + TOTAL), factory(TOTAL + COUNT))).toEqual([])
})

const report = (fields: object) =>
  JSON.stringify({ version: 1, rule: 'cart.total', ...REPORT, ...fields })

test.for([
  ['report.json', '', 'is empty'],
  ['report.json', 'null', 'lacks a valid `version`'],
  ['report.json', report({ edits: undefined }), 'lacks a valid `edits`'],
  ['report.json', report({ rule: 'other' }), 'another rule'],
  ['report.json', report({ version: 2 }), 'needs a newer unplugin-sage'],
  ['subject.json', '<<<<<<< HEAD', 'merge conflict'],
  [
    'subject.json',
    '{"version":1,"rule":"cart.total","text":"","entries":[null]}',
    'lacks a valid `entries`',
  ],
])('a %s of %j is damaged', async ([file, text, reason]) => {
  const { root, start, rule, codes } = open()
  await start()
  writeFiles(root, { [`${ROUND}/${file}`]: text })

  expect(await codes()).toEqual(['evidence.review_damaged'])
  expect((await rule()).review!.reason).toContain(reason)
})

test('a review of no rule is an orphan, and other files beside it are not', async () => {
  const changes = { 'validations/gone/001/subject.json': '{}', 'validations/schemas/a.json': '{}' }
  expect(await approvedThen(changes)).toEqual(['evidence.review_orphaned'])
})

test('without the setting, a review is shown and fails nothing', async () => {
  const { start, rule, codes } = open({ 'sage.config.json': '{}' })
  expect((await rule()).review).toBeUndefined()
  await start()
  expect([(await rule()).review!.status, await codes()]).toEqual(['unfinished', []])
})

test('files in format 1 are still read', async () => {
  const entry = (kind: string, file: string, text: string, after: string[]) => {
    return { kind, file, status: 'present', lines: text.trim().split('\n'), after }
  }
  const subject = {
    version: 1,
    rule: 'cart.total',
    text: 'The total is the sum of the prices.',
    entries: [
      entry('implementation', CODE, TOTAL, ['export function count(prices: number[]) {']),
      entry('test', TEST, TRACED[TEST], []),
    ],
  }
  const { rule } = open({
    [`${ROUND}/subject.json`]: JSON.stringify(subject),
    [`${ROUND}/report.json`]: report({}),
  })
  expect((await rule()).review).toEqual({ status: 'approved', folder: ROUND, report: REPORT })
})
