import { existsSync } from 'node:fs'
import { fromCondaForge } from './conda.mjs'
import { installFromDebian, onPath } from './programs.mjs'

const APPLICATIONS = [
  '/Applications/Firefox.app/Contents/MacOS/firefox',
  'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
]

function findFirefox() {
  const candidates = [
    process.env.FIREFOX_PATH,
    ...onPath(['firefox', 'firefox-esr']),
    ...APPLICATIONS,
  ]
  return candidates.find((path) => path && existsSync(path))
}

/** The second browser of the slow tier. It is installed if the machine has none. */
export function firefoxPath() {
  if (!findFirefox()) installFromDebian('firefox-esr')
  return findFirefox() ?? fromCondaForge('firefox', 'firefox')
}
