import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import type { ViteDevServer } from 'vite'
import { describe, expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import { campaign } from '../../../../test/support/properties.ts'
import { expectText, goTo, startServe } from '../support.ts'
import { type Branch, createRepository, filesOf, sampleBranches } from './branches.ts'

const histories = campaign(1)
const SEEDS = Array.from({ length: histories.numRuns }, (_, at) => histories.seed + at)

/** Git may be done with one checkout before the first event of it arrives, or long after. */
const PAUSES_MS = [0, 0, 5, 30, 90]

const VIEWS = ['', 'app::p1::Part::run', '-/rules', '-/problems']

/** `folder` is Vite's root. With `web`, the model and most of the source lie outside it. */
async function start(root: string, folder: string) {
  const [{ server, url }, serve] = await Promise.all([
    startDevServer(join(root, folder), { base: '/app/', server: { fs: { allow: [root] } } }),
    startServe(root),
  ])
  const { page: app } = await openPage(folder ? url : `${url}web/`)
  const explorers = [await openPage(`${url}__sage/`), await openPage(serve.url)]
  for (const { page } of explorers) await expectText(page, '.status').not.toBe('Connecting')
  return { root, server, app, explorers }
}

type Running = Awaited<ReturnType<typeof start>>

/** With no valid model, a running server keeps the last good one, which a fresh one never had. */
async function stateOf({ root, server, app, explorers }: Running, branch: Branch) {
  const hasModel = branch.fault === 'none' || branch.fault === 'call'
  const views = hasModel ? VIEWS : ['-/problems']
  const state = {
    overlay: await app.locator('vite-error-overlay .window').allInnerTexts(),
    explorers: await Promise.all(explorers.map(({ page }) => textsOf(page, views))),
    ...(hasModel && {
      page: await app.locator('output').allTextContents(),
      modules: await modulesOf(server, root, branch),
      declarations: filesIn(join(root, branch.dts ?? '.sage/types')),
    }),
  }
  const text = JSON.stringify(state).replaceAll(relative('.', root), '').replaceAll(root, '')
  return JSON.parse(text) as typeof state
}

async function textsOf(page: Page, views: readonly string[]) {
  const texts = []
  for (const view of views) {
    await goTo(page, view)
    await page.evaluate(() => new Promise((resolve) => window.setTimeout(resolve, 50)))
    texts.push(await page.locator('main').textContent())
  }
  // The calls of the running app are a history, and no state of the files.
  return texts.map((text) => text!.replace(/observed\s*[a-z]*?(?=evidence)|The running.*?\./gi, ''))
}

async function modulesOf({ environments }: ViteDevServer, root: string, branch: Branch) {
  const files = Object.keys(filesOf(branch)).filter((file) => /\.(?:js|sage)$/.test(file))
  const urls = ['virtual:sage', 'virtual:sage-hooks', ...files.map((file) => `/@fs${root}/${file}`)]
  const codeOf = async (url: string) => {
    const { code } = (await environments.client.transformRequest(url))!
    return code.replace(/[?&]t=\d+|"name":"[\da-f-]{36}"/g, '')
  }
  return Promise.all(urls.map(codeOf))
}

function filesIn(folder: string) {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true }) : []
  const files = entries.map(String).filter((file) => file.endsWith('.ts'))
  return files.sort().map((file) => [file, readFileSync(join(folder, file), 'utf8')])
}

/** Both start with the same files, and are read again until they agree. */
async function expectSame(used: Running, fresh: Running, branch: Branch) {
  await expect
    .poll(async () => {
      const [actual, expected] = await Promise.all([stateOf(used, branch), stateOf(fresh, branch)])
      expect(expected.overlay).toHaveLength(branch.fault === 'none' ? 0 : 1)
      expect(expected.page?.[0]).not.toBe('')
      expect(actual).toEqual(expected)
      return true
    })
    .toBe(true)
}

describe.for(SEEDS)('history %i', (seed) => {
  test.for([
    ['none', seed % 2 ? 'web' : ''],
    [seed % 4 < 2 ? 'call' : 'prohibition', seed % 2 ? '' : 'web'],
  ] as const)(
    'a burst of checkouts that ends with the fault "%s" leaves what a fresh start gives (root: "%s")',
    async ([fault, folder]) => {
      const branches = sampleBranches(seed * 100 + fault.length, 12)
      branches[0] = { ...branches[0], fault: 'none' }
      branches[5] = { ...branches[5], fault: 'no model' }
      const last = (branches[11] = { ...branches[11], fault })
      const { root, edits, checkOut } = createRepository(branches)
      expect(edits).toBeGreaterThanOrEqual(200)

      const used = await start(root, folder)
      await expectText(used.app, 'output').toContain('app::p0::Part::run')
      for (let at = 1; at < branches.length; at++) {
        await checkOut(at)
        await setTimeout(PAUSES_MS[branches[at].edition % PAUSES_MS.length])
      }
      const fresh = await start(createFolder(filesOf(last)), folder)
      await expectSame(used, fresh, last)

      // The watchers must have come through it too.
      const next: Branch = { ...last, edition: 1000, fault: 'none' }
      const before = filesOf(last)
      const changed = Object.entries(filesOf(next)).filter(([file, text]) => before[file] !== text)
      for (const one of [used, fresh]) writeFiles(one.root, Object.fromEntries(changed))
      await expectText(fresh.app, 'output').toMatch(/"value":1000.*edition 1000/)
      await expectSame(used, fresh, next)
      expect(used.explorers.flatMap(({ pageErrors }) => pageErrors)).toEqual([])
    },
  )
})
