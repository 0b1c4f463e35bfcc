import { createHash } from 'node:crypto'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo, startServe } from '../support.ts'

const modelWith = (...clausesOfRun: string[]) =>
  crateOf('app', {
    m:
      classOf('Job', method('run', 'invokes self.step()', ...clausesOfRun), method('step')) +
      classOf('Db', method('load')),
  })

const SOURCE = `/** @sage crate */
/** @sage crate::m */
export const version = 1

/** @sage crate::m::Db */
export class Db {
  /** @sage crate::m::Db::load */
  load() {}
}

/** @sage crate::m::Job */
export class Job {
  /** @sage crate::m::Job::run */
  run(extra?: () => void) {
    this.step(extra)
  }

  /** @sage crate::m::Job::step */
  step(extra?: () => void) {
    extra?.()
  }
}
`
const APP = {
  ...modelWith('forbid transitive crate::m::Db::load'),
  'src/job.ts': SOURCE,
  'src/main.ts': `import { Db, Job } from './job.ts'\nObject.assign(window, { Db, Job })`,
  'index.html': '<script type="module" src="/src/main.ts"></script>',
}

const ROWS = '.call-row .label'
const SELECTED = '.call-row[aria-selected=true] .label'

test('the live tree marks a violation, links to its source and clause, and says what it dropped', async () => {
  const { url } = await startDevServer(createFolder(APP), { base: '/app/' })
  const { page: app } = await openPage(url)
  const { page, pageErrors } = await openPage(`${url}__sage/`)
  const observed = expectText(page, '.results li:last-child')
  await observed.toBe('observed skipped')

  await app.evaluate('new Job().run()')
  await observed.toBe('observed passed')
  await app.evaluate('new Job().run(() => new Db().load())')
  await observed.toBe('observed failed')

  await goTo(page, '-/problems')
  await expectText(page, 'main').not.toContain('No problems')
  await page.getByRole('link', { name: '2 violations' }).click()
  await expectText(page, ROWS).toBe('Job::run\nJob::step\nJob::run\nJob::step\nDb::load')
  await expectText(page, '.call-row.error').toMatch(/^Db::loadviolation/)

  const forbidden = page.locator('.problem', { hasText: 'calls.forbidden' })
  await forbidden.getByRole('button', { name: 'Show the call' }).click()
  await expectText(page, SELECTED).toBe('Db::load')
  await forbidden.getByRole('link', { name: /^job\.ts:/ }).click()
  await expectText(page, '.source-pane [aria-current]').toContain('step(extra?')
  await forbidden.getByRole('link', { name: /^m\.sage:/ }).click()
  await expectText(page, '.source-pane [aria-current]').toContain('forbid transitive')

  await goTo(page, '-/trace')
  await page.getByRole('tree', { name: 'Observed calls' }).focus()
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key)
  await expectText(page, '.call-row.error').toMatch(/^Job::stepviolation inside/)

  await page.getByRole('button', { name: 'Pause' }).click()
  await app.evaluate('for (let turn = 0; turn < 5000; turn++) new Job().run()')
  await page.waitForTimeout(600)
  await expectText(page, '.tally').toBe('5 calls checked')
  await page.getByRole('button', { name: 'Resume' }).click()
  await expectText(page, '.tally').toBe('10,005 calls checked · 8,005 of them not kept')
  await expectText(page, '.findings').toContain('calls.forbidden')
  expect(pageErrors).toEqual([])
})

const HOSTILE = '<img src=x onerror="window.ran = true">'
const HEADER = { sageTrace: 1, roots: ['app::m::Job::run'] }
const EVENTS = [
  { enter: 1, operation: 'app::m::Job::run', receiver: HOSTILE },
  { enter: 2, operation: 'app::m::Job::step', receiver: HOSTILE },
  { exit: 2 },
  { enter: 3, operation: 'app::m::Db::load', cached: true },
  { exit: 3 },
  { exit: 1 },
]

const linesOf = (...lines: object[]) => lines.map((line) => JSON.stringify(line)).join('\n')

async function openTrace(page: Page, text: string | Buffer) {
  const chooser = page.waitForEvent('filechooser')
  await page.getByRole('button', { name: 'Open a trace' }).press('Enter')
  await (await chooser).setFiles(`${createFolder({ 'run.jsonl': text })}/run.jsonl`)
}

test('a saved trace is stepped through by keyboard, in an exported file too', async () => {
  const { page, pageErrors } = await openPage(`${await exportPage(createFolder(APP))}#/-/trace`)
  await openTrace(page, linesOf(HEADER, ...EVENTS))
  await expectText(page, 'output').toBe('Step 1 of 6: enter')
  await expectText(page, '.call-row.ahead .label').toBe('Job::step\nDb::load')

  await page.keyboard.press('ArrowRight')
  await expectText(page, '.call-row.running .label').toBe('Job::run\nJob::step')
  await page.keyboard.press('.')
  await expectText(page, 'output').toBe('Step 3 of 6: exit')
  await expectText(page, '.call-row.running .label').toBe('Job::run')
  await page.keyboard.press('Home')
  await page.keyboard.press('n')
  await expectText(page, SELECTED).toBe('Db::load')
  await expectText(page, '.problem[aria-current]').toMatch(/calls\.forbiddenline 5 of the trace/)
  await page.keyboard.press(',')
  await expectText(page, SELECTED).toBe('Job::step')

  await expectText(page, '.selected-call').toContain(HOSTILE)
  expect(await page.locator('main img').count()).toBe(0)
  expect(pageErrors).toEqual([])
})

test('a foreign, damaged or cut trace gets its line, and no pass', async () => {
  const { page, pageErrors } = await openPage(`${await exportPage(createFolder(APP))}#/-/trace`)

  await openTrace(page, 'name,age\n')
  await expectText(page, '.empty').toMatch(/run\.jsonl has no calls to show.*Line 1: /)
  await openTrace(page, `${linesOf(HEADER, EVENTS[0])}\n{"enter":2,"oper`)
  await expectText(page, '.problem').toContain('trace.malformedline 3 of the trace')
  await openTrace(page, linesOf(HEADER, EVENTS[0]))
  await expectText(page, '.problem.gap').toContain('line 2 of the trace')
  expect(pageErrors).toEqual([])
})

test('a server maps source positions, and an edit to the model checks the trace again', async () => {
  const root = createFolder(APP)
  const { page } = await openPage(`${(await startServe(root)).url}#/-/trace`)
  const file = 'src/job.ts'
  const sources = { [file]: createHash('sha256').update(SOURCE).digest('hex') }
  const entries = [15, 8].map((line, at) => ({ enter: at, source: { file, line } }))

  await openTrace(page, linesOf({ ...HEADER, sources }, ...entries, { exit: 1 }, { exit: 0 }))
  await expectText(page, ROWS).toBe('Job::run\nDb::load')
  await expectText(page, '.findings').toContain('calls.forbidden')

  writeFiles(root, modelWith('invokes crate::m::Db::load()'))
  await expectText(page, '.findings').toContain('No violation and no gap.')
})

test('a trace reads the same however it was saved, and a huge one is refused', async () => {
  const { page, pageErrors } = await openPage(`${await exportPage(createFolder(APP))}#/-/trace`)
  const text = linesOf(HEADER, ...EVENTS)
  const marked = `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`
  const utf16 = () => Buffer.from(marked, 'utf16le')

  for (const content of [marked, utf16(), utf16().swap16()]) {
    await openTrace(page, content)
    await expectText(page, ROWS).toBe('Job::run\nJob::step\nDb::load')
    await expectText(page, '.findings').not.toContain('trace.malformed')
    await page.getByRole('button', { name: 'Close the trace' }).click()
  }

  await openTrace(page, text.padEnd(32e6, ' '))
  await expectText(page, ROWS).toBe('Job::run\nJob::step\nDb::load')
  await openTrace(page, text.padEnd(32e6 + 1, ' '))
  await expectText(page, 'main').toContain('It is over 32 MB')
  expect(pageErrors).toEqual([])
})
