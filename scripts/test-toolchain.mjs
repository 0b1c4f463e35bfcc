// Runs both tiers of tests in a copy of the working tree, on other versions than the pinned ones.
// Usage: node scripts/test-toolchain.mjs [newest|oldest] [arguments for Vitest]
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { fromCondaForge } from './conda.mjs'
import { copyWorkingTree } from './working-copy.mjs'

// Our own Vitest does not run on Vite 5. Older ones are installed by old-vite.slow.test.ts.
const oldestVite = '6.4.0'

const TOOLCHAINS = {
  newest: { node: '24', packages: ['rollup@5', 'vitest@5'] },
  oldest: { node: '20', packages: [`vite@${oldestVite}`] },
}

function nodeFolder(major) {
  const isRunning = process.version.startsWith(`v${major}.`)
  return dirname(isRunning ? process.execPath : fromCondaForge('node', `nodejs=${major}`))
}

function passes({ node, packages }, testArguments) {
  const env = { ...process.env, PATH: `${nodeFolder(node)}${delimiter}${process.env.PATH}` }
  const cwd = mkdtempSync(join(tmpdir(), 'sage-toolchain-'))
  const npm = (...args) => spawnSync('npm', args, { cwd, env, stdio: 'inherit' }).status === 0
  const install = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']

  try {
    copyWorkingTree(cwd)
    // The package is built as it is for a release, with the pinned tools.
    return (
      npm('ci', ...install) &&
      npm('run', 'build') &&
      npm('install', ...install, '--no-save', ...packages) &&
      npm('exec', '--call', 'node --version && vite --version && rollup --version') &&
      npm('exec', '--', 'vitest', 'run', ...testArguments)
    )
  } finally {
    rmSync(cwd, { recursive: true, force: true })
  }
}

const args = process.argv.slice(2)
const names = Object.hasOwn(TOOLCHAINS, args[0]) ? [args.shift()] : Object.keys(TOOLCHAINS)
const failed = names.filter((name) => !passes(TOOLCHAINS[name], args))

for (const name of names) console.log(`${name}: ${failed.includes(name) ? 'failed' : 'passed'}`)
process.exitCode = failed.length > 0 ? 1 : 0
