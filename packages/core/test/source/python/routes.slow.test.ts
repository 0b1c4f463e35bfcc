/** In each case `draw` forbids `save`. Python runs it, to tell whether the one reaches the other. */
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { readCases } from '../../../../../test/conformance/run-cases.mjs'
import { createFolder, run } from '../../../../../test/support/project.ts'
import { expectSoundVerdicts } from '../../../../../test/support/routes.ts'

const DRIVER = 'import db, view; db.saved.clear(); view.draw(); print(bool(db.saved))'

async function reachesWhenRun(root: string) {
  const { status, stdout, stderr } = await run('python3', ['-B', '-c', DRIVER], root)
  expect(status, stderr).toBe(0)
  return stdout.trim() === 'True'
}

test('no real route is silent, and no harmless one is an error', async () => {
  const cases = readCases(fileURLToPath(new URL('routes.cases', import.meta.url)))
  const routes = []
  for (const { name, files } of cases) {
    const root = createFolder(files)
    routes.push({ name, root, reaches: await reachesWhenRun(root) })
  }
  await expectSoundVerdicts(routes)
})
