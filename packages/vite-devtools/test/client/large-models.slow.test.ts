import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { createFolder, repository, run } from '../../../../test/support/project.ts'
import { expectText, exportPage, goTo } from '../support.ts'

const DOCK = { viewport: { width: 1000, height: 350 } }

test.for(['wide', 'deep', 'chain'])(
  'a %s model of thousands makes pages of bounded size',
  async (shape) => {
    const root = createFolder()
    await run(
      process.execPath,
      [join(repository, 'bench/generate-model.mjs'), 'architecture', '3000', shape],
      root,
    )
    const { page, pageErrors } = await openPage(await exportPage(root), DOCK)

    const routes = {
      'app::m': 'Classes3,000',
      'app::m::C0': 'class C0',
      'app::m::C0::run?file=architecture/app/m.sage': 'Who may call it',
      'app::m::C2999::run': 'Protected by',
      '-/calls?of=app::m::C1::run&depth=9999': 'run()',
      '-/reach?from=app::m::C0::run&to=app::m::C2999::run':
        'dispatches to it|shortest permitted path|permitted calls',
    }
    for (const [route, words] of Object.entries(routes)) {
      await goTo(page, route)
      await expectText(page, 'main').toMatch(new RegExp(words.replace('()', '\\(\\)')))
      expect(await page.locator('*').count(), route).toBeLessThan(4000)
    }
    expect(pageErrors).toEqual([])
  },
)
