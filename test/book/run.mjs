// Builds a book with the real mdBook and opens it in a browser. `npm test` needs no mdBook, so
// this is a step of its own. It takes `mdbook` from PATH, or installs it with micromamba.
import { spawnSync } from 'node:child_process'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { root } from '../../scripts/paths.mjs'

const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache')
const prefix = join(cache, 'unplugin-sage', 'mdbook')
const installed = join(prefix, 'bin', 'mdbook')

const findMdbook = () =>
  ['mdbook', installed].find((command) => spawnSync(command, ['--version']).status === 0)

function installMdbook() {
  const args = ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'mdbook']
  spawnSync('micromamba', args, { stdio: 'inherit' })
  return findMdbook()
}

const mdbook = findMdbook() ?? installMdbook()
if (!mdbook) {
  console.error('Found no mdbook, and could not install it. Put mdbook or micromamba on PATH.')
  process.exit(1)
}

const vitest = join(root, 'node_modules/vitest/vitest.mjs')
const { status } = spawnSync(
  process.execPath,
  [vitest, 'run', '--config', 'test/book/vitest.config.ts'],
  { cwd: root, stdio: 'inherit', env: { ...process.env, SAGE_TEST_MDBOOK: mdbook } },
)
process.exit(status ?? 1)
