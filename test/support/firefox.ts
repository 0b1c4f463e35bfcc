/** Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi. */
import { launch, type Page } from 'puppeteer-core'
import { expect, onTestFinished } from 'vitest'
import { firefoxPath } from '../../scripts/firefox.mjs'

/** A real Firefox, closed when the test ends. It looks up no name, so address it by number. */
export async function startFirefox() {
  const browser = await launch({
    browser: 'firefox',
    executablePath: firefoxPath(),
    defaultViewport: { width: 1200, height: 700 },
    extraPrefsFirefox: { 'network.dns.disabled': true },
    timeout: 120_000,
  })
  onTestFinished(() => browser.close())

  const pageErrors: unknown[] = []
  /** Each page has its own window, since a hidden explorer stops listening. */
  async function open(url: string) {
    const page = await browser.newPage({ type: 'window' })
    page.on('pageerror', (error) => pageErrors.push(error))
    page.setDefaultTimeout(60_000)
    await page.goto(url)
    return page
  }
  return { open, pageErrors }
}

export function expectText(page: Page, selector: string) {
  const read = () => page.$$eval(selector, (all) => all.map((one) => one.textContent).join('\n'))
  return expect.poll(read)
}
