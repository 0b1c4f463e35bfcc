import { chromiumPath } from '../../scripts/chromium.mjs'

/** Installs the browser once, before test files could race to. */
export function setup() {
  process.env.CHROMIUM_PATH = chromiumPath()
}
