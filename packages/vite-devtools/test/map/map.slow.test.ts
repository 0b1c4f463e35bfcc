import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'
import {
  expectText,
  exportPage,
  goTo,
  openDock,
  type Panel,
  section,
  startServe,
} from '../support.ts'
import { APP, createBrokenApp, ONE_WAY, RULES } from './support.ts'

const box = (panel: Panel, id: string) => panel.locator(`[data-box="${id}"]`)
const weight = (panel: Panel, title: string) =>
  panel.locator('.weights > g', { hasText: title }).locator('text')
const offer = (purpose: string) => `.map-offer[aria-label="${purpose}"]`
const hashOf = (panel: Panel) => decodeURIComponent(new URL(panel.url()).hash)

const serve = async (root: string) => (await startServe(root)).url

test.for([
  ['`sage serve`', serve],
  ['`sage browse`', (root: string) => exportPage(root)],
] as const)(
  '%s needs no model to lead from a box to its lines, chains and clauses',
  async ([, start]) => {
    const { page, pageErrors, outsideRequests } = await openPage(await start(createFolder(APP)))
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
    await expectText(page, '.tabs a').toMatch(/^Overview\nMap\n.*Problems$/s)

    // A choice on the overview is made on the map.
    await weight(page, 'ui → cart').click()
    await expectText(page, '.map-weight').toBe('2 imports. 1 the other way.')
    await expectText(page, '.map-site').toMatch(
      /page\.ts:1import \{ total \}.*page\.ts:3import \{ Cart \}/s,
    )
    await expectText(page, '.weights .is-cycle title').toBe('cart → ui: 1 import')

    await expectText(page, offer('Keep it one way')).toContain(
      '"src/cart" never imports "src/ui";breaks at 1 place today',
    )
    await page.locator(offer('Keep it one way')).getByRole('button', { name: 'Copy' }).click()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      '"src/cart" never imports "src/ui";',
    )

    await weight(page, 'lib → math').click()
    await expectText(page, '.map-heading').toBe('lib → math')
    await page.keyboard.press('Escape')
    await expectText(page, '.map-heading').toBe('')

    await box(page, 'src/math').locator('.name').click()
    await expectText(page, '.map-heading').toBe('math')
    await box(page, 'src/db')
      .locator('.name')
      .click({ modifiers: ['Shift'] })
    await expectText(page, '.map-weight').toContain('No imports')
    await expectText(page, `${offer('Keep it so')} .passed`).toMatch(/holds today|no line/)

    await box(page, 'src/ui').locator('.effects').click()
    await expectText(page, '.map-chain .map-name').toBe(
      'draw → total\ntotal → prices\nprices → load\nload → fetch',
    )
    await expectText(page, '.map-chain .map-site code').toContain(`fetch('/prices')`)
    expect([...pageErrors, ...outsideRequests]).toEqual([])
  },
)

test('by keyboard, a box opens where it is, down to its functions, and the address keeps it all', async () => {
  const { page, pageErrors } = await openPage(
    `${await serve(createFolder(APP))}#/-/map?closed=src/ui`,
  )
  const placeOf = async (id: string) => {
    const { x, y, width } = (await box(page, id).boundingBox())!
    return [Math.round(x + width / 2), Math.round(y)]
  }
  await box(page, 'src/ui').locator('.effects').waitFor()
  const before = [await placeOf('src/ui'), await placeOf('src/cart')]

  await box(page, 'src/cart').focus()
  await page.keyboard.press('ArrowRight')
  await box(page, 'src/cart/cart.ts').waitFor()
  expect([await placeOf('src/ui'), await placeOf('src/cart')]).toEqual(before)

  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowRight')
  await box(page, 'src/cart/cart.ts#total').waitFor()
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
  await expectText(page, section('Called by')).toMatch(/ui1.*Cart1|Cart1.*ui1/)
  expect(hashOf(page)).toBe(
    '#/-/map?closed=src/ui&open=src/cart,src/cart/cart.ts&box=src/cart/cart.ts#total',
  )

  await page.reload()
  await expectText(page, '[aria-selected=true] .name').toBe('total')
  await page.locator(section('Calls')).getByRole('link').press('Enter')
  await page.locator('.map-site .place').press('Enter')
  await expectText(page, '.source-pane [aria-current]').toContain('return prices()')

  await page.keyboard.press('Escape')
  await expect.poll(() => hashOf(page)).not.toContain('file=')
  await page.keyboard.press('Escape')
  await page.getByLabel('Find on the map').fill('round')
  await page.keyboard.press('Enter')
  await expectText(page, '[aria-selected=true] .name').toBe('round')
  await page.getByRole('link', { name: 'Calls around it' }).press('Enter')
  await expectText(page, '.diagram').toContain('draw')
  expect(pageErrors).toEqual([])
})

test('the pointer opens, drags and zooms, and Back closes a box again', async () => {
  const { page, pageErrors } = await openPage(
    `${await serve(createFolder(APP))}#/-/map?closed=src/ui`,
  )
  const ui = box(page, 'src/ui')
  await ui.locator('.effects').waitFor()

  await ui.locator('.name').dblclick()
  await box(page, 'src/ui/page.ts').waitFor()
  await page.goBack()
  await box(page, 'src/ui/page.ts').waitFor({ state: 'detached' })
  await box(page, 'src/db').locator('.toggle').click()
  await box(page, 'src/db/db.ts').waitFor()

  const [hash, { x, y, width }] = [hashOf(page), (await ui.boundingBox())!]
  await page.mouse.move(x + 9, y + 9)
  await page.mouse.down()
  await page.mouse.move(x + 69, y + 49, { steps: 4 })
  await page.mouse.up()
  expect(await ui.boundingBox()).toMatchObject({
    x: expect.closeTo(x + 60, 0),
    y: expect.closeTo(y + 40, 0),
  })
  await page.getByRole('button', { name: 'Zoom in' }).click()
  expect((await ui.boundingBox())!.width).toBeCloseTo(width * 1.25, 0)
  expect([hashOf(page), ...pageErrors]).toEqual([hash])
})

test('the matrix has the same edges, and any pair can be chosen and tried', async () => {
  const { page, pageErrors } = await openPage(
    `${await serve(await createBrokenApp())}#/-/map?view=matrix&in=src&closed=src/ui`,
  )
  const rows = () =>
    page
      .locator('tbody tr')
      .evaluateAll((all) =>
        all.map((row) => Array.from(row.children, (cell) => cell.textContent || '-').join(' ')),
      )
  await expect.poll(async () => (await rows()).length).toBe(5)
  const table = await rows()
  const order = table.map((row) => row.split(' ')[0])
  const cell = (from: string, to: string) =>
    table[order.indexOf(from)].split(' ')[1 + order.indexOf(to)]
  expect([cell('ui', 'cart'), cell('cart', 'ui'), cell('ui', 'db')]).toEqual(['2', '1', '-'])
  expect(await page.locator('td.is-broken, td.is-excused').count()).toBe(3)

  await page.locator('tbody [tabindex="0"]').focus()
  for (let step = 0; step < order.indexOf('ui'); step++) await page.keyboard.press('ArrowDown')
  for (let step = 0; step <= order.indexOf('db'); step++) await page.keyboard.press('ArrowRight')
  await page.keyboard.press('Enter')
  await expectText(page, offer('Keep it so')).toContain('holds today')
  await expectText(page, offer('Nor by way of other code')).toMatch(
    /breaks at 2 places.*src\/cart\/cart\.ts → src\/db\/db\.ts/,
  )

  await page.getByLabel('A clause to try').fill('"src/typo" never imports "src/db"')
  await page.keyboard.press('Enter')
  await expectText(page, offer('Your own')).toMatch(/invalid.*src\/typo/)
  expect(pageErrors).toEqual([])
})

test.for([
  ['`sage serve`', serve],
  [
    'the dev server',
    async (root: string) => `${(await startDevServer(root, { base: '/app/' })).url}__sage/`,
  ],
] as const)('the map follows edits to the code and the rules under %s', async ([, start]) => {
  const root = createFolder({ ...APP, [RULES]: 'part app = "src";' })
  const { page, pageErrors } = await openPage(`${await start(root)}#/-/map?box=src/math`)
  await expectText(page, section('Imported by')).toMatch(/lib1$/)

  writeFiles(root, { 'src/new/new.ts': `import '../math/round.ts'\nlocalStorage.clear()` })
  await expectText(page, section('Imported by')).toContain('new1')
  await expectText(page, '[data-box="part:app/src/new"] .effects').toBe('storage, in its own code')

  writeFiles(root, { [RULES]: ONE_WAY })
  await expectText(page, '.weights .is-broken title').toContain('cart → ui: 1 import, 1 broken')
  writeFiles(root, { [RULES]: 'boundary {' })
  await expectText(page, '.notice').toContain('Stale')
  await expectText(page, '.weights .is-broken title').toContain('cart → ui')

  writeFiles(root, { [RULES]: ONE_WAY, 'src/lib/index.ts': 'export {' })
  rmSync(join(root, 'src/math'), { recursive: true })
  await expectText(page, '.map-panel').toMatch(/no src\/math.*does not parse: src\/lib\/index\.ts/s)
  expect(pageErrors).toEqual([])
})

test.for([
  ['`sage serve`', serve],
  ['`sage browse`', (root: string) => exportPage(root)],
] as const)(
  'a boundary has its breaches, debt, exceptions and sets under %s',
  async ([, start]) => {
    const { page, pageErrors } = await openPage(
      `${await start(await createBrokenApp())}#/-/boundaries`,
    )
    await expectText(page, '.boundary').toMatch(/broken.*The cart works without a screen/)
    await page.getByRole('link', { name: '1 excused' }).click()

    await expectText(page, '.boundary .related').toMatch(/total calls prices.*load calls fetch/s)
    await expectText(page, section('Debt')).toContain('src/cart/cart.ts imports src/ui/toast.ts')
    await expectText(page, section('Exceptions')).toMatch(
      /only a <b>type<\/b>.*src\/db\/db\.ts imports src\/cart\/cart\.ts/s,
    )
    await expectText(page, '.set-contents summary').toBe(
      '"src/cart"1 file\n"src/ui"3 files (1 test)\n"src/db"1 file\neffect network1 name from outside that the code uses',
    )
    await page.locator('.set-contents summary').last().click()
    await expectText(page, '.set-contents li').toBe('fetchsrc/db/db.ts:3')
    expect(pageErrors).toEqual([])
  },
)

test('the map works in the dock, and in the dark', async () => {
  const { page, panel, pageErrors } = await openDock(await createBrokenApp())
  await page.emulateMedia({ colorScheme: 'dark' })
  await goTo(panel, '-/map?from=src/ui&to=src/cart')

  await expectText(panel, section('Breaches')).toContain('one_way')
  const stroke = panel.locator('.map-drawing .is-broken .stroke')
  await expect
    .poll(() => stroke.evaluate((path) => getComputedStyle(path).stroke))
    .toBe('rgb(255, 133, 147)')
  await box(panel, 'src/ui').locator('.name').click()
  await expectText(panel, '.map-heading').toBe('ui')
  expect(pageErrors).toEqual([])
})

test('`sage diagram` prints the map without a model, and the inside of a file', async () => {
  const root = createFolder(APP)
  expect((await sage(root, 'diagram')).stdout).toMatch(
    /^flowchart TB\n {2}subgraph n0\["src \(6\)"\]/,
  )
  expect(
    (await sage(root, 'diagram', 'src/cart/cart.ts', '--map', '--format', 'dot')).stdout,
  ).toContain('[label="prices"]')
  expect(await sage(createFolder(), 'diagram')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no code'),
  })
})
