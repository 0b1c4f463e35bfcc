/** Growth is tested in steps, which are the same on any machine and under any load. */
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect } from 'vitest'
import { createFolder, run, sageBin } from './project.ts'

const COUNT_BUILTINS = fileURLToPath(new URL('count-builtins.cjs', import.meta.url))

interface ScriptCoverage {
  url: string
  functions: { ranges: { count: number }[] }[]
}

/** Runs Node with these arguments. `steps` is how often a function or a block of code ran. */
export async function runCounting(cwd: string, ...args: string[]) {
  const folder = createFolder()
  const command = ['--require', COUNT_BUILTINS, ...args]
  const result = await run(process.execPath, command, cwd, { NODE_V8_COVERAGE: folder })

  const steps = readdirSync(folder)
    .flatMap(
      (name): ScriptCoverage[] => JSON.parse(readFileSync(join(folder, name), 'utf8')).result,
    )
    .filter(({ url }) => !url.startsWith('node:'))
    .flatMap(({ functions }) => functions.flatMap(({ ranges }) => ranges))
    .reduce((sum, { count }) => sum + count, 0)
  return { ...result, steps }
}

/** Runs the built `sage` command, and counts its steps. */
export const sageCounting = (cwd: string, ...args: string[]) => runCounting(cwd, sageBin, ...args)

/**
 * Doubles the size twice. If the work is linear, the second doubling adds twice the steps that the
 * first did, whatever the start costs. If it is quadratic, it adds four times as many.
 */
export async function expectLinear(size: number, stepsAt: (size: number) => Promise<number>) {
  const [small, medium, large] = await Promise.all([1, 2, 4].map((times) => stepsAt(size * times)))
  const growth = (large - medium) / (medium - small)

  expect(growth, `${small}, ${medium} and ${large} steps`).toBeGreaterThan(1.5)
  expect(growth, `${small}, ${medium} and ${large} steps`).toBeLessThan(2.2)
}
