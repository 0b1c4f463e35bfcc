/** The main flows in Firefox. Every other test of a page runs in Chromium. */
import { join } from 'node:path'
import type { ElementHandle, Page } from 'puppeteer-core'
import { expect, test } from 'vitest'
import { startDevServer } from '../../../test/support/dev-server.ts'
import { expectText, startFirefox } from '../../../test/support/firefox.ts'
import { copyPlayground } from '../../../test/support/playground.ts'
import { writeFiles } from '../../../test/support/project.ts'
import { edit, exportPage, section, startServe } from './support.ts'

const goTo = (page: Page, route: string) => page.evaluate(`location.hash = '#/${route}'`)
const click = (page: Page, text: string) => page.locator(`::-p-text(${text})`).click()
const focusIsIn = (page: Page, selector: string) =>
  expect.poll(() => page.evaluate(`!!document.activeElement.closest('${selector}')`)).toBe(true)

test('the live explorer: the map, search, a unit, its source, Calls, Reach, an edit and a reload', async () => {
  const root = copyPlayground()
  const { open, pageErrors } = await startFirefox()
  const page = await open((await startServe(root)).url)
  await expectText(page, 'main').toContain('2 crates')
  await page.locator('.tabs [title=Map]').click()
  await expectText(page, '.map-box .name').toContain('storage')

  await page.keyboard.type('/crate::cart::Cart::total\n')
  await expectText(page, section('Code')).toContain('this.pricing.quote')
  await page.locator(`${section('Code')} .place`).click()
  await expectText(page, '.listing [aria-current]').toContain('total(): Quote')
  await focusIsIn(page, '.listing')
  await page.keyboard.press('Escape')
  await expectText(page, '.source-pane').toBe('')

  const top = () => page.$eval('main', ({ scrollTop }) => Math.round(scrollTop))
  await page.$eval('main', (main) => {
    main.scrollTop = 400
    return new Promise((done) => setTimeout(done, 200))
  })
  await page.reload()
  await expect.poll(top).toBe(400)

  await page.locator('.tabs [title=Calls]').click()
  await expectText(page, '.node .name').toContain('quote()')
  await page.locator('.tabs [title=Reach]').click()
  await page.locator('[aria-label=To]').click()
  await page.keyboard.type('priceOf\n')
  await expectText(page, '.verdict strong').toBe('Yes')
  await page.locator('[aria-label=To]').click()
  await page.keyboard.type('Cart::change')
  await page.keyboard.press('Tab')
  await expectText(page, section('Forbidden by')).toContain('Cart::change')

  edit(root, 'architecture/shop/cart.sage', 'class Cart {', 'class Cart { oops')
  await expectText(page, '.notice').toContain('Stale')
  await click(page, 'See why')
  await expectText(page, '.problem .frame').toContain('oops')
  expect(pageErrors).toEqual([])
})

test('the dev server: the shop, its observed calls and the overlay', async () => {
  const root = copyPlayground()
  const { url } = await startDevServer(root)
  const { open, pageErrors } = await startFirefox()
  const app = await open(url)
  await app.locator('[aria-label="Add Assam"]').click()
  await expectText(app, '#total').toBe('€4.80')
  const page = await open(`${url}__sage/#/-/trace`)
  await expectText(page, '.call-row .label').toContain('Cart::total')
  await expectText(page, '.findings').toContain('No violation and no gap.')

  const overlay = 'vite-error-overlay >>> .message'
  const [kept, broken] = ['    const shelf', '    this.cart.clear(); const shelf']
  edit(root, 'src/shop/view.ts', kept, broken)
  await expectText(app, overlay).toContain('View::draw')
  await expectText(page, '.findings').toContain('calls.forbidden')
  await click(page, 'Show the call')
  await focusIsIn(page, '[role=tree]')

  edit(root, 'src/shop/view.ts', broken, kept)
  await expectText(app, overlay).toBe('')
  await expectText(page, '.findings').toContain('older code')
  await page.locator('[title^=Forget]').click()
  await expectText(page, 'main').toContain('No calls yet')
  expect(pageErrors).toEqual([])
})

test('an exported file: boundaries, rules, Reach and a saved trace, in a small panel', async () => {
  const root = copyPlayground()
  const operation = 'shop::ui::View::draw'
  const events = [{ sageTrace: 1, roots: [operation] }, { enter: 1, operation }, { exit: 1 }]
  writeFiles(root, { 'run.jsonl': events.map((one) => JSON.stringify(one)).join('\n') })
  const { open, pageErrors } = await startFirefox()
  const page = await open(`${await exportPage(root)}#/-/boundaries`)
  await page.setViewport({ width: 500, height: 320 })
  await expectText(page, 'main').toContain('one_store')

  await page.locator('.tabs [title=Rules]').click()
  await page.locator('.rule-name [href$=stock_falls]').click()
  await expectText(page, section('Tests')).toContain('an order lowers the stock')
  await goTo(page, '-/reach?to=shop::catalog::Catalog::take')
  await expectText(page, section('In the code')).toContain('App::order')

  await goTo(page, '-/trace')
  const input = (await page.waitForSelector('input[type=file]')) as ElementHandle<HTMLInputElement>
  await input.uploadFile(join(root, 'run.jsonl'))
  await expectText(page, 'output').toBe('Step 1 of 2: enter')
  await page.keyboard.press('.')
  await expectText(page, 'output').toBe('Step 2 of 2: exit')
  expect(pageErrors).toEqual([])
})
