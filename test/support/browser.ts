import { setTimeout } from 'node:timers/promises'
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core'
import { afterAll, onTestFinished } from 'vitest'
import { chromiumPath } from '../../scripts/chromium.mjs'

const LOOPBACK = new Set(['localhost', '127.0.0.1', '[::1]'])

/** The browser outlives a test, and must not get the `HOME` that one makes and then removes. */
const env = { ...process.env }

let browser: Promise<Browser> | undefined
afterAll(async () => (await browser)?.close())

/** A page of a real Chromium, closed when the test ends. It can reach nothing but this machine. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  browser ??= chromium.launch({ executablePath: chromiumPath(), args: ['--disable-quic'], env })
  const context = await (await browser).newContext(options)
  // Should closing a context never settle, it ends with the browser, after the file.
  onTestFinished(() =>
    Promise.race([context.close(), setTimeout(10_000, undefined, { ref: false })]),
  )

  const outsideRequests: string[] = []
  await context.route(
    ({ protocol, hostname }) => protocol.startsWith('http') && !LOOPBACK.has(hostname),
    (route) => {
      outsideRequests.push(route.request().url())
      return route.abort()
    },
  )

  const page = await context.newPage()
  const pageErrors: Error[] = []
  page.on('pageerror', (error) => pageErrors.push(error))
  page.setDefaultTimeout(60_000)
  await page.goto(url)
  return { page, outsideRequests, pageErrors }
}
