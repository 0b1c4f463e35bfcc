/** The `observed` result and the Trace tab, with the playground's page open. */
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { copyPlayground } from '../../../../test/support/playground.ts'
import { writeFiles } from '../../../../test/support/project.ts'
import { edit, expectText, goTo, send } from '../support.ts'

const HOOK = 'src/shop/hook.ts'
const UI = 'architecture/shop/ui.sage'
const OBSERVED = '.results li:last-child'

/** Drawing empties the cart, in a way that only a run can see. It is saved, which is forbidden. */
async function openShop() {
  const root = copyPlayground()
  const call = `(cart: any) => cart[atob('Y2xlYXI=')]()`
  writeFiles(root, { [HOOK]: `export const hook = ${call}\n` })
  edit(root, 'src/shop/view.ts', 'import ', `import { hook } from './hook.ts'\nimport `)
  edit(root, 'src/shop/view.ts', '    const shelf', '    hook(this.cart)\n    const shelf')
  const { url } = await startDevServer(root, { server: { hmr: { overlay: false } } })
  const { page: app } = await openPage(url)
  const { page, pageErrors } = await openPage(`${url}__sage/`)
  await expectText(page, OBSERVED).toBe('observed failed')
  return { root, url, app, page, pageErrors }
}

test('a finding of older code is marked, counts again if it recurs, and can be cleared', async () => {
  const { root, url, page, pageErrors } = await openShop()

  edit(root, HOOK, 'cart[', '\n  cart[')
  await page.waitForTimeout(1500)
  await expectText(page, OBSERVED).toBe('observed failed')

  writeFiles(root, { [HOOK]: 'export const hook = (_cart: unknown) => {}\n' })
  await expectText(page, OBSERVED).toBe('observed passed')
  await goTo(page, '-/problems')
  await page.getByRole('link', { name: /^\d+ findings?$/ }).click()
  await expectText(page, '.findings .problem').toContain('older code')
  await expectText(page, '.findings').not.toMatch(/Help|remove the call/)
  await expectText(page, '.tabs [aria-current] .badge').toBe('')

  const refused = await send(url, '/__sage/clear-recording', { method: 'POST' })
  expect(refused.status).toBe(403)
  await page.getByRole('button', { name: 'Clear' }).click()
  await expectText(page, 'main').toContain('No calls yet')
  expect(pageErrors).toEqual([])
})

test('a violation points at the call that no clause permits, and says that this is a guess', async () => {
  const { page } = await openShop()
  await goTo(page, '-/trace')
  const source = page
    .locator('.problem', { hasText: 'calls.forbidden' })
    .locator('.located')
    .first()
  await expect.poll(() => source.textContent()).toMatch(/^View::draw view\.ts.*no call sites/)
})

test('a paused trace keeps its clause when the model is edited', async () => {
  const { root, page } = await openShop()
  await goTo(page, '-/trace')
  const clause = page.locator('.problem', { hasText: 'calls.forbidden' }).locator('.located').last()
  await clause.waitFor()
  await page.getByRole('button', { name: 'Pause' }).click()

  edit(root, UI, 'forbid transitive', 'forbid transitive crate::ui::App::order;\nforbid transitive')
  await expectText(page, '.caveat').toContain('The model has changed since the pause')
  expect(await clause.textContent()).toContain('Store::write')
  await clause.getByRole('link').click()
  await expectText(page, '.listing [aria-current]').toContain('Store::write')
})

test('the focus follows "Show the call", and folded calls stay folded after Back', async () => {
  const { page } = await openShop()
  await goTo(page, '-/trace')
  const show = page.getByRole('button', { name: 'Show the call' }).first()
  const focused = () => page.evaluate(() => document.activeElement!.ariaLabel)
  await show.press('Enter')
  await expect.poll(focused).toBe('Observed calls')

  for (const key of ['Home', 'ArrowLeft']) await page.keyboard.press(key)
  await expectText(page, '.call-row .label').toBe('App::start')
  await page.keyboard.press('Enter')
  await expectText(page, 'h1').toBe('start')
  await page.goBack()
  await expectText(page, '.call-row .label').toBe('App::start')

  await show.press('Enter')
  await expectText(page, '.call-row[aria-selected=true]').toContain('violation')
  await page.getByRole('button', { name: 'Follow the latest' }).press('Enter')
  await expect.poll(focused).toBe('Observed calls')
})

test.for(['a reload', 'a hot update'])(
  'code that runs on until %s brings no finding back',
  async (way) => {
    const root = copyPlayground()
    const tick = (body: string) => `import { Pricing } from './shop/pricing.ts'
    const sneaky: any = { amount: () => (${body}, 0) }
    const timer = setInterval(() => new Pricing([sneaky]).quote([]), 10)
    ${way === 'a reload' ? '' : 'import.meta.hot.accept(); import.meta.hot.dispose(() => clearInterval(timer))'}`
    const violating = 'new Pricing([]).quote([])'
    writeFiles(root, { 'src/tick.ts': tick(violating) })
    edit(root, 'src/main.ts', 'import ', `import './tick.ts'\nimport `)
    const slow = { name: 'slow', hotUpdate: () => setTimeout(300) }
    const { url } = await startDevServer(root, {
      plugins: [slow],
      server: { hmr: { overlay: false } },
    })
    await openPage(url)
    const { page } = await openPage(`${url}__sage/`)
    await expectText(page, OBSERVED).toBe('observed failed')

    writeFiles(root, { 'src/tick.ts': tick('1') })
    await expectText(page, OBSERVED).toBe('observed passed')
    writeFiles(root, { 'src/tick.ts': tick(violating) })
    await expectText(page, OBSERVED).toBe('observed failed')
  },
)
