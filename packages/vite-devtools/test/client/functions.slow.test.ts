/** Reach and Calls, by the model, the code and the boundaries. */
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { copyPlayground } from '../../../../test/support/playground.ts'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'
import { edit, expectText, exportPage, goTo, section, send, startServe } from '../support.ts'

/** It has no crate and no annotation, and its one boundary speaks only of imports. */
const APP = {
  'architecture/rules.sage':
    'boundary no_db { """Not in a page.""" "src/ui" never imports "src/db"; }',
  'src/db/table.ts': 'export function load() {}\nexport function drop() {}\n',
  'src/service.ts': `import { drop, load } from './db/table.ts'
    export interface Job { run(): void }
    export class Reading implements Job { run() { load() } }
    export class Dropping implements Job { run() { drop() } }
    export function list() { load() }
    export function work(job: Job) { job.run() }`,
  'src/ui/page.ts': `import { list } from '../service.ts'
    export function draw() { list() }
    export function idle() {}
    export function later(callback: any) { callback() }`,
}

const reach = (from: string, to: string) =>
  `-/reach?from=${encodeURIComponent(from)}&to=${encodeURIComponent(to)}`
const [DRAW, LOAD, DROP] = ['ui/page.ts#draw', 'db/table.ts#load', 'db/table.ts#drop'].map(
  (id) => `src/${id}`,
)

const DELIVERIES = {
  live: async (root: string) => (await startServe(root)).url,
  exported: (root: string) => exportPage(root),
}

test.for(Object.entries(DELIVERIES))('%s, they take any function', async ([, open]) => {
  const { page, pageErrors } = await openPage(`${await open(createFolder(APP))}#/-/reach`)
  await page.getByRole('combobox', { name: 'From' }).fill('draw')
  await page.keyboard.press('Enter')
  await expectText(page, `${section('In the code')} .unit-link`).toBe('list\nload')
  await page.getByRole('link', { name: 'in 2 steps' }).click()
  await expectText(page, '.verdict').toBe('YesThe code gets there in 2 steps.')
  await expectText(page, '.step .place').toBe('src/ui/page.ts:2\nsrc/service.ts:5')

  await goTo(page, reach('src/service.ts#work', DROP))
  await expectText(page, '.verdict strong').toBe('Perhaps')
  await goTo(page, reach('src/service.ts#Job::run', DROP))
  await expectText(page, '.step').toMatch(/^dispatches to/)
  await goTo(page, reach(DRAW, DROP))
  await expectText(page, '.verdict strong').toBe('No')
  await goTo(page, reach('src/ui/page.ts#later', DROP))
  await expectText(page, '.verdict strong').toBe('Not as far as is known')
  await expectText(page, '.caveat').toContain('page.ts:4')
  await goTo(page, reach(DRAW, 'src/gone.ts#load'))
  await expectText(page, 'main').toContain('There is no function src/gone.ts#load')

  await goTo(page, `-/calls?of=${encodeURIComponent(LOAD)}&direction=callers`)
  await expectText(page, '.node .name').toBe('load\nReading::run\nlist\nJob::run\nwork\ndraw')
  await expectText(page, '.edge-possible title').toContain('#work perhaps calls')
  expect(pageErrors).toEqual([])
})

test('the boundaries judge a call that is not written, and the answer follows edits', async () => {
  const root = createFolder(APP)
  const { page } = await openPage(
    `${(await startServe(root)).url}#/${reach('src/ui/page.ts#idle', DROP)}`,
  )
  await expectText(page, '.verdict').toMatch(/^No.*would break a boundary/)
  await expectText(page, '.breaches .boundary-name').toBe('no_db')

  writeFiles(root, {
    'src/ui/page.ts': `import { drop } from '../db/table.ts'\nexport const idle = () => drop()`,
  })
  await expectText(page, '.verdict.failed strong').toBe('Yes')
  await expectText(page, '.fault').toBe('its import breaks no_db')
  await expectText(page, '.breaches').toContain('the import that it needs does so already')
})

test('a call that the baseline excuses is a yes, and without the code a no has its doubts', async () => {
  const root = copyPlayground()
  edit(root, 'src/shop/view.ts', '    const shelf', '    this.cart.clear()\n    const shelf')
  await sage(root, 'check', '--update-baseline')
  const route = reach('shop::ui::View::draw', 'storage::stores::Store::write')
  const { page } = await openPage(`${await exportPage(root)}#/${route}`)
  await expectText(page, '.verdict').toMatch(/^Yes.*although the model permits no path.*excused/)
  await expectText(page, '.fault').toMatch(/calls\.\w+, excused by the baseline/)
  await expectText(page, section('Forbidden by')).toContain('Store::write')

  edit(
    root,
    'src/shop/cart.ts',
    'clear(): void {',
    'clear(other: Cart = this): void {\nother.save()\nthis.lines()',
  )
  await exportPage(root, '--no-source')
  await page.reload()
  await expectText(page, '.verdict strong').toBe('No')
  await expectText(page, '.caveat').toMatch(
    /undeclared calls, 1 undecided call, \d excused faults?/,
  )
})

test('"What can reach it?" answers at once, and an abstract method reaches its overrides', async () => {
  const { page } = await openPage(
    `${await exportPage(copyPlayground())}#/storage::stores::MemoryStore::write`,
  )
  await page.getByRole('link', { name: 'What can reach it?' }).click()
  await expectText(page, section('In the model')).toMatch(
    /Cart::savedirectly.*App::orderin 4 steps/,
  )
  await expectText(page, section('In the code')).toContain('shop.test.ts (top level)')
  // The page's own cart is given the other store.
  await expectText(page, section('In the code')).not.toContain('main.ts')

  await page
    .getByRole('listitem')
    .filter({ hasText: 'storage::stores::Store::write' })
    .getByText('directly')
    .click()
  await expectText(page, '.verdict strong').toBe('Yes')
  await expectText(page, section('Path')).toContain('dispatches to')
})

test('the picker keeps what is typed on Tab, its choice on Enter, and no old text', async () => {
  const { url } = await startServe(copyPlayground())
  const { page } = await openPage(`${url}#/-/reach`)
  const [from, to] = ['From', 'To'].map((name) => page.getByRole('combobox', { name }))
  const value = (field: typeof from) => expect.poll(() => field.inputValue())

  await from.pressSequentially('crate::cart::Cart::total')
  await page.keyboard.press('Tab')
  await value(from).toBe('shop::cart::Cart::total')
  await page.keyboard.type('priceOf')
  await page.keyboard.press('Enter')
  await value(to).toBe('src/shop/pricing.ts#priceOf')
  await page.keyboard.type('Tally::close')
  await value(to).toBe('Tally::close')
  await page.keyboard.press('Enter')
  await value(to).toBe('shop::pricing::Tally::close')

  await from.click()
  await page.keyboard.press('Enter')
  await value(from).toBe('shop::cart::Cart::total')
  await from.click()
  await page.keyboard.type('draw')
  await value(from).toBe('draw')
  await page.keyboard.press('Escape')
  await value(from).toBe('shop::cart::Cart::total')
  expect(page.url()).toContain('from=shop::cart::Cart::total&to=shop::pricing::Tally::close')
})

test('no function of a file that `server.fs` denies is named', async () => {
  const { url } = await startDevServer(createFolder(APP), {
    server: { fs: { deny: ['service.ts'] } },
  })
  const ask = async (query: string) => (await send(url, `/__sage/api/${query}`)).body

  const chain = await ask(reach(DRAW, LOAD).slice('-/'.length))
  expect(JSON.parse(chain).chain).toHaveLength(2)
  expect(chain).not.toContain('list')
  expect(await ask('functions?query=Reading')).toBe('[]')
})
