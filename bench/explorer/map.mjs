// The map of excalidraw under `sage serve`: its first load, opening a box, and save to screen.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gzipSync } from 'node:zlib'
import { EXCALIDRAW, inCheckout } from '../boundaries/applications.mjs'
import { check } from '../boundaries/check.mjs'
import { median, repeat, report, sageBin, time } from '../measure.mjs'

const ROUNDS = Number(process.env.RUNS ?? 9)
const FRAME_MS = 1000 / 60

/** The largest box at each level, down to the methods of the largest class, and some others. */
const OPENED = [
  'packages/excalidraw',
  'packages/excalidraw/components',
  'packages/excalidraw/components/*',
  'packages/excalidraw/components/App.tsx',
  'packages/excalidraw/components/App.tsx#App',
  'packages/excalidraw/actions',
  'packages/excalidraw/data',
  'packages/element',
  'packages/element/src',
  'packages/common',
  'excalidraw-app',
]

/** A small file, the largest, and one that most others depend on. */
const EDITED = [
  'packages/element/src/zindex.ts',
  'packages/excalidraw/components/App.tsx',
  'packages/common/src/utils.ts',
]

const inMs = (value) => `${value.toFixed(0)} ms`

export function measureMap(browser) {
  return inCheckout(EXCALIDRAW, async (root) => {
    const server = spawn(process.execPath, [sageBin, 'serve', '--port', '0'], {
      cwd: root,
      stdio: ['ignore', 'pipe', 'ignore'],
    })
    const exited = once(server, 'exit')
    try {
      const [url] = /http:\S+/.exec(await once(server.stdout, 'data'))
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
      page.setDefaultTimeout(600_000)
      await measureLoad(page, url)
      await measureOpening(page, url)
      await measureSaving(page, url, root)
    } finally {
      server.kill()
      await exited
    }
  })
}

/** The overview draws the map, so the map's script counts too. */
async function measureLoad(page, url) {
  const sizes = { code: [], data: [] }
  const note = (response) => {
    const kind = { document: 'code', script: 'code', fetch: 'data' }[
      response.request().resourceType()
    ]
    sizes[kind]?.push(response.body().then((body) => gzipSync(body).length / 1000))
  }
  page.on('response', note)
  await page.goto(url)
  await page.waitForSelector('.map-box .effects')
  page.off('response', note)

  const total = async (kind) => (await Promise.all(sizes[kind])).reduce((a, b) => a + b)
  console.log(`the map's data: ${(await total('data')).toFixed(0)} kB gzipped`)
  report('first load with the map, in kB gzipped', await total('code'), { atMost: 150 })
}

/** Resolves, in `window.painted`, once a frame has shown a change to the selector's elements. */
function watch(page, selector) {
  return page.evaluate((watched) => {
    const read = () =>
      Array.from(document.querySelectorAll(watched), (one) => one.textContent).join()
    const before = read()
    addEventListener('keydown', ({ timeStamp }) => (window.pressed = timeStamp), { once: true })
    window.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (read() === before) return
        observer.disconnect()
        const finish = () =>
          resolve({ at: Date.now(), sinceKey: performance.now() - window.pressed })
        requestAnimationFrame(() => setTimeout(finish))
      })
      observer.observe(document.body, { subtree: true, childList: true, characterData: true })
    })
  }, selector)
}

/** Each box is opened for the first time in its page, and stays open while the next one is. */
async function measureOpening(page, url) {
  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  async function busyTime() {
    const { metrics } = await session.send('Performance.getMetrics')
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value
  }

  async function open(id) {
    await page.locator(`[data-box="${id}"]`).focus()
    await watch(page, '.map-box .name')
    await sleep(200)
    const before = await busyTime()
    await page.keyboard.press('ArrowRight')
    const { sinceKey } = await page.evaluate(() => window.painted)
    return { ms: sinceKey, cpu: (await busyTime()) - before }
  }

  const rounds = await repeat(5, async () => {
    await page.goto('about:blank')
    await page.goto(`${url}#/-/map`)
    await page.waitForSelector('.map-box .effects')
    return repeat(OPENED.length, (at) => open(OPENED[at]))
  })
  const medians = OPENED.map((id, at) => {
    const [ms, cpu] = ['ms', 'cpu'].map((key) => median(rounds.map((round) => round[at][key])))
    console.log(`  ${id}: ${inMs(ms)}, ${inMs(cpu)} of CPU time`)
    return ms
  })
  report('opening the median box, in frames', median(medians) / FRAME_MS, { atMost: 6 })
  report('opening the slowest box, in frames', Math.max(...medians) / FRAME_MS, { atMost: 6 })
}

/** Each save adds an import and a call between two packages, which changes an edge's weight. */
async function measureSaving(page, url, root) {
  async function settle() {
    await page.waitForSelector('.map-toolbar [role=status]:empty', { state: 'attached' })
    await sleep(1000)
  }

  let saves = 0
  async function save(edges) {
    await page.goto(`${url}#/-/map?edges=${edges}`)
    await settle()
    await watch(page, '.weights')
    const name = `clamp${++saves}`
    const text = `import { clamp as ${name} } from "@excalidraw/math";\nexport const ${name}ed = () => ${name}(1, 2, 3);\n`
    const start = Date.now()
    appendFileSync(join(root, EDITED[saves % EDITED.length]), text)
    const { at } = await page.evaluate(() => window.painted)
    await settle()
    return at - start
  }

  // By turns, so that all meet the same load on the machine.
  const rounds = await repeat(ROUNDS, async () => {
    rmSync(join(root, 'node_modules/.cache'), { recursive: true, force: true })
    return {
      check: await time(() => check(root)),
      imports: await save('imports'),
      calls: await save('calls'),
    }
  })
  const cold = median(rounds.map((round) => round.check))
  console.log(`cold check ${inMs(cold)}`)
  for (const edges of ['imports', 'calls']) {
    const ms = median(rounds.map((round) => round[edges]))
    report(`save to screen of ${edges} (${inMs(ms)}) / cold check`, ms / cold, { atMost: 0.15 })
  }
}
