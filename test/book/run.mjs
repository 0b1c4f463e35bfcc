// Builds a book with the real mdBook and opens it in a browser. `npm test` needs no mdBook, so
// this is a step of its own. It takes `mdbook` from PATH, or installs it with micromamba.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { fromCondaForge } from '../../scripts/conda.mjs'
import { root } from '../../scripts/paths.mjs'

const isOnPath = spawnSync('mdbook', ['--version']).status === 0
const mdbook = isOnPath ? 'mdbook' : fromCondaForge('mdbook', 'mdbook')

const vitest = join(root, 'node_modules/vitest/vitest.mjs')
const { status } = spawnSync(
  process.execPath,
  [vitest, 'run', '--config', 'test/book/vitest.config.ts'],
  { cwd: root, stdio: 'inherit', env: { ...process.env, SAGE_TEST_MDBOOK: mdbook } },
)
process.exit(status ?? 1)
