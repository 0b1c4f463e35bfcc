import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { openPage } from '../../../test/support/browser.ts'
import { startDevServer } from '../../../test/support/dev-server.ts'
import { CART, classOf, crateOf, LEAKY_CART, method, SHOP } from '../../../test/support/models.ts'
import { copyPlayground } from '../../../test/support/playground.ts'
import { createFolder, writeFiles } from '../../../test/support/project.ts'
import { expectText, goTo, startServe } from './support.ts'

const SERVERS = {
  async 'Vite under a base'(root: string, port = '0') {
    const { server, url } = await startDevServer(root, {
      base: '/app/',
      server: { port: Number(port) },
    })
    return { url: `${url}__sage/`, stop: () => server.close() }
  },
  'sage serve': startServe,
}

const MANY = Array.from({ length: 40 }, (_, at) => method(`step${at}`))
const LONG_CART = `module crate::cart;\n${classOf('Cart', method('total'), ...MANY)}`

describe.for(Object.entries(SERVERS))('%s', ([, start]) => {
  test('edits, new files and deletions keep the route, the scroll and the search', async () => {
    const root = createFolder({ ...SHOP, [CART]: LONG_CART })
    const { page, pageErrors } = await openPage(`${(await start(root)).url}#/shop::cart::Cart`)
    await expectText(page, 'main').toContain('Does step39.')
    await page.keyboard.press('/')
    await page.keyboard.type('total')
    await page.locator('main').evaluate((main) => main.scrollTo(0, 500))
    await page.evaluate(() => Object.assign(window, { isSamePage: true }))

    writeFiles(root, { [CART]: LONG_CART.replace('Does step20.', 'Was edited.') })
    await expectText(page, 'main').toContain('Was edited.')

    writeFiles(root, crateOf('tax', { rates: classOf('Vat', method('total')) }))
    await expectText(page, '#results').toContain('Vat::total')

    rmSync(join(root, 'architecture/tax'), { recursive: true })
    await expectText(page, '#results').not.toContain('Vat::total')

    expect(page.url()).toMatch(/#\/shop::cart::Cart$/)
    expect(await page.locator('main').evaluate((main) => main.scrollTop)).toBe(500)
    expect(await page.locator(':focus').inputValue()).toBe('total')
    expect(await page.evaluate(() => 'isSamePage' in window)).toBe(true)
    expect(pageErrors).toEqual([])
  })

  test('it reconnects after a restart, and catches up', async () => {
    const root = createFolder(SHOP)
    const first = await start(root)
    const { page } = await openPage(`${first.url}#/shop::cart::Cart::total`)
    await expectText(page, '.status').toBe('Live')

    await first.stop()
    await expectText(page, '.status').toBe('Reconnecting')
    writeFiles(root, { [CART]: LEAKY_CART })
    await start(root, new URL(first.url).port)
    await expectText(page, '.notice').toContain('Stale')
    await expectText(page, '.written').not.toContain('invokes')

    writeFiles(root, { [CART]: SHOP[CART].replace('Does total.', 'Is back.') })
    await expectText(page, '.prose p').toBe('Is back.')
    await expectText(page, '.status').toBe('Live')
  })

  test('it starts with no model, and shows a broken one as far as it can be read', async () => {
    const root = createFolder({ 'package.json': '{}' })
    const { page, pageErrors } = await openPage((await start(root)).url)
    await expectText(page, 'main').toContain('No model to show yet')

    writeFiles(root, { ...SHOP, [CART]: 'module crate::cart;\nclass {' })
    await expectText(page, '.notice').toContain('Incomplete')
    await goTo(page, 'shop::ui::View::draw')
    await expectText(page, '.prose p').toBe('Does draw.')

    writeFiles(root, SHOP)
    await expectText(page, '.notice').toBe('')
    expect(pageErrors).toEqual([])
  })
})

test('a broken model leaves the last good one, and its problem has a frame and a path', async () => {
  const root = createFolder(SHOP)
  const { server, url } = await startDevServer(root)
  const { page } = await openPage(`${url}__sage/#/shop::cart::Cart::total`)
  await expectText(page, '.resolved').toContain('it is a leaf')

  await server.restart()
  const watched = () => server.watcher.getWatched()[join(root, 'architecture/shop')]
  await expect.poll(watched).toContain('cart.sage')
  writeFiles(root, { [CART]: LEAKY_CART })
  await expectText(page, '.notice').toContain('Stale')
  await page.reload()
  await expectText(page, '.notice').toContain('Stale')
  await expectText(page, '.resolved').toContain('it is a leaf')

  await page.getByRole('link', { name: 'See why' }).click()
  await expectText(page, '.tabs .badge').toBe('1')
  await expectText(page, '.problem > .frame mark').toBe('crate::db::Db::load')
  await expectText(page, '.chain a').toBe('View::draw\nCart::total\nDb::load')

  // The source pane shows the file as it is now, not as the stale model has it.
  await page.getByRole('link', { name: 'cart.sage:4' }).click()
  await expectText(page, '.listing [aria-current]').toContain('invokes crate::db::Db::load()')

  const asked = new Promise<string>((resolve) => {
    void page.route('**/__open-in-editor*', (route) => {
      resolve(route.request().url())
      return route.fulfill()
    })
  })
  await page.getByRole('complementary').getByRole('button', { name: 'Open in editor' }).click()
  expect(new URL(await asked).searchParams.get('file')).toBe(`${root}/${CART}:4:1`)
})

test('sage serve reports a fault, and says when it is gone', async () => {
  const root = createFolder(SHOP)
  const { output } = await startServe(root)

  writeFiles(root, { [CART]: LEAKY_CART })
  await expect.poll(output).toContain('model.forbidden_paths')
  writeFiles(root, SHOP)
  await expect.poll(output).toMatch(/no errors left\n$/)
})

test('a fault in the source code is shown in its own file, and leaves the model current', async () => {
  const root = copyPlayground()
  const { page } = await openPage(`${(await startServe(root)).url}#/shop::ui::View::draw`)
  await expectText(page, '.status').toBe('Live')

  const file = 'src/shop/view.ts'
  const text = readFileSync(join(root, file), 'utf8')
  writeFiles(root, { [file]: text.replace('const shelf', 'this.cart.clear()\nconst shelf') })
  await expectText(page, '.problem > .frame').toContain('this.cart.clear()')
  await expectText(page, '.notice').toBe('')

  await page.locator('.problem > .frame .place').first().click()
  await expectText(page, '.listing [aria-current]').toContain('this.cart.clear()')
})
