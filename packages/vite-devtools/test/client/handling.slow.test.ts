/** The keyboard, the history and small panels. */
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { copyPlayground } from '../../../../test/support/playground.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { edit, expectText, goTo, section, startServe } from '../support.ts'

const focusIsIn = (page: Page, selector: string) =>
  expect
    .poll(() => page.evaluate((one) => document.activeElement!.closest(one) !== null, selector))
    .toBe(true)

const scrollOf = (page: Page, selector: string) =>
  page.locator(selector).evaluate(({ scrollTop }) => Math.round(scrollTop))

async function scrollTo(page: Page, selector: string, top: number) {
  await page.locator(selector).evaluate((element, to) => {
    element.scrollTop = to
    return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
  }, top)
}

async function openPane(width: number) {
  const { url } = await startServe(copyPlayground())
  const viewport = { width, height: 400 }
  const { page } = await openPage(`${url}#/shop::cart::Cart::total`, { viewport })
  const place = page.locator(`${section('Code')} .place`)
  await place.press('Enter')
  await focusIsIn(page, '.listing')
  return { page, place }
}

test('a second click on a place scrolls back to it', async () => {
  const { page, place } = await openPane(1400)
  const atPlace = await scrollOf(page, '.listing')
  expect(atPlace).toBeGreaterThan(0)

  await scrollTo(page, '.listing', 0)
  await place.click()
  await expect.poll(() => scrollOf(page, '.listing')).toBe(atPlace)
})

test('a source pane that covers the page keeps the focus, and gives it back', async () => {
  const { page } = await openPane(600)
  expect(await page.locator('main').isVisible()).toBe(false)

  await page.keyboard.press('Escape')
  await focusIsIn(page, `${section('Code')} .place`)
})

test('a reload returns to a position that only late answers make room for', async () => {
  const { url } = await startServe(copyPlayground())
  const viewport = { width: 1000, height: 400 }
  const { page } = await openPage(`${url}#/shop::cart::Cart::total`, { viewport })
  await page.locator(section('Impact of a change')).waitFor()
  await scrollTo(page, 'main', 1e5)
  const bottom = await scrollOf(page, 'main')

  await page.reload()
  await expect.poll(() => scrollOf(page, 'main')).toBe(bottom)
})

test('Back finds rows as they were left, and the focus never falls to the top', async () => {
  const methods = Array.from({ length: 70 }, (_, at) => method(`step${at}`))
  const root = createFolder(crateOf('app', { m: classOf('Long', ...methods), n: classOf('Other') }))
  const { page } = await openPage(`${(await startServe(root)).url}#/app::m::Long`)
  await page.getByRole('button', { name: 'Show 10 more' }).press('Enter')
  await page.keyboard.press('Tab')
  await expectText(page, ':focus').toBe('step60')

  await page.keyboard.press('Enter')
  await expectText(page, 'h1').toBe('step60')
  await focusIsIn(page, 'main')
  await page.getByRole('treeitem', { name: 'step0' }).waitFor({ state: 'detached' })
  await scrollTo(page, '[role=tree]', 0)
  await page.getByRole('treeitem', { name: 'm', exact: true }).locator('.twisty').click()

  await page.getByRole('button', { name: 'Back' }).press('Enter')
  await expectText(page, section('Methods')).toContain('step69')
  await expectText(page, '[role=treeitem]').toBe('app\nm\nn')
  await focusIsIn(page, '.top-bar')

  await goTo(page, 'app::m::Long::step1')
  await expectText(page, '[role=treeitem][aria-selected=true]').toBe('step1')
})

const PAGES = [
  '',
  'shop::cart::Cart::total',
  '-/calls?of=shop::cart::Cart::total',
  '-/reach?from=shop::ui::View::draw&to=shop::pricing::Tally::close',
  '-/rules',
  '-/problems',
  '-/trace',
]

test('in a small panel every tab, badge and filter is in sight, and so is a finding', async () => {
  const root = copyPlayground()
  edit(root, 'src/shop/view.ts', '    const shelf', '    this.cart.clear()\n    const shelf')
  const { url } = await startDevServer(root)
  await openPage(url)
  const { page } = await openPage(`${url}__sage/`)
  await expect.poll(() => page.locator('.tabs .badge').count()).toBe(2)
  const outOfSight = () =>
    page
      .locator('.tabs a, .badge, .choice a, .toolbar > *, .page-header > *')
      .evaluateAll((all) =>
        all
          .filter((one) => one.getBoundingClientRect().right > innerWidth + 1)
          .map(({ outerHTML }) => outerHTML),
      )

  for (const [width, height] of [
    [320, 600],
    [480, 260],
    [700, 260],
    [900, 300],
  ]) {
    await page.setViewportSize({ width, height })
    for (const route of PAGES) {
      await goTo(page, route)
      await page.evaluate(() => new Promise(requestAnimationFrame))
      await expect.poll(outOfSight).toEqual([])
    }
    const [findings, main] = ['.findings', 'main'].map((one) => page.locator(one))
    await page.getByRole('button', { name: /^Findings/ }).click()
    expect((await findings.boundingBox())!.width).toBe((await main.boundingBox())!.width)
  }
})
