/** What the pages say when part of the truth is out of reach. */
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { SHOP } from '../../../../test/support/models.ts'
import { copyPlayground } from '../../../../test/support/playground.ts'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'
import { edit, expectText, exportPage, goTo, section, startServe } from '../support.ts'

const CHECKOUT = 'src/shop/checkout.ts'
const CART = 'src/shop/cart.ts'
const CART_MODEL = 'architecture/shop/cart.sage'
const MARKED = '.listing [aria-current]'

test('a file that does not parse is named wherever it may hide something', async () => {
  const root = copyPlayground()
  edit(root, CHECKOUT, 'private placed = 0', 'private placed = = 0')
  const { url } = await startServe(root)
  const { page } = await openPage(`${url}#/shop::checkout::Checkout::place`)
  await expectText(page, section('Code')).toMatch(/checkout\.ts:\d+ does not parse, and may hold/)
  await expectText(page, 'main').not.toContain('No annotation')

  await goTo(page, 'shop::cart::Cart::clear')
  for (const title of ['Callers in the code', 'Impact of a change', 'Calls in the code']) {
    await expectText(page, `${section(title)} .caveat`).toContain('checkout.ts')
  }
  await expectText(page, `${section('Code')} .caveat`).toBe('')
})

test('a failed request is said, and can be tried again', async () => {
  const { page } = await openPage((await startServe(copyPlayground())).url)
  await page.route('**/api/usage*', (route) => route.fulfill({ status: 500 }))
  await goTo(page, 'shop::cart::Cart::clear')
  await expectText(page, '.notice').toMatch(/Not loaded.*status 500/)

  await page.unroute('**/api/usage*')
  await page.getByRole('button', { name: 'Try again' }).click()
  await expectText(page, section('Callers in the code')).toContain('Checkout::place')
  await expectText(page, '.notice').toBe('')
})

test('while the model is stale, the code is there and places lead to the right line', async () => {
  const root = copyPlayground()
  const { url } = await startDevServer(root)
  const { page, pageErrors } = await openPage(`${url}__sage/#/shop::cart::Cart::total`)
  await page.getByRole('link', { name: 'Source' }).click()
  await expectText(page, MARKED).toContain('query total()')

  edit(root, CART_MODEL, 'class Cart {', '// One.\n// Two.\nclass Cart { oops')
  await expectText(page, '.notice').toContain('Stale')
  await expectText(page, '.listing').toContain('oops')
  await expectText(page, MARKED).toContain('query total()')

  edit(root, CART, 'export class Cart {', 'export class Cart {\n// One.\n// Two.\n// Three.')
  await goTo(page, 'shop::cart::Cart::clear')
  await expectText(page, section('Code')).toContain('this.quantities.clear()')
  await page.locator(`${section('Code')} .place`).click()
  await expectText(page, '.listing').toContain('// Three.')
  await expectText(page, MARKED).toContain('clear(): void')
  await page.getByRole('link', { name: 'Source' }).click()
  await expectText(page, MARKED).toContain('fn clear()')

  edit(root, CART_MODEL, '    fn clear() -> () {\n', '')
  await expectText(page, '.source-pane .caveat').toContain('has been changed or removed')
  await expectText(page, MARKED).toBe('')

  await page.getByRole('link', { name: 'See why' }).click()
  await page.locator('.problem .place').first().click()
  await expectText(page, MARKED).toContain('oops')

  rmSync(join(root, CART_MODEL))
  await expectText(page, '.source-pane').toContain('The file is gone')
  expect(pageErrors).toEqual([])
})

test("excused faults are counted, and a unit's page has the problems of its own code", async () => {
  const root = copyPlayground()
  edit(root, 'src/shop/view.ts', '    const shelf', '    this.cart.restore()\n    const shelf')
  await sage(root, 'check', '--update-baseline')
  edit(
    root,
    CART,
    '    this.quantities.clear()',
    '    this.quantities.clear()\n    localStorage.clear()',
  )
  writeFiles(root, {
    'sage.config.json': JSON.stringify({
      crates: { shop: ['src/shop'], storage: ['src/storage'] },
      rules: { 'boundaries.broken': 'warning' },
    }),
  })
  const { page } = await openPage(await exportPage(root))
  await page.getByRole('link', { name: '1 excused fault' }).click()
  await expectText(page, section('Excused by the baseline')).toContain('this.cart.restore()')

  await goTo(page, 'shop::ui::View::draw')
  await expectText(page, section('Excused by the baseline')).toContain('this.cart.restore()')
  for (const id of ['shop::cart::Cart::clear', 'shop::cart::Cart']) {
    await goTo(page, id)
    await expectText(page, '.breadcrumb').toBe(id.replace(/\w+$/, ''))
    await expectText(page, `${section('Problems')} .warning`).toContain('localStorage.clear()')
  }
  await goTo(page, 'shop::cart::Cart::total')
  await expectText(page, section('Problems')).toBe('')
})

test('a filter that nothing passes lists nothing', async () => {
  const root = createFolder({
    ...SHOP,
    'architecture/money.md': '{anchor}`rounds` Halves go up.\n',
  })
  const { page } = await openPage(`${await exportPage(root)}#/-/rules`)
  await expectText(page, '.rule-name a').toBe('money.rounds')

  await goTo(page, '-/rules?status=todo')
  await expectText(page, 'main [aria-current]').toBe('0 TODO')
  await expectText(page, '.rule-name a').toBe('')
  await goTo(page, '-/rules?status=other')
  await expectText(page, 'main').toContain('There is no status other.')
  await goTo(page, '-/problems?severity=gap')
  await expectText(page, 'main').toContain('There are none.')
})
