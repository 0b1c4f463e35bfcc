/** Drawing must never write to storage. Here it does, behind two helpers, a re-export and an alias. */
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import {
  bundlers,
  letWatcherStart,
  type Outcome,
} from '../../packages/unplugin-sage/test/support/bundlers.ts'
import { openPage } from '../../test/support/browser.ts'
import { startDevServer } from '../../test/support/dev-server.ts'
import { copyPlayground } from '../../test/support/playground.ts'
import { sage, writeFiles } from '../../test/support/project.ts'

const VIEW = 'src/shop/view.ts'
const HELPER = 'src/shop/visits.ts'
const HARMLESS = 'export function countVisit(): void {}\n'
const WRITING = `import { MemoryStore } from '../storage/stores.ts'
export function countVisit(): void { remember('visits') }
function remember(key: string): void { new MemoryStore().write(key, '1') }
`

function playgroundWith(helper: string) {
  const root = copyPlayground()
  const view = readFileSync(join(root, VIEW), 'utf8')
    .replace(/^import /m, "import { track as note } from './analytics.ts'\nimport ")
    .replace('    const shelf =', '    note()\n    const shelf =')
  const barrel = "export { countVisit as track } from './visits.ts'\n"
  writeFiles(root, { [VIEW]: view, 'src/shop/analytics.ts': barrel, [HELPER]: helper })
  return { root, place: `${VIEW}:${view.split('\n').indexOf('    note()') + 1}:` }
}

test('as it stands, the playground has no fault and no gap', async () => {
  const { stdout } = await sage(copyPlayground(), 'check', '--strict', '--format', 'json')

  expect(JSON.parse(stdout)).toMatchObject({
    results: { model: 'passed', correspondence: 'passed', calls: 'passed', evidence: 'passed' },
    diagnostics: [],
  })
})

test.for(bundlers)('the call fails $name at its line, also in watch mode', async (bundler) => {
  const { root, place } = playgroundWith(WRITING)
  const job = { root, entry: 'src/main.ts' }
  const { errors } = await bundler.build(job)

  expect(errors).toContain(place)
  expect(errors).toContain('calls.forbidden')
  expect(errors).toContain(`${HELPER}:3:`)
  expect(errors).toContain('`remember` calls `MemoryStore::write`')

  const builds: Outcome[] = []
  await bundler.watch(job, (outcome) => builds.push(outcome))
  await expect.poll(() => builds.at(-1)?.errors).toContain(place)
  await letWatcherStart()
  writeFiles(root, { [HELPER]: HARMLESS })
  await expect.poll(() => builds.at(-1)?.errors).toBe('')
})

test('in dev the call raises the overlay, which clears when it is removed', async () => {
  const { root, place } = playgroundWith(HARMLESS)
  const { page } = await openPage((await startDevServer(root)).url)
  const overlay = page.locator('vite-error-overlay .window')
  await page.getByText('Place order').waitFor()

  writeFiles(root, { [HELPER]: WRITING })
  await expect
    .poll(async () => (await overlay.allInnerTexts().catch(() => [])).join())
    .toContain(place)

  writeFiles(root, { [HELPER]: HARMLESS })
  await overlay.waitFor({ state: 'detached' })
  await page.getByLabel('Add Assam').click()
  expect(await page.locator('#total').textContent()).toBe('€4.80')
})

test("a bundler's alias is followed", async () => {
  const { root, place } = playgroundWith(WRITING)
  writeFiles(root, {
    'src/shop/analytics.ts': "export { countVisit as track } from '~/shop/visits.ts'",
  })
  const { log } = await startDevServer(root, { resolve: { alias: { '~': '/src' } } })

  expect(log.join()).toContain(place)
})
