/** In each case `draw` forbids `save`. Node runs it, to tell whether the one reaches the other. */
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { readCases } from '../../../../../test/conformance/run-cases.mjs'
import { createFolder, run } from '../../../../../test/support/project.ts'
import { expectSoundVerdicts } from '../../../../../test/support/routes.ts'

/** The wait lets the timers of a route run. */
const DRIVER = `for (const bundle of process.argv.slice(2)) {
  const { draw } = await import(bundle)
  globalThis.saved = false
  await draw()
  await new Promise((done) => setTimeout(done, 5))
  console.log(globalThis.saved)
}`

async function runAll(roots: readonly string[]): Promise<boolean[]> {
  const folder = createFolder({ 'driver.mjs': DRIVER })
  const bundles = roots.map((_, at) => `./${at}.mjs`)
  for (const [at, root] of roots.entries()) {
    await build({
      entryPoints: [join(root, 'src/view.ts')],
      outfile: join(folder, bundles[at]),
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: 'node20',
    })
  }
  const { status, stdout, stderr } = await run(process.execPath, ['driver.mjs', ...bundles], folder)
  expect(status, stderr).toBe(0)
  return stdout.split('\n').map((line) => line === 'true')
}

test('no real route is silent, and no harmless one is an error', async () => {
  const cases = readCases(fileURLToPath(new URL('routes.cases', import.meta.url)))
  const roots = cases.map(({ files }) => createFolder(files))
  const reaches = await runAll(roots)
  await expectSoundVerdicts(
    cases.map(({ name }, at) => ({ name, root: roots[at], reaches: reaches[at] })),
  )
})
