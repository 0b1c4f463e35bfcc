import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { copyPlayground } from '../../../../test/support/playground.ts'
import { writeFiles } from '../../../../test/support/project.ts'
import { edit, expectText, exportPage, goTo, section, send, startServe } from '../support.ts'

const CART = 'src/shop/cart.ts'
const USES = `${section('Calls in the code')} .call-uses > li`

test('an operation shows its code and its calls, and follows edits to the source', async () => {
  const root = copyPlayground()
  const { url } = await startServe(root)
  const { page, pageErrors } = await openPage(`${url}#/shop::cart::Cart::total`)
  await expectText(page, section('Code')).toContain('return this.pricing.quote(this.lines())')
  await expectText(page, USES).toMatch(/^usedCart::lines.*\nusedPricing::quoteat cart\.ts:\d+/)

  edit(root, CART, 'quote(this.lines())', 'quote(emptied(this))')
  const helper = 'function emptied(cart: Cart) {\n  cart.clear()\n  return []\n}\n'
  edit(root, CART, 'function parseQuantities', `${helper}function parseQuantities`)

  await expectText(page, USES).toMatch(
    /^undeclaredCart::clear.* through emptied\nusedPricing::quote.*\nunusedCart::lines/,
  )
  await expectText(page, `${section('Code')} .numbered.error`).toContain('emptied(this)')
  await page.locator(`${USES} .sites a`).first().click()
  await expectText(page, '.source-pane [aria-current]').toContain('emptied(this)')

  await goTo(page, '')
  await expectText(page, '[aria-label=Coverage]').toMatch(/^(\d+) of \1 methods anchored/)
  expect(pageErrors).toEqual([])
})

test('a creation uses its clause, and a call that may go elsewhere is undecided', async () => {
  const root = copyPlayground()
  edit(root, CART, 'clear(): void {', 'clear(other: Cart = this): void {\n    other.save()')
  const { page } = await openPage(`${await exportPage(root)}#/shop::cart::Cart::clear`)
  await expectText(page, USES).toMatch(/^undecidedCart::save/)

  await goTo(page, 'shop::pricing::Pricing::quote')
  await expectText(page, USES).toContain('usedTallyat pricing.ts')
})

test('real callers and impact name code that the model does not know, and tests', async () => {
  const root = copyPlayground()
  const { url } = await startServe(root)
  const { page } = await openPage(`${url}#/shop::cart::Cart::clear`)
  await expectText(page, section('Callers in the code')).toMatch(/1 resolved.*Checkout::place/)
  await expectText(page, section('Impact of a change')).toMatch(
    /App::order2 calls away.*shop\.test\.ts/,
  )

  writeFiles(root, {
    'src/cart.test.ts': `import type { Cart } from './shop/cart.ts'
      export function typed(cart: Cart) { cart.clear() }
      export function untyped(thing: any) { thing.clear() }`,
  })

  await expectText(page, section('Callers in the code')).toMatch(
    /2 resolved · 1 ambiguous.*untypedambiguous/,
  )
  await expectText(page, section('Impact of a change')).toMatch(/Tests2 resolved.*src\/cart\.test/)
  await page.locator(section('Callers in the code')).getByText('Checkout::place').click()
  await expectText(page, 'h1').toBe('place')
})

test('an exported file has the code, the callers and the impact, all inert', async () => {
  const root = copyPlayground()
  const hostile = '</script><img src=x onerror="window.ran = true">'
  edit(root, CART, 'this.quantities.clear()', `this.quantities.clear() // ${hostile}`)
  const { page, pageErrors } = await openPage(`${await exportPage(root)}#/shop::cart::Cart::clear`)

  await expectText(page, section('Code')).toContain(hostile)
  await expectText(page, USES).toContain('usedCart::save')
  await expectText(page, section('Callers in the code')).toContain('Checkout::place')
  await expectText(page, section('Impact of a change')).toContain('src/main.ts')
  expect(await page.locator('main img').count()).toBe(0)
  expect(pageErrors).toEqual([])
})

test('nothing of a file that `server.fs` denies is in any answer', async () => {
  const root = copyPlayground()
  const { url } = await startDevServer(root, { server: { fs: { deny: ['checkout.ts'] } } })
  const ask = async (query: string) => (await send(url, `/__sage/api/${query}&kind=fn`)).body

  const code = JSON.parse(await ask('code?id=shop::checkout::Checkout::place'))
  expect(code.anchors).toHaveLength(1)
  expect(code.anchors[0].text ?? code.calls).toBeUndefined()
  expect(await ask('usage?id=shop::checkout::Checkout::place')).toBe('[]')

  const usage = await ask('usage?id=shop::cart::Cart::clear')
  expect(JSON.parse(usage)[0].calls).toMatchObject({ total: 1, items: [] })
  expect(usage).not.toContain('checkout')
})
