import { describe, expect, test } from 'vitest'
import { HIERARCHIES } from '../../../../test/support/hierarchies.ts'
import { createFolder, linkPackages, run, sage, sageBin } from '../../../../test/support/project.ts'
import { expectLinear, runCounting } from '../../../../test/support/steps.ts'

/** Bundles the model, runs the bundle, and asks the library for its contracts too. */
const SCRIPTS = {
  'main.js': `export { contracts } from 'virtual:sage'\nexport { default } from 'virtual:sage/app/m'`,
  'load.mjs': `import { build } from 'esbuild'
    import sage from 'unplugin-sage/esbuild'
    import { loadProject } from 'unplugin-sage/core'
    const options = { bundle: true, format: 'esm', outfile: 'dist/main.mjs' }
    await build({ ...options, entryPoints: ['main.js'], plugins: [sage()] })
    export const { contracts, default: module } = await import('./dist/main.mjs')
    export const library = (await loadProject().check()).contracts`,
  'print.mjs': `import { contracts, library, module } from './load.mjs'
    const isFrozen = (value) =>
      typeof value !== 'object' || (Object.isFrozen(value) && Object.values(value ?? {}).every(isFrozen))
    const frozen = [contracts, library, module].every(isFrozen)
    console.log(JSON.stringify({ contracts, library, last: module.declarations.C39.methods, frozen }))`,
}

describe.for(['deep', 'wide'] as const)('a %s hierarchy', (shape) => {
  function projectOf(size: number) {
    const root = createFolder({ ...HIERARCHIES[shape](size), ...SCRIPTS })
    linkPackages(root, 'unplugin-sage', 'esbuild')
    return root
  }

  test('has the same frozen contracts in modules, in the library and printed', async () => {
    const root = projectOf(40)
    const printed = JSON.parse((await sage(root, 'contracts')).stdout)
    const loaded = JSON.parse((await run(process.execPath, ['print.mjs'], root)).stdout)

    const ids = Array.from({ length: 40 }, (_, at) =>
      shape === 'deep' ? `C${39 - at}::m${39 - at}` : `C0::m${at}`,
    )
    const [nearest, ...farther] = ids
    const methods =
      shape === 'deep'
        ? ['C39::run', 'C39::open', 'C39::odd', nearest, 'C38::even', ...farther]
        : ['C39::run', ...ids]
    expect(loaded.frozen).toBe(true)
    expect(JSON.stringify(loaded.contracts)).toBe(JSON.stringify(printed))
    expect(loaded.library).toEqual(printed)
    expect(Object.entries(loaded.last)).toEqual(
      methods.map((id) => [id.split('::')[1], printed[`app::m::${id}`]]),
    )
  })

  test('takes linear work to bundle, to type and to load', () =>
    expectLinear(150, async (size) => {
      const { steps, stderr } = await runCounting(projectOf(size), 'load.mjs')
      expect(stderr).toBe('')
      return steps
    }))
})

test('`sage contracts` prints far more than its memory could hold', async () => {
  const root = createFolder(HIERARCHIES.deep(1500))
  const command = [process.execPath, '--max-old-space-size=56', sageBin, 'contracts']
  const { stdout, stderr } = await run('sh', ['-c', '"$@" | wc -c', 'sh', ...command], root)

  expect(stderr).toBe('')
  expect(Number(stdout)).toBeGreaterThan(150e6)
})
