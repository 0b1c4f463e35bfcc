import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import sagePlugin from 'unplugin-sage/vite'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { openPage } from '../../../test/support/browser.ts'
import { startDevServer } from '../../../test/support/dev-server.ts'
import { CART, LEAKY_CART, SHOP } from '../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../test/support/project.ts'
import { expectText, exportPage, goTo, openDock, send, startServe } from './support.ts'

const MARKUP = `Sums **every** line. </script><script>window.ran = 1</script> <!-- <script>
<img src=x onerror="window.ran = 1"> [one](javascript:window.ran=1) <javascript:window.ran=1>
[two](JaVaScRiPt&#58;window.ran=1) [three](data:text/html,x) [four](../secret.md)
![a picture](https://example.invalid/a.png) [the manual](https://example.invalid/) $& $'`

const WITH_MARKUP = { ...SHOP, [CART]: SHOP[CART].replace('Does total.', () => MARKUP) }

async function inTab(url: string) {
  const opened = await openPage(url)
  return { ...opened, panel: opened.page }
}

const DELIVERIES = {
  'the DevTools dock': (root: string) => openDock(root),
  '/__sage/': async (root: string) => inTab(`${(await startDevServer(root)).url}__sage/`),
  'sage serve': async (root: string) => inTab((await startServe(root)).url),
  'sage browse': async (root: string) => inTab(await exportPage(root)),
}

test.for(Object.entries(DELIVERIES))(
  '%s shows the model, and its prose stays inert',
  async ([, open]) => {
    const { panel, outsideRequests, pageErrors } = await open(createFolder(WITH_MARKUP))
    await expectText(panel, 'main').toContain('1 crate · 3 modules · 3 declarations · 3 operations')

    await goTo(panel, `shop::cart::Cart::total?file=${CART}`)
    await panel.getByRole('combobox', { name: 'Search' }).fill('script')
    for (const place of ['.prose', '.listing', '#results']) {
      await expectText(panel, place).toContain('</script><script>window.ran = 1')
    }
    await expectText(panel, '.prose strong').toBe('every')

    const links = await panel
      .locator('.prose a[href]')
      .evaluateAll((all) => all.map((link) => link.getAttribute('href')))
    expect(links).toEqual(['https://example.invalid/a.png', 'https://example.invalid/'])
    expect(await panel.locator('.app :is(img, script)').count()).toBe(0)
    expect(await panel.evaluate(() => 'ran' in window)).toBe(false)
    // DevTools asks for the icon of its own settings button.
    expect(outsideRequests.filter((url) => !url.includes('/ph/gear-'))).toEqual([])
    expect(pageErrors).toEqual([])
  },
)

test('the dock works under a base, and its badge counts the problems', async () => {
  const root = createFolder(SHOP)
  const { panel, button } = await openDock(root, '/app/')
  await expectText(panel, 'main').toContain('3 operations')
  const badge = () => button.textContent()

  writeFiles(root, { [CART]: LEAKY_CART })
  await expect.poll(badge).toContain('1')
  await expectText(panel, '.notice').toContain('Stale')

  writeFiles(root, SHOP)
  await expect.poll(badge).not.toContain('1')
})

test('the dev server prints the address', async () => {
  const { server, url, log } = await startDevServer(createFolder(SHOP), { base: '/app/' })
  server.printUrls()

  expect(log.join('\n')).toContain(`${url}__sage/`)
  expect(await send(url, '/app/__sage')).toMatchObject({ status: 302 })
})

test('Vitest’s own server has no explorer', async () => {
  const { url } = await startDevServer(createFolder(SHOP), { plugins: [{ name: 'vitest' }] })

  expect(await send(url, '/__sage/')).toMatchObject({ status: 404 })
})

test('a production bundle is the same without the explorer', async () => {
  const root = createFolder({
    ...SHOP,
    'index.html': '<script type="module" src="/main.js"></script>',
    'main.js': "import { contracts } from 'virtual:sage'\nconsole.log(contracts)",
  })
  async function bundle(plugins: ReturnType<typeof sagePlugin>) {
    await build({ root, configFile: false, logLevel: 'silent', plugins })
    return readdirSync(join(root, 'dist'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
  }
  const checkerAlone = sagePlugin().filter(({ name }) => name === 'unplugin-sage')

  const whole = await bundle(sagePlugin())
  expect(whole.join()).toContain('shop::cart::Cart::total')
  expect(whole).toEqual(await bundle(checkerAlone))
})
