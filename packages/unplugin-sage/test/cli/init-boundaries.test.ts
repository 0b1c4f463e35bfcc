import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { createFolder, sage } from '../../../../test/support/project.ts'

const CODE = {
  'package.json': '{ "name": "shop" }',
  'src/app/main.ts': "import '../features/cart/cart'\nexport function start() {}\n",
  'src/features/cart/cart.ts': "import '../user/user'\n",
  'src/features/user/user.ts': 'export {}\n',
}

test('a missing model leads to boundaries that pass, and plain `init` goes on beside them', async () => {
  const root = createFolder(CODE)
  const missing = await sage(root, 'check')
  expect(missing.stdout + missing.stderr).toContain(
    'draft one with `npx unplugin-sage init --boundaries`',
  )

  const dry = await sage(root, 'init', '--boundaries', '--dry-run')
  expect(existsSync(join(root, 'architecture'))).toBe(false)

  const { status, stdout } = await sage(root, 'init', '--boundaries')
  expect(status).toBe(0)
  expect(stdout).toMatch(
    /1 rule almost holds[^]*cart.ts:1 imports src\/features\/user[^]*uncomment it/,
  )
  expect(dry.stdout).toContain(readFileSync(join(root, 'architecture/boundaries.sage'), 'utf8'))
  expect((await sage(root, 'check', '--strict')).status).toBe(0)

  expect((await sage(root, 'init', '--update')).stderr).toContain('has only boundaries')
  expect((await sage(root, 'init')).stdout).toContain('Drafted 1 crate')
})

test('plain `init` mentions it', async () => {
  expect((await sage(createFolder(CODE), 'init', '--dry-run')).stdout).toContain(
    'init --boundaries',
  )
})

test.each(['--annotate', '--update', 'src'])('refuses %s', async (word) => {
  const { status, stderr } = await sage(createFolder(CODE), 'init', word, '--boundaries')
  expect([status, stderr]).toEqual([2, expect.stringMatching(/does not go with|takes no folders/)])
})
