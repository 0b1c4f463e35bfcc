/** In each case `draw` forbids `save`. Python runs it, to tell whether the one reaches the other. */
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { readCases } from '../../../../../test/conformance/run-cases.mjs'
import { createFolder, run } from '../../../../../test/support/project.ts'
import { Project } from '../../../src/project/index.ts'

const DRIVER = 'import db, view; db.saved.clear(); view.draw(); print(bool(db.saved))'

async function reachesWhenRun(root: string) {
  const { status, stdout, stderr } = await run('python3', ['-B', '-c', DRIVER], root)
  expect(status, stderr).toBe(0)
  return stdout.trim() === 'True'
}

async function verdictOf(root: string) {
  const { diagnostics } = await new Project({ cwd: root, cache: false }).current()
  const onCalls = diagnostics.filter(({ code }) => code.startsWith('calls.'))
  expect(diagnostics.filter((one) => one.severity === 'error' && !onCalls.includes(one))).toEqual(
    [],
  )
  const has = (kind: string) => onCalls.some(({ severity }) => severity === kind)
  return (['error', 'gap'] as const).find(has) ?? 'pass'
}

test('no real route is silent, and no harmless one is an error', async () => {
  const tally = () => ({ error: [] as string[], gap: [] as string[], pass: [] as string[] })
  const [real, harmless] = [tally(), tally()]

  for (const { name, files } of readCases(
    fileURLToPath(new URL('routes.cases', import.meta.url)),
  )) {
    const root = createFolder(files)
    const reaches = await reachesWhenRun(root)
    expect(reaches, name).toBe(!name.includes('harmless: '))
    ;(reaches ? real : harmless)[await verdictOf(root)].push(name)
  }

  const share = (names: string[], all: typeof real) =>
    names.length / Object.values(all).flat().length
  expect({ silent: real.pass, falseErrors: harmless.error }).toEqual({
    silent: [],
    falseErrors: [],
  })
  expect(share(real.error, real), real.gap.join('\n')).toBeGreaterThanOrEqual(0.7)
  expect(share(harmless.gap, harmless), harmless.gap.join('\n')).toBeLessThanOrEqual(0.25)
})
