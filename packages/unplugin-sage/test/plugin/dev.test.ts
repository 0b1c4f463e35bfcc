import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { createServerModuleRunner } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { CART, crateOf, LEAKY_CART, method, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'

const APP = {
  'index.html': '<output></output><script type="module" src="/src/main.js"></script>',
  'src/main.js': `
    import { View } from '../architecture/shop/ui.sage'
    import { contracts } from 'virtual:sage'
    const { targets } = View.methods.draw.invokes[0]
    document.querySelector('output').textContent =
      [targets, Object.keys(contracts).length, contracts['shop::cart::Cart::total'].prose].join(' | ')
    import.meta.hot.accept()`,
}
const AT_FIRST = 'shop::cart::Cart::total | 3 | Does total.'
const ADD_ON = 'architecture/addon/crate.sage'
const GIFT = `crate addon { """An add-on.""" depends $shop; }
  class Gift extends $shop::cart::Cart { """g""" override ${method('total')} }`
const EDITED_CART = SHOP[CART].replace('Does total.', 'Edited.')

const output = (page: Page) => () => page.locator('output').textContent()
const overlays = (page: Page) => () => page.locator('vite-error-overlay').count()

async function openApp(files: Files, base = '/') {
  const root = createFolder({ ...SHOP, ...APP, ...files }, '@my (odd) [shop]')
  const { url, log } = await startDevServer(root, { base })
  const { page } = await openPage(url)
  return { root, page, log }
}

/** Waits for the page's socket, without which it would miss an update. */
async function connected(page: Page) {
  const greeting = page.waitForEvent('console', (message) =>
    message.text().includes('[vite] connected'),
  )
  await page.reload()
  await greeting
}

test('edited, new and deleted files update a page in place, under a base', async () => {
  const { root, page } = await openApp({}, '/shop/')
  await connected(page)
  await expect.poll(output(page)).toBe(AT_FIRST)
  await page.evaluate('window.neverReloaded = true')

  writeFiles(root, { [CART]: EDITED_CART })
  await expect.poll(output(page)).toBe('shop::cart::Cart::total | 3 | Edited.')

  writeFiles(root, { [ADD_ON]: GIFT })
  await expect.poll(output(page)).toBe('addon::Gift::total,shop::cart::Cart::total | 4 | Edited.')

  rmSync(join(root, 'architecture/addon'), { recursive: true })
  await expect.poll(output(page)).toBe('shop::cart::Cart::total | 3 | Edited.')
  expect(await page.evaluate('window.neverReloaded')).toBe(true)
})

test('the overlay shows a fault, survives a reload, and goes when the text is restored', async () => {
  const { root, page, log } = await openApp({})
  await connected(page)

  // No imported file changes, and after the repair no module differs from before.
  writeFiles(root, { [CART]: LEAKY_CART })
  await expect.poll(overlays(page)).toBe(1)
  const shown = await page.locator('vite-error-overlay .window').innerText()
  expect(shown).toContain('ui.sage:5:23')
  expect(shown).toContain('`shop::cart::Cart::total` may call `shop::db::Db::load`')
  expect(log.join()).toContain('error[model.forbidden_paths]')

  await connected(page)
  await expect.poll(overlays(page)).toBe(1)

  writeFiles(root, { [CART]: SHOP[CART] })
  await expect.poll(overlays(page)).toBe(0)
  await expect.poll(output(page)).toBe(AT_FIRST)
})

test('the server starts on a broken model, and the page comes to life when it is mended', async () => {
  const { root, page } = await openApp({ [CART]: 'module crate::cart; class {' })
  await connected(page)
  await expect.poll(overlays(page)).toBe(1)

  writeFiles(root, { [CART]: SHOP[CART] })
  await expect.poll(output(page)).toBe(AT_FIRST)
  expect(await overlays(page)()).toBe(0)
})

test('the overlay is the same when a module is refused, and its prose fits the window', async () => {
  const name = 'AClassWhoseNameIsLongEnoughToPushItsLabelOutOfSight'
  const renamed = Object.entries({ ...SHOP, [CART]: LEAKY_CART }).map(([file, text]) => [
    file,
    text.replaceAll('View', name),
  ])
  const { page } = await openApp(Object.fromEntries(renamed))
  // The page's request for the module has failed by now, and Vite has reported that.
  await connected(page)
  const frame = page.locator('vite-error-overlay .frame')

  await expect.poll(() => frame.textContent()).toContain('5 |     forbid transitive')
  expect(await frame.textContent()).toContain(`${name}::draw\``)
  expect(await frame.evaluate((one) => one.scrollWidth - one.clientWidth)).toBe(0)
  expect(await page.locator('vite-error-overlay .file').textContent()).toMatch(/ui\.sage:5:23$/)
})

test('a burst of edits leaves the page in the last state', async () => {
  const { root, page } = await openApp({})
  await connected(page)

  for (let edit = 0; edit < 200; edit++) {
    writeFiles(root, { [CART]: edit % 2 ? LEAKY_CART : SHOP[CART], [ADD_ON]: GIFT })
    rmSync(join(root, ADD_ON))
    await new Promise((resolve) => setTimeout(resolve, edit % 3))
  }
  writeFiles(root, { [CART]: EDITED_CART })

  await expect.poll(output(page)).toBe('shop::cart::Cart::total | 3 | Edited.')
  await expect.poll(overlays(page)).toBe(0)
})

test('?raw and ?url give the file, and Vite’s own queries give the module', async () => {
  const main = `
    import raw from '../architecture/shop/cart.sage?raw'
    import url from '../architecture/shop/cart.sage?url'
    const { Cart } = await import(/* @vite-ignore */ '/architecture/shop/cart.sage?import&t=1700000000000')
    document.querySelector('output').textContent = [raw, url, Cart.id].join('|')`
  const { page } = await openApp({ 'src/main.js': main })

  await expect.poll(output(page)).toBe(`${SHOP[CART]}|/${CART}|shop::cart::Cart`)
})

test.for([true, false])('server code sees edits, faults and repairs (hmr: %s)', async (hmr) => {
  const root = createFolder({ ...SHOP, 'entry.js': `export * from 'virtual:sage/shop/cart'` })
  const { server } = await startDevServer(root, { server: { hmr } })
  const prose = () =>
    server.ssrLoadModule('/entry.js').then(
      ({ Cart }) => Cart.methods.total.prose,
      (error) => error.message,
    )
  expect(await prose()).toBe('Does total.')

  await expect
    .poll(() => Object.keys(server.watcher.getWatched()))
    .toContain(join(root, 'architecture/shop'))
  writeFiles(root, { 'architecture/shop/db.sage': 'module crate::db; struct {' })
  await expect.poll(prose).toContain('error[syntax]')

  writeFiles(root, { ...SHOP, [CART]: EDITED_CART })
  await expect.poll(prose).toBe('Edited.')
})

test('a module runner sees edits through a link that leads out of the root', async () => {
  const workspace = createFolder(crateOf('app', {}, 'shared/model'))
  const root = join(workspace, 'app')
  mkdirSync(root)
  symlinkSync('../shared/model', join(root, 'architecture'))
  const { server } = await startDevServer(root)
  const runner = createServerModuleRunner(server.environments.ssr, { hmr: { logger: false } })
  onTestFinished(() => runner.close())
  const prose = async () => (await runner.import('virtual:sage/app')).default.prose
  expect(await prose()).toBe('A crate.')

  await expect
    .poll(() => Object.keys(server.watcher.getWatched()))
    .toContain(join(workspace, 'shared/model/app'))
  writeFiles(workspace, { 'shared/model/app/crate.sage': 'crate app { """Edited.""" }' })
  await expect.poll(prose).toBe('Edited.')
})

test('the server starts with no model, and takes one up when it appears', async () => {
  const root = createFolder({ 'index.html': '' })
  const { server, log } = await startDevServer(root)
  const ids = () =>
    server.ssrLoadModule('virtual:sage').then(
      ({ contracts }) => Object.keys(contracts),
      () => [],
    )
  expect(log.join()).toContain('found no model')

  await expect.poll(() => Object.keys(server.watcher.getWatched())).toContain(root)
  writeFiles(root, SHOP)
  await expect.poll(ids).toHaveLength(3)
})
