import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder, sage } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo } from '../support.ts'

const anchor = (name: string) => `{anchor}\`${name}\``

/** Each `secret` reaches the page in another way. */
const FILES = {
  ...SHOP,
  'architecture/money.md': `${anchor('rounds')} Halves round up.\n`,
  'src/shop.ts': `/** @sage crate::db::Db::load */
export function load() { return 'secretBody' }
/** @sage crate::cart::Cart::total */
export function total() { return secretHelper() }
function secretHelper() { return load() }
export function secretCaller() { return total() }
/** @sage crate::secretTypo */
export class Thing {}
// ${anchor('money.rounds')}
export const round = 'secretEntry'
`,
  'src/shop.test.ts': `// @sage test money.rounds
test('secretTitle', () => {})

// @sage test money.rounds TODO: secretReason
`,
  'report.txt': 'It quotes secretReview.',
}

test('`--no-source` leaves out every word of the source, and the command says what it wrote', async () => {
  const root = createFolder(FILES)
  await sage(root, 'review', 'start', 'money.rounds')
  await sage(root, 'review', 'record', 'money.rounds', 'report.txt', '--reviewer', 'a model')
  const secretsIn = (text: string) => new Set(text.match(/secret[A-Z]\w+/g))
  const written = () => secretsIn(readFileSync(join(root, 'sage-explorer.html'), 'utf8'))

  expect((await sage(root, 'browse')).stdout).toMatch(/holds .* source code.*--no-source/s)
  expect(written()).toEqual(secretsIn(Object.values(FILES).join()))

  expect((await sage(root, 'browse', '--no-source')).stdout).toContain('only paths and line')
  expect(written()).toEqual(new Set())
})

test('a page without source has the model, the rules and the places', async () => {
  const url = await exportPage(createFolder(FILES), '--no-source')
  const { page, pageErrors } = await openPage(`${url}#/shop::cart::Cart::total`)
  await expectText(page, '.prose').toContain('Does total.')
  await expectText(page, '.excerpt').toMatch(/src\/shop\.ts:4.*without source code/)

  await goTo(page, '-/rules?name=money.rounds')
  await expectText(page, '.prose').toContain('Halves round up.')
  await goTo(page, '-/problems')
  await expectText(page, 'main').toContain('calls.declared')
  expect(pageErrors).toEqual([])
})
