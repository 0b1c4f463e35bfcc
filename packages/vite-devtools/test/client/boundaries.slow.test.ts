import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { APART, BOUNDARIES, FEATURES, LEAKY_HELP, SHOP } from '../../../../test/support/models.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo, startServe } from '../support.ts'

const EXCEPTED = {
  'src/features/user/user.js': `// @sage allow apart: until <b>checkout</b> moves\nimport '../cart/cart.js'\n`,
}
const VERDICTS = '.boundary > header .tag'

test('an exported page shows a project that has only boundaries', async () => {
  const root = createFolder({ ...FEATURES, ...LEAKY_HELP, ...EXCEPTED })
  const { page, pageErrors } = await openPage(await exportPage(root))

  await expectText(page, '.tabs .label').toBe('Overview\nMap\nBoundaries\nCalls\nReach\nProblems')
  await expectText(page, '.results li').toBe('model passed\nboundaries failed')
  await expectText(page, 'main').toContain(APART)

  await goTo(page, '-/boundaries')
  await expectText(page, VERDICTS).toBe('kept\nbroken')
  await expectText(page, '[aria-label=no_db] .related').toContain('src/help.js imports src/db.js')
  await expectText(page, '[aria-label=Parts]').toMatch(/feature.*2 files.*db.*1 file/s)
  await expectText(page, '[aria-label=Exceptions] li').toBe(
    'apartuntil <b>checkout</b> movessrc/features/user/user.js:1',
  )

  await page.getByRole('combobox', { name: 'Search' }).fill('user can')
  await expectText(page, '.result-name').toBe('featurepart')
  await page.getByRole('combobox', { name: 'Search' }).fill('database')
  await page.keyboard.press('Enter')
  await expectText(page, '.boundary h2').toBe('no_db')
  expect(pageErrors).toEqual([])
})

test.for([
  ['`sage serve`', async (root: string) => (await startServe(root)).url],
  ['the dev server', async (root: string) => `${(await startDevServer(root)).url}__sage/`],
] as const)('the verdicts follow edits under %s', async ([, start]) => {
  const root = createFolder(FEATURES)
  const { page, pageErrors } = await openPage(`${await start(root)}#/-/boundaries`)
  await expectText(page, VERDICTS).toBe('kept\nkept')

  writeFiles(root, LEAKY_HELP)
  await expectText(page, VERDICTS).toBe('kept\nbroken')

  writeFiles(root, { [BOUNDARIES]: 'boundary {' })
  await expectText(page, VERDICTS).toBe('unchecked\nunchecked')

  writeFiles(root, { ...FEATURES, ...SHOP })
  await expectText(page, VERDICTS).toBe('kept\nkept')
  await expectText(page, '.tabs .label').toContain('Boundaries\nCalls')
  expect(pageErrors).toEqual([])
})
