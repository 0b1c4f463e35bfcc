import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { chromium } from 'playwright-core'
import { root } from './paths.mjs'
import { installFromDebian, onPath } from './programs.mjs'

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const APPLICATIONS = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
]

function findChromium() {
  const candidates = [process.env.CHROMIUM_PATH, ...onPath(COMMANDS), ...APPLICATIONS]
  return [...candidates, chromium.executablePath()].find((path) => path && existsSync(path))
}

function installFromPlaywright() {
  const cli = join(root, 'node_modules/playwright-core/cli.js')
  spawnSync(process.execPath, [cli, 'install', 'chromium'], { stdio: 'inherit' })
}

/** The browser for tests and benchmarks. It is installed if the machine has none. */
export function chromiumPath() {
  for (const install of [() => {}, () => installFromDebian('chromium'), installFromPlaywright]) {
    install()
    const path = findChromium()
    if (path) return path
  }
  throw new Error('Found no Chromium, and could not install one. Set CHROMIUM_PATH to its program.')
}
