/** The addresses that people bookmark and that books link to. None of them may change. */
import { expect, test } from 'vitest'
import { openPage } from '../../../test/support/browser.ts'
import { startDevServer } from '../../../test/support/dev-server.ts'
import { CART, classOf, method, SHOP } from '../../../test/support/models.ts'
import { createFolder } from '../../../test/support/project.ts'
import { expectText, exportPage, goTo, send, startServe } from './support.ts'

const FILES = {
  ...SHOP,
  // This class has the id of the module `db`, and its method that of the class in that module.
  'architecture/shop/crate.sage':
    SHOP['architecture/shop/crate.sage'] + classOf('db', method('Db')),
  'architecture/money.md': '{anchor}`rounds` Halves round up.\n',
  'src/shop.ts': '/** @sage crate::cart::Cart::total */\nexport function total() {}\n',
  'src/money.ts': '// {anchor}`money.rounds`\nexport const round = Math.round\n',
}

const DRAW = 'shop::ui::View::draw'
const TOTAL = 'shop::cart::Cart::total'
const CHOSEN = 'main [aria-current]'

const ROUTES: [route: string, selector: string, text: RegExp][] = [
  ['', 'main', /1 crate · 3 modules/],
  ['shop', '.title', /^shopcrate$/],
  ['shop::db', '.title', /dbmodule$/],
  ['shop::db?is=type', '.title', /dbclass$/],
  ['shop::db::Db', '.title', /Dbclass$/],
  ['shop::db::Db?is=method', '.title', /Dbfn$/],
  [TOTAL, '.title', /totalfn$/],
  [encodeURIComponent(DRAW), '.title', /drawfn$/],
  [`-/calls?of=${DRAW}`, '.toolbar .unit-link', /^View::draw$/],
  [`-/calls?of=${DRAW}&depth=3&direction=callers`, CHOSEN, /^3\nCallers$/],
  [`-/calls?of=${DRAW}&depth=1&direction=callees`, CHOSEN, /^1\nCallees$/],
  [`-/reach?from=${DRAW}&to=${TOTAL}`, '.verdict', /^Yes/],
  ['-/map?box=src/shop.ts', '.map-heading', /^shop\.ts$/],
  ['-/map?view=matrix&edges=calls', 'main .choice [aria-current]', /^Matrix\nCalls$/],
  ['-/map?from=src/shop.ts&to=src/money.ts', '.map-weight', /^No imports/],
  ['-/rules', '.rule-name a', /^money\.rounds$/],
  ['-/rules?status=missing', CHOSEN, /^1 missing$/],
  ['-/rules?name=money.rounds', 'h1', /^money\.rounds$/],
  ['-/trace', 'main', /Open a trace/],
  ['-/problems', 'h1', /^Problems$/],
  [`-/problems?file=${CART}&line=3`, '.source-pane [aria-current]', /fn total/],
]

test('each public route shows its page', async () => {
  const { page, pageErrors } = await openPage(await exportPage(createFolder(FILES)))

  for (const [route, selector, text] of ROUTES) {
    await goTo(page, route)
    await expectText(page, selector).toMatch(text)
  }
  expect(pageErrors).toEqual([])
})

test('the page is at `__sage/` under Vite’s base, and at the root of `sage serve`', async () => {
  const root = createFolder(SHOP)
  const [vite, serve] = await Promise.all([
    startDevServer(root, { base: '/app/' }),
    startServe(root),
  ])

  for (const [url, path] of [
    [vite.url, '/app/__sage/'],
    [serve.url, '/'],
  ]) {
    expect((await send(url, path)).body).toContain('content="unplugin-sage explorer"')
  }
})
