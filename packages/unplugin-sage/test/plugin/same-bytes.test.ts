/** The plugin must not change a program that imports no model and is not instrumented. */
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SHOP } from '../../../../test/support/models.ts'
import { createFolder } from '../../../../test/support/project.ts'
import { bundlers, type Job } from '../support/bundlers.ts'
import { CONFIGURED } from '../support/configured.ts'

test.for(bundlers)('$name writes the same bytes with and without the plugin', async (bundler) => {
  const root = createFolder({ ...SHOP, ...CONFIGURED })
  const dist = join(root, 'dist')
  // Rollup alone reads no CommonJS.
  const entries = ['src/typed.tsx', ...(bundler.name === 'rollup' ? [] : ['src/interop.js'])]

  async function outputOf(job: Omit<Job, 'root'>) {
    rmSync(dist, { recursive: true, force: true })
    const outcome = await bundler.build({ root, ...job })
    expect(outcome.errors).toBe('')
    const files = readdirSync(dist).map((file) => [file, readFileSync(join(dist, file), 'utf8')])
    return { ...outcome, ...Object.fromEntries(files) }
  }

  for (const entry of entries) {
    const plain = await outputOf({ entry, options: false })
    expect(Object.keys(plain)).toContain('main.mjs.map')
    expect(await outputOf({ entry }), entry).toEqual(plain)
  }
})
