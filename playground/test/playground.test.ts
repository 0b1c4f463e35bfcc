import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { preview } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { openPage } from '../../test/support/browser.ts'
import { startDevServer } from '../../test/support/dev-server.ts'
import { copyPlayground } from '../../test/support/playground.ts'
import { run, writeFiles } from '../../test/support/project.ts'

async function expectWorkingShop(url: string) {
  const { page, pageErrors } = await openPage(url)
  for (let count = 0; count < 3; count++) await page.getByLabel('Add Oolong').click()
  expect(await page.locator('#total').textContent()).toBe('€24.84')

  await page.reload()
  await page.getByText('Place order').click()
  expect(await page.getByRole('status').textContent()).toBe('Sorry, we have only 2 of Oolong.')

  await page.getByLabel('Remove Oolong').press('Enter')
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Remove Oolong')
  await page.getByText('Place order').click()
  expect(await page.getByRole('status').textContent()).toContain('Order 1 comes to €18.40')
  expect(await page.locator('#stock-oolong').textContent()).toBe('0 left')
  expect(await page.locator(':focus').textContent()).toBe('Place order')
  expect(await page.locator('footer').textContent()).toContain(
    'shop::ui::View::draw Shows the shelf',
  )
  expect(pageErrors).toEqual([])
}

test('the shop works in the dev server', async () => {
  await expectWorkingShop((await startDevServer(copyPlayground())).url)
})

test.for(['vite', 'rollup', 'esbuild'])('the shop works as %s builds it', async (bundler) => {
  const root = copyPlayground()
  const { status, stderr } = await run('npm', ['run', `build:${bundler}`], root)
  expect(status, stderr).toBe(0)

  const output = join(root, 'dist', bundler)
  if (bundler !== 'vite') {
    const page = readFileSync(join(root, 'index.html'), 'utf8').replace('/src/main.ts', '/main.js')
    writeFiles(output, { 'index.html': page })
  }
  const server = await preview({
    root,
    configFile: false,
    logLevel: 'silent',
    build: { outDir: output },
    preview: { host: '127.0.0.1', port: 0 },
  })
  onTestFinished(() => server.close())
  await expectWorkingShop(server.resolvedUrls!.local[0])
})
