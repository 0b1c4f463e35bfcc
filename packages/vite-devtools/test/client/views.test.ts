import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { classOf, crateOf, method } from '../../../../test/support/models.ts'
import { createFolder, repository, sage } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo, section } from '../support.ts'

const DOCK = { viewport: { width: 1000, height: 350 } }

async function openPlayground(route = '') {
  const root = createFolder()
  await sage(root, 'browse', join(repository, 'playground/architecture'), 'page.html')
  return openPage(`file://${root}/page.html#/${route}`, DOCK)
}

test('pages tell what a unit is, who may call it and what protects it', async () => {
  const { page, pageErrors } = await openPlayground('shop::pricing::Pricing::quote')
  await expectText(page, '.lead .signature').toBe('query quote() -> Quote')
  await expectText(page, section('As written')).toContain(
    'invokes crate::pricing::Discount::amount();',
  )
  await expectText(page, section('As resolved')).toContain('BulkDiscount::amount')
  await expectText(page, `${section('Who may call it')} .unit-link`).toBe('shop::cart::Cart::total')

  await page
    .locator(section('As resolved'))
    .getByRole('link', { name: 'MemoryStore::write' })
    .click()
  await expectText(page, `${section('Protected by')} .unit-link:first-child`).toBe(
    'shop · Pricing::quote\nshop · View::draw',
  )
  await expectText(page, section('Who may call it')).toContain('Cart::savethroughStore::write')

  await goTo(page, 'shop::pricing::BulkDiscount')
  await expectText(page, `${section('Fields')} code`).toBe(
    'input minimum: u32\nidentity label: String',
  )
  await expectText(page, `${section('Inheritance')} .unit-link`).toBe('Discount\nBulkDiscount')

  await goTo(page, 'shop::pricing::Tally')
  await expectText(page, `${section('Created by')} .unit-link`).toBe('Pricing::quote')

  await goTo(page, 'shop::checkout::Refusal')
  await expectText(page, section('Variants')).toContain('available: u32')
  await page.getByRole('link', { name: 'Source' }).click()
  await expectText(page, '.listing [aria-current] .token-keyword').toBe('enum')
  await page.locator('.listing').getByRole('link', { name: 'crate::cart::Cart::clear' }).click()
  await expectText(page, 'h1').toBe('clear')

  await goTo(page, 'shop::gone::total')
  await expectText(page, 'main').toMatch(
    /The model has no shop::gone::total.*shop::cart::Cart::total/,
  )
  expect(pageErrors).toEqual([])
})

test('the call diagram follows its depth, and draws prohibitions apart from calls', async () => {
  const { page } = await openPlayground('shop::cart::Cart::total')
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Calls' }).click()
  await expectText(page, '.fills .node title').toContain('shop::pricing::Tally::close')

  await page.getByRole('group', { name: 'Depth' }).getByText('1').click()
  await page.getByRole('link', { name: 'Callees' }).click()
  await expectText(page, '.node .name').toBe('total()\nchange()\nlines()\nquote()')
  await expectText(page, '.edge-forbids title').toBe(
    'shop::cart::Cart::total must never reach shop::cart::Cart::change',
  )
})

test('reach answers with a path, or with a no and its clauses', async () => {
  const { page } = await openPlayground('-/reach')
  async function choose(end: string, text: string) {
    await page.getByRole('combobox', { name: end }).fill(text)
    await page.keyboard.press('Enter')
  }

  await choose('From', 'View::draw')
  await choose('To', 'Tally::close')
  await expectText(page, '.verdict strong').toBe('Yes')
  await expectText(page, `${section('Path')} .unit-link`).toMatch(
    /draw\n.*total\n.*quote\n.*close$/,
  )

  await choose('To', 'MemoryStore::write')
  await expectText(page, '.verdict strong').toBe('No')
  await expectText(page, section('Forbidden by')).toMatch(/View::draw.*Store::write.*ui\.sage:\d+/)

  await choose('To', 'App::start')
  await expectText(page, '.verdict').toContain('no prohibition forbids one')
})

test('search, the tree, history and the theme work by keyboard', async () => {
  const { page } = await openPlayground()
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await expectText(page, 'main').toContain('2 crates')

  await press('/')
  await page.keyboard.type('euro')
  await expectText(page, '.result-name > :first-child').toBe('Cents\nSamplerDiscount::amount')
  await page.getByRole('button', { name: 'Methods' }).press('Enter')
  await expectText(page, '.result-name > :first-child').toBe('SamplerDiscount::amount')
  await press('/', 'Enter')
  await expectText(page, 'h1').toBe('amount')

  await press('Escape')
  await page.getByRole('tree').focus()
  await press('ArrowLeft', 'ArrowUp', 'ArrowRight', 'Enter')
  await expectText(page, 'h1').toBe('BulkDiscount')

  await page.locator('main').evaluate((main) => {
    main.scrollTo(0, 90)
    return new Promise(requestAnimationFrame)
  })
  await page.goBack()
  await expectText(page, 'h1').toBe('amount')
  await page.getByRole('button', { name: 'Forward' }).press('Enter')
  await expectText(page, 'h1').toBe('BulkDiscount')
  expect(await page.locator('main').evaluate((main) => main.scrollTop)).toBe(90)

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
  const light = await background()
  await page.getByRole('button', { name: 'Switch the theme' }).press('Enter')
  await expect.poll(background).not.toBe(light)
})

test('names that look like views, built-ins or each other all have their pages', async () => {
  const files = crateOf('problems', { Twin: classOf('__proto__', method('constructor')) })
  files['architecture/problems/crate.sage'] += classOf('Twin', method('__proto__'))
  const { page, pageErrors } = await openPage(`${await exportPage(createFolder(files))}#/problems`)
  await expectText(page, '.title .tag').toBe('crate')

  await page.locator(`${section('Classes')} a`).click()
  await expectText(page, '.title').toBe('problems::Twinclass')
  await page.locator(`${section('Methods')} a`).click()
  await expectText(page, '.title').toBe('problems::Twin::__proto__fn')
  await goTo(page, 'problems::Twin::__proto__')
  await expectText(page, '.title').toBe('problems::Twin::__proto__class')
  expect(pageErrors).toEqual([])
})
