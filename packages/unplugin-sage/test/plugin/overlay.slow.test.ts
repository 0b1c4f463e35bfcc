/** The overlay, with the app's page open. */
import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { InlineConfig } from 'vite'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { CART, FEATURES, LEAKY_CART, LEAKY_HELP, SHOP } from '../../../../test/support/models.ts'
import { createFolder, type Files, writeFiles } from '../../../../test/support/project.ts'

const live = (word: string) =>
  `document.querySelector('output').textContent = '${word}'\nimport.meta.hot.accept()\n`

const APP = {
  'index.html': '<output></output><script type="module" src="/src/main.js"></script>',
  'src/main.js': `import './features/cart/cart.js'\nimport './live.js'\nimport './plain.js'
    import.meta.hot.accept('./features/cart/cart.js', () => (window.cartUpdates = (window.cartUpdates ?? 0) + 1))`,
  'src/live.js': live('first'),
  'src/plain.js': 'window.plain = 1\n',
}
const MENDED = { 'src/help.js': FEATURES['src/help.js'] }
/** Long enough for the checker to answer an edit that must have no effect. */
const QUIET_MS = 1500

async function openApp(files: Files, config: InlineConfig = {}) {
  const root = createFolder(files)
  const { url } = await startDevServer(root, config)
  const { page, pageErrors } = await openPage('about:blank')
  const connected = () => page.waitForEvent('console', (one) => one.text().includes('] connected'))
  await Promise.all([connected(), page.goto(url)])
  const text = async () => (await page.locator('vite-error-overlay .window').allInnerTexts()).join()
  const overlay = () => expect.poll(() => text().catch(() => 'reloading'))
  return { root, page, pageErrors, overlay, connected }
}

test.for([100, 600])('it outlasts an update that a plugin delays by %i ms', async (delay) => {
  const slow = { name: 'slow', hotUpdate: () => setTimeout(delay) }
  const { root, page, overlay } = await openApp({ ...FEATURES, ...APP }, { plugins: [slow] })
  await page.evaluate('window.isSamePage = true')

  for (let save = 1; save < 6; save += 2) {
    writeFiles(root, LEAKY_HELP)
    await expect.poll(() => page.evaluate('window.cartUpdates')).toBe(save)
    await overlay().toContain('no_db')

    writeFiles(root, MENDED)
    await expect.poll(() => page.evaluate('window.cartUpdates')).toBe(save + 1)
    await overlay().toBe('')
  }
  expect(await page.evaluate('window.isSamePage')).toBe(true)
})

test('once dismissed it stays away, until the fault is new or the user reloads', async () => {
  const { root, page, overlay, connected, pageErrors } = await openApp({ ...FEATURES, ...APP })
  writeFiles(root, LEAKY_HELP)
  await overlay().toContain('no_db')
  await page.keyboard.press('Escape')

  writeFiles(root, { 'notes.txt': 'unrelated', 'src/live.js': live('second') })
  await expect.poll(() => page.locator('output').textContent()).toBe('second')
  await setTimeout(QUIET_MS)
  await overlay().toBe('')

  const reloaded = connected()
  writeFiles(root, { 'src/plain.js': 'window.plain = 2\n' })
  await reloaded
  await setTimeout(QUIET_MS)
  await overlay().toBe('')

  await page.reload()
  await overlay().toContain('no_db')
  await page.mouse.click(2, 2)
  await overlay().toBe('')

  writeFiles(root, MENDED)
  await setTimeout(QUIET_MS)
  writeFiles(root, LEAKY_HELP)
  await overlay().toContain('no_db')
  expect(pageErrors).toEqual([])
})

test("the end of our fault leaves Vite's own error on screen", async () => {
  const { root, page, overlay } = await openApp({ ...FEATURES, ...APP })
  writeFiles(root, LEAKY_HELP)
  await overlay().toContain('no_db')
  writeFiles(root, { 'src/live.js': `import './missing.js'\n${live('second')}` })
  await overlay().toContain('Failed to resolve import')

  writeFiles(root, { 'architecture/boundaries.sage': 'boundary loose { """L.""" acyclic "src"; }' })
  await setTimeout(QUIET_MS)
  expect(await page.locator('vite-error-overlay .message').innerText()).toContain('missing.js')
})

test('a fault that came and went with no page open is not shown to the next one', async () => {
  const root = createFolder({ ...SHOP, [CART]: LEAKY_CART, 'index.html': '<p>The app</p>' })
  const { url, log } = await startDevServer(root)
  writeFiles(root, SHOP)
  await expect.poll(() => log.join()).toContain('no problems left')

  const { page } = await openPage(url)
  await setTimeout(QUIET_MS)
  expect(await page.locator('vite-error-overlay').count()).toBe(0)
})

test('with the model gone it names the folder, and goes when that is back', async () => {
  const main = `import { View } from '../architecture/shop/ui.sage'\nwindow.id = View.id`
  const { root, page, overlay } = await openApp({ ...SHOP, ...APP, 'src/main.js': main })
  await expect.poll(() => page.evaluate('window.id')).toBe('shop::ui::View')

  renameSync(join(root, 'architecture'), join(root, '../away'))
  await overlay().toContain('found no model in architecture/')
  await overlay().not.toContain(' /app/')

  renameSync(join(root, '../away'), join(root, 'architecture'))
  await overlay().toBe('')
})
