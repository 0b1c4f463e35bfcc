import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { CART, SHOP } from '../../../../test/support/models.ts'
import { createFolder, sage, writeFiles } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo, startServe } from '../support.ts'

const HOSTILE = '</script><img src=x onerror="window.ran = true">'
const anchor = (name: string) => `{anchor}\`${name}\``

const TESTS = `// @sage test money.rounds
test('rounds a half up', () => {})

// @sage test money.sums TODO: needs a second currency
`
const FILES = {
  ...SHOP,
  [CART]: `module crate::cart;
class Cart {
    """${anchor('pure')} A total changes nothing, and follows {spec}\`money.rounds\`."""
    query total() -> u32 { """Sums it.""" envelope {} }
}`,
  'architecture/money.md': `${anchor('rounds')} Halves round **up**. ${HOSTILE}

${anchor('sums')} Sums keep their currency, as {spec}\`money.rounds\` does.
`,
  'src/money.ts': `// ${anchor('money.rounds')}
export const round = Math.round // ${HOSTILE}

// ${anchor('money.sums')} N/A: the types see to it
`,
  'src/money.test.ts': TESTS,
}

const DELIVERIES = {
  'sage serve': async (root: string) => (await startServe(root)).url,
  'an exported file': exportPage,
}

test.for(Object.entries(DELIVERIES))(
  '%s has an index, and a page for each rule',
  async ([, open]) => {
    const { page, pageErrors } = await openPage(`${await open(createFolder(FILES))}#/-/rules`)
    await expectText(page, '.rule-rows > li > .tag').toBe('complete\nTODO\nmissing')
    await expectText(page, '.admission').toBe(
      'Implementation N/A the types see to it\nTest TODO needs a second currency',
    )

    await page.getByRole('link', { name: '1 TODO' }).click()
    await expectText(page, '.rule-name a').toBe('money.sums')
    await page.getByRole('link', { name: 'money.sums' }).click()
    await page.locator('.prose').getByRole('link', { name: 'money.rounds' }).click()

    await expectText(page, '.prose').toContain(`Halves round up. ${HOSTILE}`)
    await expectText(page, '[aria-label=Implementations]').toContain(`Math.round // ${HOSTILE}`)
    await expectText(page, '[aria-label=Tests]').toContain('rounds a half up')
    expect(page.url()).toMatch(/#\/-\/rules\?name=money\.rounds$/)
    expect(await page.locator('main img').count()).toBe(0)

    await goTo(page, 'shop::cart::Cart')
    await expectText(page, '.problem').toContain(`// ${anchor('shop.cart.pure')}`)
    await page.locator('.lead').getByRole('link', { name: 'pure' }).click()
    await expectText(page, 'h1').toBe('shop.cart.pure')
    expect(pageErrors).toEqual([])
  },
)

test("a rule's page follows its text and its tests, and outlasts a broken model", async () => {
  const root = createFolder(FILES)
  const { page } = await openPage(`${(await startServe(root)).url}#/-/rules?name=money.rounds`)
  await expectText(page, '.title .tag').toBe('complete')

  writeFiles(root, { 'src/money.test.ts': TESTS.replace("test('", "test.skip('") })
  await expectText(page, '.title .tag').toBe('missing')
  await expectText(page, '[aria-label=Tests] .tag').toBe('skipped')

  const edited = FILES['architecture/money.md'].replace('**up**', 'to even')
  writeFiles(root, { 'architecture/money.md': edited })
  await expectText(page, '.prose').toContain('Halves round to even.')

  writeFiles(root, { [CART]: 'module crate::cart; class {' })
  await expectText(page, '.notice').toContain('Stale')
  await page.reload()
  await expectText(page, '.prose').toContain('Halves round to even.')
})

test('rules and entries in files that `server.fs` denies are withheld', async () => {
  const deny = ['money.ts', 'cart.sage']
  const { url } = await startDevServer(createFolder(FILES), { server: { fs: { deny } } })
  const { page } = await openPage(`${url}__sage/#/-/rules`)
  await expectText(page, 'main').toContain('Not shown: 1 rule')
  await expectText(page, 'main').not.toMatch(/the types see to it|changes nothing/)

  await goTo(page, '-/rules?name=money.rounds')
  await expectText(page, '[aria-label=Implementations]').toContain('may not be served')
  await expectText(page, 'main').not.toContain('Math.round')
})

test('a review is shown with its report, and turns stale with the code', async () => {
  const root = createFolder({ ...FILES, 'report.md': `It *holds*. ${HOSTILE}` })
  await sage(root, 'review', 'start', 'money.rounds')
  await sage(root, 'review', 'record', 'money.rounds', 'report.md', '--reviewer', 'a model')
  const { page } = await openPage(`${(await startServe(root)).url}#/-/rules?name=money.rounds`)
  await expectText(page, '.review').toMatch(/^reviewed +a model, .*It holds\. <\/script>/)

  writeFiles(root, { 'src/money.ts': FILES['src/money.ts'].replace('Math.round', 'Math.floor') })
  await expectText(page, '.review .tag').toBe('review stale')
})
