import { setTimeout } from 'node:timers/promises'
import type { Browser, BrowserContextOptions } from 'playwright-core'
import { onTestFinished } from 'vitest'

const LOOPBACK = new Set(['localhost', '127.0.0.1', '[::1]'])

const DISABLED_FEATURES = [
  // Each window would load its address bar's popups as pages, which doubles the cost of a test.
  'WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup',
  // This list replaces Playwright's, which keeps the browser predictable and off the network.
  'AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay',
  'MediaRouter NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView TcpPortRandomizationWin ThirdPartyStoragePartitioning',
].flatMap((names) => names.split(' '))

/** The browser outlives a test, and must not get the `HOME` that one makes and then removes. */
const env = { ...process.env }

let browser: Promise<Browser> | undefined

async function launch() {
  const { chromium } = await import('playwright-core')
  const args = ['--disable-quic', `--disable-features=${DISABLED_FEATURES.join()}`]
  return chromium.launch({ executablePath: env.CHROMIUM_PATH, args, env })
}

export async function closeBrowser() {
  const launched = browser
  browser = undefined
  await (await launched)?.close()
}

/** A page of a real Chromium, closed when the test ends. It can reach nothing but this machine. */
export async function openPage(url: string, options: BrowserContextOptions = {}) {
  browser ??= launch()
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
