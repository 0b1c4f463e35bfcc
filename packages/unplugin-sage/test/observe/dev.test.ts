import { expect, test } from 'vitest'
import { openPage } from '../../../../test/support/browser.ts'
import { startDevServer } from '../../../../test/support/dev-server.ts'
import { createFolder, writeFiles } from '../../../../test/support/project.ts'
import type { ReadonlyRecording } from '../../../core/src/observe/index.ts'
import { BAD_PATH, id, JOBS, jobsModel, MODEL_FILE, ONE_VIOLATION } from './support.ts'

const PAGE = {
  'index.html': '<button>Go</button><script type="module" src="/src/main.ts"></script>',
  'src/main.ts': `import { Db, Jobs } from './jobs.ts'
    import { runTasks } from './tasks.ts'
    import { later } from './later.ts'
    const db = new Db()
    document.querySelector('button')!.onclick = () => new Jobs().run(1, () => db.load())
    Object.assign(window, { runTasks, later, db, Jobs })`,
  'src/later.ts': `export async function later(work: () => unknown) {
    await new Promise((done) => setTimeout(done))
    return work()
  }`,
}

async function serve(config = {}, options = {}) {
  const root = createFolder({ ...JOBS, ...PAGE })
  const started = await startDevServer(root, config, options)
  const plugin = started.server.config.plugins.find(({ name }) => name === 'unplugin-sage')!
  return { root, ...started, recording: plugin.api.recording as ReadonlyRecording }
}

test('200 interleaved tasks in Chromium give exactly one violation', async () => {
  const { url } = await serve({ base: '/deep/base/', optimizeDeps: { noDiscovery: false } })
  const { page, pageErrors } = await openPage(url)

  const report = await page.evaluate('runTasks().then((r) => ({ ...r, assertCallsConform: 0 }))')
  expect(report).toMatchObject(ONE_VIOLATION)
  expect(pageErrors).toEqual([])
})

test('a page’s calls are recorded, and held to the model as it is edited', async () => {
  const { root, url, log, recording } = await serve({ base: '/shop/' })
  const { page, pageErrors } = await openPage(url)
  const ended = () => recording.current().calls.filter(({ isOpen }) => !isOpen)
  await page.click('button')

  await expect.poll(ended).toMatchObject([
    { id: 1, parent: null, operation: BAD_PATH[0], environment: 'client', findings: [] },
    { id: 2, parent: 1, operation: BAD_PATH[1], findings: [] },
    { id: 3, parent: 2, operation: BAD_PATH[2], findings: [0] },
  ])
  expect(recording.current().findings).toMatchObject([{ code: 'calls.declared', path: BAD_PATH }])
  expect(log.join('\n')).toMatch(/calls\.declared[^]*m\.sage:\d+/)

  await page.evaluate('window.isSamePage = true')
  const updated = page.waitForEvent('console', (message) => /hot updated/.test(message.text()))
  writeFiles(root, jobsModel('invokes crate::m::Db::load()'))
  await updated
  await expect.poll(() => recording.current().calls).toEqual([])
  await page.click('button')

  await expect.poll(ended).toHaveLength(3)
  expect(recording.current().findings).toEqual([])
  expect(await page.evaluate('window.isSamePage')).toBe(true)
  expect(pageErrors).toEqual([])
})

test('in a browser, a call from code that is not followed has an unknown caller', async () => {
  const { url, recording } = await serve()
  const { page } = await openPage(url)
  await page.evaluate('new Jobs().run(1, () => later(db.load.bind(db)))')

  await expect
    .poll(() => recording.current().findings)
    .toMatchObject([{ severity: 'gap', code: 'calls.unobserved', path: [id('Db::load')] }])
  expect(recording.current().calls.at(-1)).toMatchObject({ parent: null, unknownCaller: true })
})

test('a page that loads under a broken model is observed once it is mended', async () => {
  const { root, url, log, recording } = await serve()
  writeFiles(root, { [MODEL_FILE]: 'module crate::m; class' })
  await expect.poll(() => log.join()).toContain('error[syntax]')
  const { page, pageErrors } = await openPage(url)
  expect(await page.evaluate('runTasks().then(({ result }) => result)')).toBe('incomplete')

  const reloaded = page.waitForEvent('load')
  writeFiles(root, jobsModel())
  await reloaded
  await page.click('button')
  await expect.poll(() => recording.current().findings).toHaveLength(1)
  expect(pageErrors).toEqual([])
})

test('server code is recorded within bounds, under the `roots` setting', async () => {
  const { server, recording } = await serve({}, { roots: [id('Jobs::audit')] })
  const { Db, Jobs } = await server.ssrLoadModule('/src/jobs.ts')
  const db = new Db()
  await Promise.all(Array.from({ length: 3000 }, (_, turn) => new Jobs().audit(turn, db)))
  await db.load()

  await expect.poll(() => recording.current().checkedCalls).toBe(6001)
  const { calls, droppedCalls, findings } = recording.current()
  expect([calls.length, droppedCalls]).toEqual([2000, 4001])
  expect(calls[0].environment).toBe('ssr')
  expect(findings).toMatchObject([{ code: 'calls.roots', count: 1, path: [id('Db::load')] }])

  const error = await db.load(true).catch((thrown: Error) => thrown)
  server.ssrFixStacktrace(error)
  expect(error.stack).toMatch(/jobs\.ts:10:22/)
})

test('a module worker is instrumented, and a classic one, which cannot import, still runs', async () => {
  const { root, url } = await serve()
  const worker = `/** @sage crate::m::Db::load */
    function load() {}
    postMessage(String(load).includes('__sage'))`
  const start = (file: string, options: string) => `new Promise((done, fail) =>
    Object.assign(new Worker(new URL('./${file}', import.meta.url)${options}), {
      onmessage: ({ data }) => done(data),
      onerror: ({ message }) => fail(new Error(message)),
    }))`
  writeFiles(root, {
    'src/classic.ts': worker,
    'src/module.ts': worker,
    'src/workers.ts': `export const answers = Promise.all([
      ${start('classic.ts', '')}, ${start('module.ts', ", { type: 'module' }")}])`,
  })
  const { page } = await openPage(url)

  const answers = await page.evaluate("import('/src/workers.ts').then(({ answers }) => answers)")
  expect(answers).toEqual([false, true])
})

test('`instrument: false` leaves the code alone', async () => {
  const { server } = await serve({}, { instrument: false })
  expect((await server.transformRequest('/src/jobs.ts'))!.code).not.toContain('__sage')
})
