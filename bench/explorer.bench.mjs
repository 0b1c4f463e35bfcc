// npm run bench -- explorer [map | METHODS]: the map of a real application, then a generated model.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import sage from 'unplugin-sage/vite'
import { createServer } from 'vite'
import { chromiumPath } from '../scripts/chromium.mjs'
import { measureMap } from './explorer/map.mjs'
import { inScratchFolder, median, repeat, report, sageBin, time } from './measure.mjs'

const GENERATOR = fileURLToPath(new URL('generate-model.mjs', import.meta.url))
const ROUNDS = 15
const FRAME_MS = 1000 / 60
const QUERIES = ['Leaf2_1::op3', 'product receiver', 'c3::m4', 'no such thing']

const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd })
const inMs = (value) => `${value.toFixed(0)} ms`

export default async function run([part]) {
  const browser = await chromium.launch({ executablePath: chromiumPath() })
  try {
    if (part === undefined || part === 'map') await measureMap(browser)
    if (part !== 'map') await measureModel(browser, part ?? '4800')
  } finally {
    await browser.close()
  }
}

function measureModel(browser, methods) {
  console.log(`\nA model of ${methods} methods`)
  return inScratchFolder(async (root) => {
    node(root, GENERATOR, 'architecture', methods)
    const server = await createServer({
      root,
      configFile: false,
      logLevel: 'silent',
      plugins: [sage()],
      server: { host: '127.0.0.1', port: 0 },
    })
    try {
      await server.listen()
      await measure(root, `${server.resolvedUrls.local[0]}__sage/`, await browser.newPage())
    } finally {
      await server.close()
    }
  })
}

async function measure(root, url, page) {
  const opening = await time(async () => {
    await page.goto(`${url}#/c0::m0::Base0::op0`)
    await page.waitForSelector('.prose', { timeout: 0 })
  })

  // By turns, so that both meet the same load on the machine.
  const rounds = await repeat(ROUNDS, async (round) => ({
    check: await time(() => node(root, sageBin, 'check')),
    save: await timeSave(root, page, `Edit ${round}.`),
  }))
  const check = median(rounds.map((round) => round.check))
  const save = median(rounds.map((round) => round.save))

  const { keystrokes, work } = await timeKeystrokes(page)
  const slowest = Math.max(...keystrokes)

  console.log(
    `first page ${inMs(opening)}, cold check ${inMs(check)}, save to screen ${inMs(save)}`,
  )
  console.log(
    `${keystrokes.length} keystrokes: median ${inMs(median(keystrokes))}, slowest ${inMs(slowest)}`,
  )
  console.log(`their CPU time: median ${inMs(median(work))}, most ${inMs(Math.max(...work))}\n`)
  report('save to screen / cold check', save / check, { atMost: 0.5 })
  report('median search keystroke, in frames', median(keystrokes) / FRAME_MS, { atMost: 3 })
  report('slowest search keystroke, in frames', slowest / FRAME_MS, { atMost: 3 })
}

/** From before the write until the frame that shows the new prose has been painted. */
async function timeSave(root, page, prose) {
  const file = join(root, 'architecture/c0/m0.sage')
  const text = readFileSync(file, 'utf8').replace(/(?<=query op0\(\)[^"]*""")[^"]*/, prose)

  await page.evaluate((wanted) => {
    window.painted = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('.prose').textContent.includes(wanted)) return
        observer.disconnect()
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())))
      })
      observer.observe(document.body, { subtree: true, childList: true, characterData: true })
    })
  }, prose)

  const start = Date.now()
  writeFileSync(file, text)
  const end = await page.evaluate(() => window.painted)
  // The server goes on to write type declarations, which must not slow the next cold check.
  await sleep(600)
  return end - start
}

/** From each key's timestamp until the next frame is painted, and the page's CPU time for it. */
async function timeKeystrokes(page) {
  await page.keyboard.press('/')
  await page.evaluate(() => {
    let pressed
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp))
    addEventListener('input', () => {
      window.painted = new Promise((resolve) => {
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)))
      })
    })
  })

  const session = await page.context().newCDPSession(page)
  await session.send('Performance.enable', { timeDomain: 'threadTicks' })
  async function busyTime() {
    const { metrics } = await session.send('Performance.getMetrics')
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value
  }

  const keystrokes = []
  const work = []
  for (const query of QUERIES) {
    for (const key of query) {
      await sleep(100)
      const before = await busyTime()
      await page.keyboard.press(key)
      keystrokes.push(await page.evaluate(() => window.painted))
      work.push((await busyTime()) - before)
    }
    await page.waitForSelector('.result-count')
    await page.keyboard.press('Escape')
  }
  return { keystrokes, work }
}
